// Copies cells from one forest to another, moved by any distance or turned.
#include "pattern/tree/tree.h"

// A square of the target overlaps at most four of the source at its own level, always at the same offset.
// So those four decide it, and a pattern that repeats itself is copied once.
typedef struct Copy {
    const Tree *from;
    Forest *to;
    uint64_t dx, dy; // from the source's corner to the target's, modulo 2^64
    Table memo;
    Error *error;
    Canvas canvas;
} Copy;

static NodeId copy_cells(Copy *copy, Quad sources) {
    const Forest *from = copy->from->forest;
    canvas_start(&copy->canvas, CANVAS_LEVEL, (int)max64(from->shape.planes, copy->to->shape.planes));
    for (int i = 0; i < 4; i++)
        forest_paint(from, sources.at[i], MAX_LEAF_LEVEL, &copy->canvas, (i & 1) * MAX_LEAF_SIDE,
                     (i >> 1) * MAX_LEAF_SIDE);
    return forest_cut(copy->to, MAX_LEAF_LEVEL, &copy->canvas, (int)(copy->dx % MAX_LEAF_SIDE),
                      (int)(copy->dy % MAX_LEAF_SIDE), copy->error);
}

static NodeId copy_overlap(Copy *copy, Quad sources, int level) {
    if (!(copy->dx & low_bits(level))) sources.at[NORTH_EAST] = sources.at[SOUTH_EAST] = EMPTY_NODE;
    if (!(copy->dy & low_bits(level))) sources.at[SOUTH_WEST] = sources.at[SOUTH_EAST] = EMPTY_NODE;
    NodeId node = EMPTY_NODE;
    if (quad_is_empty(sources) || memo_recall(&copy->memo, &sources, &node)) return node;
    if (level == MAX_LEAF_LEVEL)
        return memo_keep(&copy->memo, &sources, copy_cells(copy, sources), copy->error);

    Mosaic mosaic = forest_mosaic(copy->from->forest, sources);
    int column = (int)(copy->dx >> (level - 1) & 1), row = (int)(copy->dy >> (level - 1) & 1);
    Quad quad;
    for (int i = 0; i < 4; i++) {
        quad.at[i] = copy_overlap(copy, mosaic_quad(&mosaic, column + (i & 1), row + (i >> 1)), level - 1);
        if (quad.at[i] == FAILED_NODE) return FAILED_NODE;
    }
    return memo_keep(&copy->memo, &sources, forest_join(copy->to, quad, copy->error), copy->error);
}

// The node of this level that holds the cell (x, y) from the tree's corner.
static NodeId node_holding(const Tree *tree, Int128 x, Int128 y, int level) {
    if (x < 0 || y < 0 || x >= square_side(tree->square) || y >= square_side(tree->square)) return EMPTY_NODE;
    NodeId node = tree->root;
    for (int below = tree->square.level - 1; below >= level; below--)
        node = forest_quad(tree->forest, node).at[(x >> below & 1) + 2 * (y >> below & 1)];
    return node;
}

static NodeId copy_square(Copy *copy, Square target) {
    Square source = copy->from->square;
    Int128 x = target.x - source.x, y = target.y - source.y, side = square_side(target);
    if (x <= -side || y <= -side || x >= square_side(source) || y >= square_side(source)) return EMPTY_NODE;
    Quad quad;
    if (target.level <= source.level) {
        for (int i = 0; i < 4; i++)
            quad.at[i] = node_holding(copy->from, x + (i & 1) * side, y + (i >> 1) * side, target.level);
        return copy_overlap(copy, quad, target.level);
    }
    for (int i = 0; i < 4; i++)
        if ((quad.at[i] = copy_square(copy, square_quadrant(target, i))) == FAILED_NODE) return FAILED_NODE;
    return forest_join(copy->to, quad, copy->error);
}

bool tree_copy(Tree *to, const Tree *from, Error *error) {
    Copy copy = {.from = from,
                 .to = to->forest,
                 .dx = (uint64_t)(to->square.x - from->square.x),
                 .dy = (uint64_t)(to->square.y - from->square.y),
                 .memo = memo_of(sizeof(Quad)),
                 .error = error};
    NodeId root = copy_square(&copy, to->square);
    table_clear(&copy.memo);
    return tree_set_root(to, root);
}

typedef struct Turning {
    const Forest *from;
    Forest *to;
    Turn turn;
    Table memo;
    Error *error;
    Canvas canvas;
} Turning;

// Where place (x, y) of a square with this side goes, as x + side * y.
static int turned_place(Turn turn, int x, int y, int side) {
    int across = turn.transposes ? y : x, down = turn.transposes ? x : y;
    return (turn.mirrors_x ? side - 1 - across : across) + side * (turn.mirrors_y ? side - 1 - down : down);
}

static NodeId turn_leaf(Turning *turning, NodeId leaf) {
    const LeafRow *rows = forest_leaf(turning->from, leaf);
    canvas_start(&turning->canvas, MAX_LEAF_LEVEL, turning->to->shape.planes);
    for (int plane = 0; plane < turning->to->shape.planes; plane++)
        for (int y = 0; y < MAX_LEAF_SIDE; y++)
            for (LeafRow row = *rows++; row; row &= row - 1) {
                int place = turned_place(turning->turn, __builtin_ctz(row), y, MAX_LEAF_SIDE);
                turning->canvas.rows[plane][place / MAX_LEAF_SIDE] |= (uint64_t)1 << (place % MAX_LEAF_SIDE);
            }
    return forest_cut(turning->to, MAX_LEAF_LEVEL, &turning->canvas, 0, 0, turning->error);
}

static NodeId turn_node(Turning *turning, NodeId node) {
    uint64_t key = node;
    if (node == EMPTY_NODE || memo_recall(&turning->memo, &key, &node)) return node;
    if (node & LEAF_FLAG) return memo_keep(&turning->memo, &key, turn_leaf(turning, node), turning->error);
    Quad quad = forest_quad(turning->from, node), turned = {0};
    for (int i = 0; i < 4; i++) {
        NodeId part = turn_node(turning, quad.at[i]);
        if (part == FAILED_NODE) return FAILED_NODE;
        turned.at[turned_place(turning->turn, i & 1, i >> 1, 2)] = part;
    }
    return memo_keep(&turning->memo, &key, forest_join(turning->to, turned, turning->error), turning->error);
}

bool tree_turn(Tree *to, const Tree *from, Turn turn, Error *error) {
    Turning turning = {.from = from->forest,
                       .to = to->forest,
                       .turn = turn,
                       .memo = memo_of(sizeof(uint64_t)),
                       .error = error};
    NodeId root = turn_node(&turning, from->root);
    table_clear(&turning.memo);
    return tree_set_root(to, root);
}
