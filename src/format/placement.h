// Where a document's cells go in a world, and the way back. Golly's centred coordinates and its way of
// storing B0 rules are dealt with here alone.
#pragma once

#include "engine/world.h"
#include "format/document.h"

// Cells that do not fit a grid are an error, unless the grid is the file's own: then they are dropped with
// a warning.

// The document as a world on its own grid holds it.
Document *placement_settle(const Document *document, Error *error);
// The document as Golly holds it, for a file that names its rule and grid.
Document *placement_for_golly(const Document *document, Error *error);

// Each fills a new world, which should start at the document's generation.
// With `is_fitted` the grid was made to the size of the frame, and the frame goes to its corner.
bool placement_put(World *world, const Document *document, bool is_fitted, Error *error);
// Centred like any pattern with no position.
bool placement_put_soup(World *world, const Soup *soup, Error *error);

// Cells, rule, grid and generation, ready for comments and format_save.
Document *placement_capture(World *world, Error *error);
