// A set of square tiles, found by position and linked to their neighbours.
#pragma once

#include "engine/engine.h"

// The nine places around and including a tile, in reading order. The place opposite `n` is 8 - n.
enum { AROUND = 9, AROUND_SELF = 4 };
typedef unsigned AroundSet; // bit n for place n

typedef struct Tile Tile;
struct Tile {
    uint64_t *cells, *next; // this generation, and room for a later one
    Tile *around[AROUND];   // Tiles.vacant where there is none
    uint64_t woken_in;      // the last round for which it was put on the list
    bool is_counted, is_digested;
    int64_t column, row;
    size_t index; // in Tiles.all
    Tile *next_in_bucket;

    // Kept between changes, so that watching a run costs little more than its changes.
    uint32_t population;
    Rect bounds; // within the tile
    Digest digest, move_factor;
};

typedef struct Tiles {
    int64_t side;
    int planes;
    size_t stride, plane_words;
    Tile *vacant; // always empty, and not in `all`

    Tile **all;
    size_t count, capacity;
    Tile **buckets;
    size_t bucket_count;
    Tile *
        unused; // a few, chained through next_in_bucket, since a moving ship frees one for each that it needs
    size_t unused_count;
} Tiles;

// After a failure the set must still be destroyed.
bool tiles_create(Tiles *tiles, int64_t side, int planes, Error *error);
void tiles_destroy(Tiles *tiles);

// NULL if there is none.
Tile *tiles_find(const Tiles *tiles, int64_t column, int64_t row);
// An empty tile, where there is none yet.
Tile *tiles_add(Tiles *tiles, int64_t column, int64_t row, Error *error);
// The last tile of `all` takes its place.
void tiles_remove(Tiles *tiles, Tile *tile);

static inline Block tiles_block(const Tiles *tiles, uint64_t *cells) {
    return (Block){cells, tiles->side, tiles->side, tiles->planes, tiles->stride, tiles->plane_words};
}

static inline Rect tiles_rect(const Tiles *tiles, const Tile *tile) {
    return (Rect){tile->column * tiles->side, tile->row * tiles->side, tiles->side, tiles->side};
}

static inline void tile_forget_measures(Tile *tile) {
    tile->is_counted = tile->is_digested = false;
}
