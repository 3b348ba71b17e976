// A sum over a wide neighbourhood, at a cost that does not grow with its area.
//
// The sums of two nearby cells share most of their taps. So we add up only the difference between a cell's
// sum and that of the cell above it (or beside it, or on a diagonal), and recover the sums by adding along
// that direction. Differences of differences leave 4 taps for a box, 8 for a diamond and the rim for a
// disc. The result is a plane of bits for each cut: whether the sum is above it.
#pragma once

#include "kernel/probe.h"

typedef struct Cut {
    uint32_t value; // counted from the lowest answer
    uint32_t plane;
} Cut;

typedef struct PlaneBit {
    uint32_t plane;
    bool inverts;
} PlaneBit;

typedef struct Difference {
    int dx, dy;
} Difference;

enum { MAX_DIFFERENCES = 4 };

typedef struct Stencil {
    Tap *taps; // what is left after the differences, sorted by weight
    size_t tap_count;
    Difference differences[MAX_DIFFERENCES];
    int difference_count;
    int range;
    int64_t lowest;
    size_t lane_size; // bytes of a sum
    int cost;         // in additions of a vector of bytes

    PlaneBit worth[MAX_PLANES]; // the bits of each cell's worth, lowest first
    int worth_bits;
    Cut *cuts;
    size_t cut_count, cut_capacity;
} Stencil;

// Fills in all but the worth and the cuts. After a failure the stencil must still be destroyed.
bool stencil_plan(Stencil *stencil, const Probe *probe, int range, bool mirrors, Error *error);
void stencil_destroy(Stencil *stencil);

typedef struct StencilFrame {
    uint64_t *const *planes;
    size_t stride;
    int64_t width, rows;
    void *room; // stencil_room_size bytes, aligned
} StencilFrame;

size_t stencil_room_size(const Stencil *stencil, int64_t width);

// The room, as rings of recent rows of numbers. Each row's address is that of its cell 0.
typedef struct StencilRows {
    char *cells, *sums;
    const void **sources;
    size_t row_size;
    int64_t cell_rows;
    int64_t first, end; // the cells of a row to be summed
} StencilRows;

// All rows start as zeros.
StencilRows stencil_start(const Stencil *stencil, const StencilFrame *frame);
void *stencil_cell_row(const StencilRows *rows, int64_t y);
// Stage 0 is the sum of the taps, and each difference that is undone makes another.
void *stencil_sum_row(const StencilRows *rows, int stage, int64_t y);
// For each tap, the cell that it reads for cell 0 of row y.
const void *const *stencil_tap_sources(const Stencil *stencil, const StencilRows *rows, int64_t y);
