// A dense rectangle of cells as bit planes: the unit in which all parts trade cells.
// Bit p of a cell's state is in plane p. In a row, cell x is bit x % 64 of word x / 64.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "pattern/geometry.h"

enum { MAX_STATES = 256, MAX_PLANES = 8 };

// A Block may own its words (block_create) or be a view of someone else's.
// Functions here neither read nor change bits past `width`, except block_clear, which zeroes them.
typedef struct Block {
    uint64_t *words;
    int64_t width, height;
    int planes;
    size_t stride;       // words from one row to the next
    size_t plane_stride; // words from one plane to the next
} Block;

static inline int planes_for_states(int states) {
    return states <= 2 ? 1 : bit_length((uint64_t)states - 1);
}

static inline uint64_t *block_row(const Block *block, int plane, int64_t y) {
    return block->words + (ptrdiff_t)block->plane_stride * plane + (ptrdiff_t)block->stride * y;
}

static inline Rect block_rect(const Block *block) {
    return (Rect){0, 0, block->width, block->height};
}

// All cells dead. Destroying a zeroed Block, or one twice, is harmless.
bool block_create(Block *block, int64_t width, int64_t height, int planes, Error *error);
void block_destroy(Block *block);

void block_clear(Block *block);
// `area` is clipped to the block.
void block_clear_area(Block *block, Rect area);

int block_get(const Block *block, int64_t x, int64_t y);
void block_set(Block *block, int64_t x, int64_t y, int state);
// Which of the `count` cells, 1 to 64, from (x, y) on are alive.
uint64_t block_live_bits(const Block *block, int64_t x, int64_t y, int64_t count);
// The highest state among those cells from (x, y) on whose bit is set in `cells`.
int block_highest_of(const Block *block, int64_t x, int64_t y, uint64_t cells);
// Row y as a byte a cell, and back.
void block_unpack_row(const Block *block, int64_t y, uint8_t *states);
void block_pack_row(Block *block, int64_t y, const uint8_t *states);

typedef enum PasteMode {
    PASTE_ALL,  // dead cells overwrite too
    PASTE_LIVE, // dead cells are transparent
} PasteMode;

// Copies `area` of `from` so that its top-left cell lands at (x, y), clipped to both blocks.
// The numbers of planes may differ; the states must fit. Source and target cells must not overlap.
void block_paste(Block *to, int64_t x, int64_t y, const Block *from, Rect area, PasteMode mode);

// Adds `cells`, whose top-left cell is at (x, y), to a picture: each pixel keeps the higher state.
// The pixels under `cells` must not already show other cells at the same positions.
void block_draw(Block *picture, Viewport viewport, const Block *cells, int64_t x, int64_t y);

uint64_t block_population(const Block *block);
// Of the live cells, relative to the block.
Rect block_bounds(const Block *block);
int block_highest_state(const Block *block);

// Called with blocks of cells and where they lie; they are valid only during the call. False ends the walk.
typedef bool BlockVisitor(void *context, const Block *cells, int64_t x, int64_t y, Error *error);
