// Fills margins and halo rows with what lies past a slab's edges.
#pragma once

#include "engine/grid/board.h"

// For plain edges: the margins of rows `top` up to `bottom`, and the left margin of row `bottom`, which
// shares a word with the row before.
void edges_fill_margins(const Board *board, const Block *cells, int64_t top, int64_t bottom);
// Copies rows from wherever they are in the grid, and zeroes those that are nowhere. It leaves junk in the
// margins.
void edges_fetch_halos(const Board *board, const Slab *slab, int64_t rows);
// Of `count` rows from `top`, which are the grid's from `y`, zeroes those that lie past a dead edge.
void edges_clear_outside(const Board *board, const Block *cells, int64_t top, int64_t y, int64_t count);

// For any other edges, after edges_fetch_halos: every margin and outside row, a cell at a time.
void edges_resolve(const Board *board, Slab *slab);
