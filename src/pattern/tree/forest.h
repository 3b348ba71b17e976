// A store of quadtree nodes in which each distinct square of cells exists once.
//
// A node of level k is a square of side 2^k. The lowest, the leaves, hold cells as bit planes; the others
// hold four nodes of the level below. Nodes never change, so two squares of one forest are equal exactly when
// their ids are, and an edit makes new nodes along one path and shares the rest. An empty square of any level
// is EMPTY_NODE. A node knows neither its level nor its place: a Tree gives both for a root.
#pragma once

#include "pattern/block.h"
#include "pattern/tree/table.h"

typedef uint32_t NodeId;
#define EMPTY_NODE ((NodeId)0)
#define LEAF_FLAG ((NodeId)1 << 31)
// What a function that gives a NodeId returns when it fails. It is never stored.
#define FAILED_NODE UINT32_MAX

enum { NORTH_WEST, NORTH_EAST, SOUTH_WEST, SOUTH_EAST }; // bit 0 is east, bit 1 is south

typedef struct Quad {
    NodeId at[4];
} Quad;

// A leaf is each plane's rows in turn, whatever its side.
typedef uint32_t LeafRow;
enum { MAX_LEAF_LEVEL = 5, MAX_LEAF_SIDE = 1 << MAX_LEAF_LEVEL };

typedef struct ForestShape {
    int leaf_level, planes;
    // A node's record may go on after its Quad, zeroed at first, for its owner's use. The first `extra_links`
    // members there are NodeIds of a lower level, which a collection keeps and renumbers.
    size_t extra_bytes;
    int extra_links;
} ForestShape;

typedef struct Forest {
    ForestShape shape;
    Table leaves, nodes;
    Table summaries; // see survey.h
} Forest;

Forest *forest_create(ForestShape shape, Error *error);
void forest_destroy(Forest *forest); // NULL is allowed

size_t forest_node_count(const Forest *forest);
size_t forest_bytes(const Forest *forest);

// Drops the nodes that the roots do not lead to, and renumbers the rest, in `roots` too.
void forest_collect(Forest *forest, NodeId *roots, size_t count);

NodeId forest_join(Forest *forest, Quad quad, Error *error);

static inline bool quad_is_empty(Quad quad) {
    return !(quad.at[0] | quad.at[1] | quad.at[2] | quad.at[3]);
}

// These two accept EMPTY_NODE.
static inline Quad forest_quad(const Forest *forest, NodeId node) {
    return *(const Quad *)table_at(&forest->nodes, node);
}

static inline const LeafRow *forest_leaf(const Forest *forest, NodeId leaf) {
    return table_at(&forest->leaves, leaf & ~LEAF_FLAG);
}

// The sixteen quadrants of four nodes, by row and column.
typedef struct Mosaic {
    NodeId at[4][4];
} Mosaic;

static inline Mosaic forest_mosaic(const Forest *forest, Quad quad) {
    Mosaic mosaic;
    for (int i = 0; i < 4; i++) {
        Quad part = forest_quad(forest, quad.at[i]);
        memcpy(&mosaic.at[i & 2][2 * (i & 1)], &part.at[NORTH_WEST], 2 * sizeof(NodeId));
        memcpy(&mosaic.at[(i & 2) + 1][2 * (i & 1)], &part.at[SOUTH_WEST], 2 * sizeof(NodeId));
    }
    return mosaic;
}

static inline Quad mosaic_quad(const Mosaic *mosaic, int column, int row) {
    return (Quad){{mosaic->at[row][column], mosaic->at[row][column + 1], mosaic->at[row + 1][column],
                   mosaic->at[row + 1][column + 1]}};
}

// Where small nodes turn into cells and back: a square with a word a row.
enum { CANVAS_LEVEL = 6, CANVAS_SIDE = 1 << CANVAS_LEVEL };
typedef struct Canvas {
    uint64_t rows[MAX_PLANES][CANVAS_SIDE];
} Canvas;

// Clears a square at the canvas's top left, and gives a view of it.
Block canvas_start(Canvas *canvas, int level, int planes);

// Adds the node's cells to the dead square at (x, y).
void forest_paint(const Forest *forest, NodeId node, int level, Canvas *canvas, int x, int y);
// canvas_start, then forest_paint.
Block forest_expand(const Forest *forest, NodeId node, int level, Canvas *canvas);
// The node for the square at (x, y).
NodeId forest_cut(Forest *forest, int level, const Canvas *canvas, int x, int y, Error *error);

// A memo is a Table that remembers the node that some function gave for each key.
Table memo_of(size_t key_size);
bool memo_recall(const Table *memo, const void *key, NodeId *node);
// Gives `node` back, unless this or that has failed.
NodeId memo_keep(Table *memo, const void *key, NodeId node, Error *error);
