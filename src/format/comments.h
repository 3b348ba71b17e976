// Comments that mean something.
#pragma once

#include "base/span.h"
#include "pattern/grid.h"

// Plaintext's spelling of RLE's "#N" and "#O".
#define NAME_LABEL "Name: "
#define AUTHOR_LABEL "Author: "

// Golly has no suffix for some grids. A file then has the nearest suffix, and a note such as
// "cellua grid: 8 6 wrap-x distinct".
#define GRID_NOTE_PREFIX "cellua grid: "
enum { GRID_NOTE_SIZE = 96 };

void grid_note_write(const Grid *grid, char note[GRID_NOTE_SIZE]);
// Refines the suffix's grid. A note that no longer agrees with it, because someone has changed the suffix,
// is ignored.
void grid_note_apply(Span note, Grid *grid);
