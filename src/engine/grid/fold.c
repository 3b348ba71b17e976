#include "engine/grid/fold.h"

#include <string.h>

#include "base/pool.h"
#include "pattern/bits.h"

// Folding and unfolding a square of bits costs as much as is saved in stepping this many words.
enum { SQUARE = 64, WORDS_TO_PAY = 8192 };
enum { MOST_SLAB_WORDS = 1 << 24 }; // a signal would wait too long for more to be unfolded

static int64_t words_in_row(const Board *board) {
    return ceil_div(board->grid.width, 64);
}

bool fold_pays(const Board *board, int64_t generations) {
    return board->can_fold && words_in_row(board) * board->slab_rows <= MOST_SLAB_WORDS &&
           generations >= WORDS_TO_PAY / min64(words_in_row(board), SQUARE);
}

// Swaps the two off-diagonal quarters of the whole, then of each quarter, and so on.
static void transpose(uint64_t square[SQUARE]) {
    uint64_t low = UINT32_MAX;
#pragma GCC unroll 6
    for (int half = SQUARE / 2; half > 0; half /= 2) {
        for (uint64_t *top = square; top < square + SQUARE; top += 2 * half) {
            for (int row = 0; row < half; row++) {
                uint64_t swapped = (top[row] >> half ^ top[row + half]) & low;
                top[row] ^= swapped << half;
                top[row + half] ^= swapped;
            }
        }
        low ^= low << half / 2;
    }
}

// A row is 64 runs of `words` cells, and each run becomes one bit of every word.
static void fold_row(uint64_t *to, const uint64_t *from, int64_t words) {
    for (int64_t first = 0; first < words; first += SQUARE) {
        int64_t count = min64(SQUARE, words - first);
        uint64_t square[SQUARE];
        for (int run = 0; run < SQUARE; run++) square[run] = bits_load(from, run * words + first, count);
        transpose(square);
        memcpy(to + first, square, (size_t)count * sizeof *to);
    }
}

static void unfold_row(uint64_t *to, const uint64_t *from, int64_t words) {
    for (int64_t first = 0; first < words; first += SQUARE) {
        int64_t count = min64(SQUARE, words - first);
        uint64_t square[SQUARE] = {0};
        memcpy(square, from + first, (size_t)count * sizeof *from);
        transpose(square);
        for (int run = 0; run < SQUARE; run++) bits_store(to, run * words + first, count, square[run]);
    }
}

static void convert_slab(void *context, int part) {
    const Board *board = context;
    const Block *cells = &board->slabs[part].cells;
    int64_t words = words_in_row(board);
    uint64_t *copy = block_row(cells, 0, -1); // a halo row, which each pass fetches anew
    for (int64_t y = 0; y < cells->height; y++) {
        uint64_t *row = block_row(cells, 0, y);
        memcpy(copy, row, (size_t)words * sizeof *row);
        (board->form == ROWS_FOLDED ? fold_row : unfold_row)(row, copy, words);
    }
}

void fold_board(Board *board, RowForm form) {
    board->form = form;
    board->has_stale_margins = true;
    pool_run(board->slab_count, convert_slab, board);
}

void fold_fill_margins(const Board *board, const Block *cells, int64_t top, int64_t bottom) {
    // In 32 bits, because some processors take a hundred cycles over a longer division.
    uint32_t words = (uint32_t)words_in_row(board), width = (uint32_t)cells->width;
    uint32_t last_word = (width - 1) % words, last_bit = (width - 1) / words;
    // The cell past the last is in the margin only if the width is a whole number of words.
    uint64_t past = width % 64 ? (uint64_t)1 << width / words : 0, wraps = grid_wraps_x(&board->grid);
    size_t stride = cells->stride;
    uint64_t *row = block_row(cells, 0, top), *end = block_row(cells, 0, bottom);
    for (; past && row < end; row += stride)
        row[width % words] = (row[width % words] & ~past) | (-(row[0] & wraps) & past);
    for (row = block_row(cells, 0, top);; row += stride) {
        row[-1] = row[words - 1] << 1 | (row[last_word] >> last_bit & wraps);
        if (row == end) return;
        row[words] = row[0] >> 1 | (row[0] & wraps) << 63;
    }
}
