// A Pattern as a numbered list of quadtree nodes, which is how a macrocell file holds it.
// Neither direction expands nodes to cells.
#pragma once

#include "pattern/pattern.h"

enum { LISTED_STATES_LEVEL = 1, LISTED_BITMAP_LEVEL = 3 };

// A square of side 2^level. Nodes are numbered from 1 in the order of the list, and the last is the root.
typedef struct ListedNode {
    int level;
    bool is_bitmap;  // then the level is LISTED_BITMAP_LEVEL, and there are no quadrants
    uint64_t bitmap; // cell (x, y) is bit 8 * y + x
    // NW, NE, SW, SE: states at LISTED_STATES_LEVEL, and above it earlier nodes, with 0 for an empty square.
    uint64_t quadrants[4];
} ListedNode;

typedef struct Listing Listing;

Listing *listing_create(Error *error);
void listing_destroy(Listing *listing); // NULL is allowed

// Checks the level, the states, and that each quadrant is an earlier node of half the side.
bool listing_add(Listing *listing, const ListedNode *node, Error *error);
// The root's south-east quadrant starts at (x, y). The root may have any level, so long as its live cells
// are within COORDINATE_LIMIT. Destroys the listing, also on failure.
Pattern *listing_finish(Listing *listing, int64_t x, int64_t y, Error *error);

// Lists each distinct node once, and no empty one, so an empty pattern gives none. The root is no leaf, and
// its south-east quadrant starts at (x, y), which is near the origin. `bitmaps` is for two states only.
typedef bool NodeVisitor(void *context, const ListedNode *node, Error *error);
bool pattern_each_node(const Pattern *pattern, int64_t x, int64_t y, bool bitmaps, NodeVisitor *visit,
                       void *context, Error *error);
