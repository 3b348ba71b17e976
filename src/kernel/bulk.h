// Vector loops over cells that engines need beside stepping.
#pragma once

#include "kernel/kernel.h"

// A small tile is the middle of a window: a word a row, with zeros after its cells.
enum { TILE_MARGIN = 8, TILE_SIDE = WINDOW_SIDE - 2 * TILE_MARGIN };

// Bits 0 to 8 of what ScatterWindow gives are for the nine tiles, in reading order, that can see a change.
enum { SCATTER_IS_LIVE = 1 << 9 };

// Reads `count` words of each plane. The mask has as many, and so have a hash's random keys.
// For a count the mask may be NULL.
typedef struct MaskedWords {
    const uint64_t *words, *mask;
    size_t count, plane_stride;
    int planes;
} MaskedWords;

typedef uint64_t CountLive(const MaskedWords *cells);
// 0 for no live cells.
typedef uint64_t HashCells(const MaskedWords *cells, const uint64_t *keys);
// `around` is one plane of nine tiles in reading order.
typedef void GatherWindow(uint64_t window[WINDOW_SIDE], const uint64_t *const around[9]);
// Stores the window's middle in `after`, and compares it with `before`.
typedef unsigned ScatterWindow(const uint64_t window[WINDOW_SIDE], const uint64_t *before, uint64_t *after);

typedef struct Bulk {
    CountLive *count_live;
    HashCells *hash;
    GatherWindow *gather_window;
    ScatterWindow *scatter_window;
} Bulk;

const Bulk *kernel_bulk(const Kernel *kernel);
