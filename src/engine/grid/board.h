// The cells of a bounded grid.
//
// The rows are cut into slabs, one for each thread. Beside its cells each row has a margin, and above and
// below them each slab has halo rows; both hold copies of whatever a neighbour there should see.
//
// A slab advances in place, a chunk of rows at a time. A chunk is stepped into a few spare rows, from there
// back to where it was, and so on, each generation trailing the last by the rule's range. With halos deep
// enough, a pass makes many generations in the fastest cache, for one trip through memory and one meeting
// of threads.
#pragma once

#include "engine/engine.h"
#include "pattern/grid.h"

typedef struct Slab {
    _Alignas(64) Block cells; // this and `spare` are views into `buffer`
    Block spare;              // for odd generations of a pass
    int64_t top;              // the grid's row that is the slab's first
    uint64_t *buffer;
    Scratch *scratch;
    uint64_t measure; // this slab's part of a count or a hash
    Rect bounds;      // of its live cells, as last counted
} Slab;

typedef struct Board {
    Engine engine;
    Grid grid;
    int64_t x, y; // of the top-left cell
    int range, planes;
    size_t stride;
    RowForm form;
    bool can_fold;

    Slab *slabs;
    int slab_count;
    int64_t slab_rows; // of each but the last, which takes the rest

    int64_t chunk_rows;
    int depth;              // most generations in a pass
    bool has_plain_edges;   // each axis is dead or wraps with no twist or shift
    bool has_stale_margins; // since an edit

    // For counting and hashing a group of rows as one run of words. Made when first needed.
    uint64_t *cell_mask, *hash_keys;
    int64_t group_rows;
} Board;

// After a failure the board must still be destroyed.
bool board_create(Board *board, Error *error);
void board_destroy(Board *board);

// The rows above a chunk that a pass of this many generations still needs.
static inline int64_t board_trail(const Board *board, int generations) {
    return (int64_t)(generations + 1) * board->range + 2;
}

static inline Slab *board_slab_at(const Board *board, int64_t y) {
    int last = board->slab_count - 1;
    return &board->slabs[y >= last * board->slab_rows ? last : y / board->slab_rows];
}

bool board_advance(Engine *engine, int64_t end, const Poll *poll, Error *error);
bool board_census(Engine *engine, Census *census, Error *error);
bool board_hash(Engine *engine, Digest *hash, Error *error);
