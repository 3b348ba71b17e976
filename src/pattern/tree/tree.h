// A node of a Forest at a place on the plane: the form of both a Pattern and HashLife's cells.
// Work on a tree follows its distinct nodes, never its area. A failed edit leaves its cells as they were.
#pragma once

#include "pattern/pattern.h"
#include "pattern/tree/forest.h"

// Enough to hold every cell around any centre that is less than COORDINATE_LIMIT from the origin.
enum { MAX_TREE_LEVEL = 64 };

// A large square's corner can lie outside 64 bits even though its live cells do not.
typedef struct Square {
    Int128 x, y;
    int level;
} Square;

static inline Int128 square_side(Square square) {
    return (Int128)1 << square.level;
}

static inline Square square_quadrant(Square square, int quadrant) {
    Int128 half = square_side(square) / 2;
    return (Square){square.x + (quadrant & 1 ? half : 0), square.y + (quadrant & 2 ? half : 0),
                    square.level - 1};
}

// The central half.
static inline Square square_center(Square square) {
    Int128 margin = square_side(square) / 4;
    return (Square){square.x + margin, square.y + margin, square.level - 1};
}

// The cells of `area` that are in the square.
Rect square_clip(Square square, Rect area);

typedef struct Tree {
    Forest *forest;
    NodeId root;
    Square square; // of CANVAS_LEVEL or more
} Tree;

// False, with no change, for FAILED_NODE.
static inline bool tree_set_root(Tree *tree, NodeId root) {
    if (root != FAILED_NODE) tree->root = root;
    return root != FAILED_NODE;
}

// An empty tree whose south-east quadrant starts at (x, y).
Tree tree_centered(Forest *forest, Int128 x, Int128 y);
// An empty tree just large enough for `area`, whose nodes line up with those of `like`.
Tree tree_framing(Forest *forest, const Tree *like, Rect area);

// These keep the centre and the cells. Growing doubles the side; trimming halves it as often as it can.
bool tree_grow(Tree *tree, Error *error);
bool tree_cover(Tree *tree, Rect area, Error *error);
bool tree_trim(Tree *tree, int lowest_level, Error *error);

// Edits grow the tree as needed. `from` has been surveyed, and only its live cells are pasted.
bool tree_fill(Tree *tree, Rect area, int state, Error *error);
bool tree_write(Tree *tree, const Block *cells, int64_t x, int64_t y, PasteMode mode, Error *error);
bool tree_paste(Tree *tree, const Tree *from, Error *error);
// Kills the cells that `taken` has in the same state. Its states must fit the tree's planes.
bool tree_subtract(Tree *tree, const Tree *taken, Error *error);

// Replaces the cells of `to` with those that `from` has in that square. The two have different forests, of
// any shapes, so long as the states fit.
bool tree_copy(Tree *to, const Tree *from, Error *error);

// Swaps x and y, if asked, and then mirrors.
typedef struct Turn {
    bool transposes, mirrors_x, mirrors_y;
} Turn;

// Replaces the cells of `to` with those of `from`, turned within their square. The two have the same level,
// and forests from pattern_forest with the same planes.
bool tree_turn(Tree *to, const Tree *from, Turn turn, Error *error);

// Overwrites `picture`. For a scale above 1 the tree must have been surveyed.
void tree_read(const Tree *tree, Viewport viewport, Block *picture);

// A Pattern is a surveyed tree that has its forest to itself, and whose leaves are as large as can be.
Forest *pattern_forest(int planes, Error *error);
// Takes the tree's forest, also on failure.
Pattern *pattern_adopt(Tree tree, Error *error);
// Copies a tree of any forest.
Pattern *pattern_from_tree(const Tree *tree, Error *error);
const Tree *pattern_tree(const Pattern *pattern);
