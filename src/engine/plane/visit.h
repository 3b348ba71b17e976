// Advances one tile, from its own cells and its neighbours' nearest ones.
//
// Under a rule of short range a tile is the middle of a window, and makes several generations a visit.
// Under a wide rule it is a patch at least twice the range across, and makes one.
#pragma once

#include "engine/plane/tiles.h"

typedef struct TileShape {
    int64_t side;
    int64_t margin;  // how far a visit looks into the neighbours
    int generations; // most in a visit
} TileShape;

TileShape tile_shape_for(const Kernel *kernel);
// The tile and those neighbours whose visits see any of `area`, which lies within the tile.
AroundSet tile_shape_watchers(const TileShape *shape, Rect area);

typedef struct Visit {
    Tile *tile;
    AroundSet sees_change; // empty if the tile is as it was
    bool is_live;
} Visit;

// One thread's means to make visits. It borrows the kernel and the tiles.
typedef struct Visitor Visitor;
Visitor *visitor_create(Kernel *kernel, const Tiles *tiles, Error *error);
void visitor_destroy(Visitor *visitor); // NULL is allowed

// Writes each tile's `next` cells and the rest of its Visit, and changes nothing else.
bool visitor_visit(Visitor *visitor, Visit *visits, size_t count, int64_t generation, int generations,
                   Error *error);
