#include "engine/grid/edges.h"

#include <string.h>

#include "engine/grid/fold.h"
#include "pattern/bits.h"

// In each of some rows, copies `count` bits from one place to another, or zeroes them.
static inline void copy_column(uint64_t *row, size_t stride, int64_t rows, int64_t to, int64_t from,
                               int64_t count, bool wraps) {
    for (; rows > 0; rows--, row += stride)
        bits_store(row, to, count, wraps ? bits_load(row, from, count) : 0);
}

// The commonest case, and hot: range 1 and whole words, so that a row's right margin and the next row's left
// margin can be the two ends of one word.
static void join_rows(uint64_t *row, size_t stride, size_t words, int64_t rows, bool wraps) {
    uint64_t first_bit = wraps, last_bit = first_bit << 63;
    row[-1] = (row[-1] & 1) | (row[words - 1] & last_bit);
    for (; rows > 0; rows--, row += stride)
        row[words] = row[stride - 1] = (row[0] & first_bit) | (row[stride + words - 1] & last_bit);
}

void edges_fill_margins(const Board *board, const Block *cells, int64_t top, int64_t bottom) {
    if (board->form == ROWS_FOLDED) fold_fill_margins(board, cells, top, bottom);
    if (board->form != ROWS_HAVE_MARGINS) return;
    int64_t width = cells->width, rows = bottom - top;
    bool wraps = board->grid.edges == EDGES_TORUS || board->grid.edges == EDGES_WRAP_X;
    for (int plane = 0; plane < cells->planes; plane++) {
        uint64_t *row = block_row(cells, plane, top);
        if (board->range == 1 && width % 64 == 0) {
            join_rows(row, cells->stride, (size_t)width / 64, rows, wraps);
            continue;
        }
        // A margin wider than the grid is copied from its own nearer part.
        for (int64_t done = 0, count; done < board->range; done += count) {
            count = min64(min64(64, width), board->range - done);
            copy_column(row, cells->stride, rows, width + done, done, count, wraps);
            copy_column(row, cells->stride, rows + 1, -done - count, width - done - count, count, wraps);
        }
    }
}

static void fetch_row(const Board *board, const Slab *slab, int64_t row) {
    int64_t y = slab->top + row, height = board->grid.height;
    bool is_outside = y < 0 || y >= height;
    if (is_outside && !grid_wraps_y(&board->grid)) {
        edges_clear_outside(board, &slab->cells, row, y, 1);
        return;
    }
    while (y < 0) y += height;
    while (y >= height) y -= height;
    const Slab *owner = board_slab_at(board, y);
    for (int plane = 0; plane < board->planes; plane++)
        memcpy(block_row(&slab->cells, plane, row), block_row(&owner->cells, plane, y - owner->top),
               board->stride * sizeof(uint64_t));
}

void edges_fetch_halos(const Board *board, const Slab *slab, int64_t rows) {
    for (int64_t row = 0; row < rows; row++) {
        fetch_row(board, slab, -1 - row);
        fetch_row(board, slab, slab->cells.height + row);
    }
}

static void clear_rows(const Block *cells, int64_t top, int64_t bottom) {
    for (int plane = 0; plane < cells->planes && top < bottom; plane++)
        memset(block_row(cells, plane, top), 0, (size_t)(bottom - top) * cells->stride * sizeof(uint64_t));
}

void edges_clear_outside(const Board *board, const Block *cells, int64_t top, int64_t y, int64_t count) {
    if (grid_wraps_y(&board->grid)) return;
    clear_rows(cells, top, top + min64(count, -y));
    clear_rows(cells, top + max64(0, board->grid.height - y), top + count);
}

static void resolve_cells(const Board *board, Slab *slab, int64_t row, int64_t left, int64_t right) {
    for (int64_t column = left; column < right; column++) {
        int64_t x = column, y = slab->top + row;
        const Slab *owner = grid_resolve(&board->grid, &x, &y) ? board_slab_at(board, y) : NULL;
        block_set(&slab->cells, column, row, owner ? block_get(&owner->cells, x, y - owner->top) : 0);
    }
}

void edges_resolve(const Board *board, Slab *slab) {
    int64_t range = board->range, width = board->grid.width;
    for (int64_t row = -range; row < slab->cells.height + range; row++) {
        resolve_cells(board, slab, row, -range, 0);
        resolve_cells(board, slab, row, width, width + range);
        if (slab->top + row < 0 || slab->top + row >= board->grid.height)
            resolve_cells(board, slab, row, 0, width);
    }
}
