// Where a tree lies, and how large it is.
#include "pattern/tree/tree.h"

// Narrows the span of `*length` cells from `*start` to its part from `low` up to `high`.
static bool clip_span(int64_t *start, int64_t *length, Int128 low, Int128 high) {
    if (low < *start) low = *start;
    if (high > *start + *length) high = *start + *length;
    if (low >= high) return false;
    *start = (int64_t)low;
    *length = (int64_t)(high - low);
    return true;
}

Rect square_clip(Square square, Rect area) {
    bool meets = clip_span(&area.x, &area.width, square.x, square.x + square_side(square)) &&
                 clip_span(&area.y, &area.height, square.y, square.y + square_side(square));
    return meets ? area : (Rect){0};
}

Tree tree_centered(Forest *forest, Int128 x, Int128 y) {
    return (Tree){forest, EMPTY_NODE, {x - CANVAS_SIDE / 2, y - CANVAS_SIDE / 2, CANVAS_LEVEL}};
}

// The area starts in the north-west quadrant and is no larger than one, so it ends within the square.
Tree tree_framing(Forest *forest, const Tree *like, Rect area) {
    uint64_t longer_side = (uint64_t)max64(max64(area.width, area.height), CANVAS_SIDE / 2);
    int quadrant_level = bit_length(longer_side - 1);
    Int128 x = (Int128)area.x - ((area.x - like->square.x) & low_bits(quadrant_level));
    Int128 y = (Int128)area.y - ((area.y - like->square.y) & low_bits(quadrant_level));
    return (Tree){forest, EMPTY_NODE, {x, y, quadrant_level + 1}};
}

bool tree_grow(Tree *tree, Error *error) {
    Quad inner = forest_quad(tree->forest, tree->root), outer;
    for (int i = 0; i < 4; i++) {
        Quad padded = {0};
        padded.at[SOUTH_EAST - i] = inner.at[i];
        if ((outer.at[i] = forest_join(tree->forest, padded, error)) == FAILED_NODE) return false;
    }
    if (!tree_set_root(tree, forest_join(tree->forest, outer, error))) return false;
    Int128 margin = square_side(tree->square) / 2;
    tree->square = (Square){tree->square.x - margin, tree->square.y - margin, tree->square.level + 1};
    return true;
}

bool tree_cover(Tree *tree, Rect area, Error *error) {
    while (!rect_contains(square_clip(tree->square, area), area))
        if (!tree_grow(tree, error)) return false;
    return true;
}

static bool rim_is_empty(const Mosaic *mosaic) {
    NodeId rim = EMPTY_NODE;
    for (int i = 0; i < 4; i++)
        rim |= mosaic->at[0][i] | mosaic->at[3][i] | mosaic->at[i][0] | mosaic->at[i][3];
    return rim == EMPTY_NODE;
}

bool tree_trim(Tree *tree, int lowest_level, Error *error) {
    while (tree->square.level > lowest_level) {
        Mosaic mosaic = forest_mosaic(tree->forest, forest_quad(tree->forest, tree->root));
        if (!rim_is_empty(&mosaic)) break;
        if (!tree_set_root(tree, forest_join(tree->forest, mosaic_quad(&mosaic, 1, 1), error))) return false;
        tree->square = square_center(tree->square);
    }
    return true;
}
