// Golly has no suffix for some grids. A file then has the nearest suffix, and a comment such as
// "cellua grid: 8 6 wrap-x distinct".
#pragma once

#include "base/span.h"
#include "format/document.h"

#define GRID_NOTE_PREFIX "cellua grid: "
enum { GRID_NOTE_SIZE = 96 };

// False if the suffix says it all. The rule may be NULL.
bool grid_note_write(const Grid *grid, const Rule *rule, char note[GRID_NOTE_SIZE]);

// Turns the grid of the document's suffix into the one that is meant. A note that is empty, or no longer
// agrees with the suffix because someone has changed that, is ignored.
bool grid_note_apply(Span note, Document *document, Error *error);
