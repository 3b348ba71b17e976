// Changes the cells of a tree.
#include "pattern/tree/survey.h"

typedef struct Fill {
    Forest *forest;
    Rect area;
    int state;
    Table memo;
    Error *error;
    Canvas canvas;
} Fill;

// Along an edge of the area, and inside it, these repeat.
typedef struct FillKey {
    NodeId node;
    int32_t level;
    uint64_t left, top, width, height; // of the area's part in the node
} FillKey;

static NodeId fill_leaf(Fill *fill, const FillKey *key) {
    Block cells = forest_expand(fill->forest, key->node, key->level, &fill->canvas);
    uint64_t columns = low_bits((int64_t)key->width) << key->left;
    for (int plane = 0; plane < cells.planes; plane++)
        for (uint64_t y = key->top; y < key->top + key->height; y++) {
            uint64_t *row = &fill->canvas.rows[plane][y];
            *row = fill->state >> plane & 1 ? *row | columns : *row & ~columns;
        }
    return forest_cut(fill->forest, key->level, &fill->canvas, 0, 0, fill->error);
}

static NodeId fill_node(Fill *fill, NodeId node, Square square) {
    Rect part = square_clip(square, fill->area);
    if (rect_is_empty(part)) return node;
    if (part.width == square_side(square) && part.height == square_side(square)) node = EMPTY_NODE;
    if (node == EMPTY_NODE && fill->state == 0) return EMPTY_NODE;
    FillKey key = {node,
                   square.level,
                   (uint64_t)(part.x - square.x),
                   (uint64_t)(part.y - square.y),
                   (uint64_t)part.width,
                   (uint64_t)part.height};
    if (memo_recall(&fill->memo, &key, &node)) return node;
    if (square.level == fill->forest->shape.leaf_level)
        return memo_keep(&fill->memo, &key, fill_leaf(fill, &key), fill->error);
    Quad quad = forest_quad(fill->forest, node);
    for (int i = 0; i < 4; i++)
        if ((quad.at[i] = fill_node(fill, quad.at[i], square_quadrant(square, i))) == FAILED_NODE)
            return FAILED_NODE;
    return memo_keep(&fill->memo, &key, forest_join(fill->forest, quad, fill->error), fill->error);
}

bool tree_fill(Tree *tree, Rect area, int state, Error *error) {
    if (state != 0 && !tree_cover(tree, area, error)) return false;
    Fill fill = {.forest = tree->forest,
                 .area = area,
                 .state = state,
                 .memo = memo_of(sizeof(FillKey)),
                 .error = error};
    NodeId root = fill_node(&fill, tree->root, tree->square);
    table_clear(&fill.memo);
    return tree_set_root(tree, root);
}

typedef struct Write {
    Forest *forest;
    const Block *cells;
    int64_t x, y;
    Rect area; // the only cells that may change
    PasteMode mode;
    Error *error;
    Canvas canvas;
} Write;

static NodeId write_node(Write *write, NodeId node, Square square) {
    Rect part = square_clip(square, write->area);
    if (rect_is_empty(part)) return node;
    if (square.level == CANVAS_LEVEL) {
        Block cells = forest_expand(write->forest, node, CANVAS_LEVEL, &write->canvas);
        block_paste(&cells, (int64_t)(part.x - square.x), (int64_t)(part.y - square.y), write->cells,
                    (Rect){part.x - write->x, part.y - write->y, part.width, part.height}, write->mode);
        return forest_cut(write->forest, CANVAS_LEVEL, &write->canvas, 0, 0, write->error);
    }
    Quad quad = forest_quad(write->forest, node);
    for (int i = 0; i < 4; i++)
        if ((quad.at[i] = write_node(write, quad.at[i], square_quadrant(square, i))) == FAILED_NODE)
            return FAILED_NODE;
    return forest_join(write->forest, quad, write->error);
}

bool tree_write(Tree *tree, const Block *cells, int64_t x, int64_t y, PasteMode mode, Error *error) {
    Rect area = mode == PASTE_LIVE ? block_bounds(cells) : block_rect(cells);
    area.x += x, area.y += y;
    area = rect_intersection(area, RECT_EVERYTHING);
    if (!tree_cover(tree, area, error)) return false;
    Write write = {
        .forest = tree->forest, .cells = cells, .x = x, .y = y, .area = area, .mode = mode, .error = error};
    return tree_set_root(tree, write_node(&write, tree->root, tree->square));
}

typedef struct Blend {
    Forest *forest;
    bool subtracts;
    Table memo;
    Error *error;
    Canvas under, over;
} Blend;

static NodeId blend_leaves(Blend *blend, NodeId under, NodeId over) {
    int level = blend->forest->shape.leaf_level;
    Block cells = forest_expand(blend->forest, under, level, &blend->under);
    forest_expand(blend->forest, over, level, &blend->over);
    for (int y = 0; y < cells.height; y++) {
        uint64_t covered = 0, different = 0;
        for (int plane = 0; plane < cells.planes; plane++) {
            covered |= blend->over.rows[plane][y];
            different |= blend->over.rows[plane][y] ^ blend->under.rows[plane][y];
        }
        for (int plane = 0; plane < cells.planes; plane++) {
            uint64_t *row = &blend->under.rows[plane][y];
            *row = blend->subtracts ? *row & different : (*row & ~covered) | blend->over.rows[plane][y];
        }
    }
    return forest_cut(blend->forest, level, &blend->under, 0, 0, blend->error);
}

static NodeId blend_nodes(Blend *blend, NodeId under, NodeId over) {
    if (over == EMPTY_NODE) return under;
    if (under == EMPTY_NODE || under == over) return blend->subtracts ? EMPTY_NODE : over;
    NodeId key[2] = {under, over}, node;
    if (memo_recall(&blend->memo, key, &node)) return node;
    if (over & LEAF_FLAG) return memo_keep(&blend->memo, key, blend_leaves(blend, under, over), blend->error);
    Quad quad = forest_quad(blend->forest, under), above = forest_quad(blend->forest, over);
    for (int i = 0; i < 4; i++)
        if ((quad.at[i] = blend_nodes(blend, quad.at[i], above.at[i])) == FAILED_NODE) return FAILED_NODE;
    return memo_keep(&blend->memo, key, forest_join(blend->forest, quad, blend->error), blend->error);
}

static bool blend_trees(Tree *tree, const Tree *other, bool subtracts, Error *error) {
    Tree over = *tree;
    if (!tree_copy(&over, other, error)) return false;
    Blend blend = {
        .forest = tree->forest, .subtracts = subtracts, .memo = memo_of(2 * sizeof(NodeId)), .error = error};
    NodeId root = blend_nodes(&blend, tree->root, over.root);
    table_clear(&blend.memo);
    return tree_set_root(tree, root);
}

bool tree_paste(Tree *tree, const Tree *from, Error *error) {
    return tree_cover(tree, survey_bounds(from), error) && blend_trees(tree, from, false, error);
}

bool tree_subtract(Tree *tree, const Tree *taken, Error *error) {
    return blend_trees(tree, taken, true, error);
}
