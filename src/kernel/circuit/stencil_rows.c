// Lays out a stencil's working memory.
#include <string.h>

#include "kernel/circuit/stencil.h"

// No difference reaches more than two rows up. Rings are powers of two, which spares a division for each tap.
enum { SUM_ROWS_PER_STAGE = 4, SUM_ROWS = SUM_ROWS_PER_STAGE * (MAX_DIFFERENCES + 1) };
// The taps are added this many cells at a time at most, so a row is overrun by less.
enum { OVERRUN = 256 };

// How far beside the cells of interest a sum can be other than zero. Adding along a row or a diagonal must
// start out there; adding down a column need not.
static int64_t spread_of(const Stencil *stencil) {
    for (int index = 0; index < stencil->difference_count; index++)
        if (stencil->differences[index].dx)
            return 64 * ceil_div(stencil->range, 64) + stencil->range + MAX_DIFFERENCES;
    return 0;
}

static int64_t padding_of(const Stencil *stencil) {
    return 64 * ceil_div(spread_of(stencil) + stencil->range + MAX_DIFFERENCES, 64);
}

static size_t row_size_of(const Stencil *stencil, int64_t width) {
    return (size_t)(64 * ceil_div(width, 64) + 2 * padding_of(stencil) + OVERRUN) * stencil->lane_size;
}

static int64_t cell_rows_of(const Stencil *stencil) {
    return (int64_t)1 << bit_length(2 * (uint64_t)stencil->range + MAX_DIFFERENCES);
}

static size_t rows_size(const Stencil *stencil, int64_t width) {
    return row_size_of(stencil, width) * (size_t)(cell_rows_of(stencil) + SUM_ROWS);
}

size_t stencil_room_size(const Stencil *stencil, int64_t width) {
    return rows_size(stencil, width) + stencil->tap_count * sizeof(void *);
}

StencilRows stencil_start(const Stencil *stencil, const StencilFrame *frame) {
    size_t size = rows_size(stencil, frame->width);
    memset(frame->room, 0, size);
    StencilRows rows = {
        .cells = (char *)frame->room + (size_t)padding_of(stencil) * stencil->lane_size,
        .sources = (void *)((char *)frame->room + size),
        .row_size = row_size_of(stencil, frame->width),
        .cell_rows = cell_rows_of(stencil),
        .first = -spread_of(stencil),
        .end = 64 * ceil_div(frame->width, 64) + spread_of(stencil),
    };
    rows.sums = rows.cells + rows.row_size * (size_t)rows.cell_rows;
    return rows;
}

void *stencil_cell_row(const StencilRows *rows, int64_t y) {
    return rows->cells + rows->row_size * (size_t)(y & (rows->cell_rows - 1));
}

void *stencil_sum_row(const StencilRows *rows, int stage, int64_t y) {
    return rows->sums +
           rows->row_size * (size_t)((int64_t)stage * SUM_ROWS_PER_STAGE + (y & (SUM_ROWS_PER_STAGE - 1)));
}

const void *const *stencil_tap_sources(const Stencil *stencil, const StencilRows *rows, int64_t y) {
    const char *row = NULL;
    for (size_t index = 0; index < stencil->tap_count; index++) {
        const Tap *tap = &stencil->taps[index];
        if (index == 0 || tap->dy != tap[-1].dy) row = stencil_cell_row(rows, y + tap->dy);
        rows->sources[index] = row + tap->dx * (ptrdiff_t)stencil->lane_size;
    }
    return rows->sources;
}
