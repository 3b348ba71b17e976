// For a long advance, a board's rows are rearranged in place as ROWS_FOLDED, which is quicker to step.
#pragma once

#include "engine/grid/board.h"

bool fold_pays(const Board *board, int64_t generations);
// From ROWS_HAVE_MARGINS to ROWS_FOLDED, or back.
void fold_board(Board *board, RowForm form);
// As edges_fill_margins.
void fold_fill_margins(const Board *board, const Block *cells, int64_t top, int64_t bottom);
