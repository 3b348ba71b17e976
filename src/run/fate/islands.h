// Splits a pattern into groups of cells that lie close together.
#pragma once

#include "pattern/grid.h"
#include "pattern/pattern.h"

typedef struct IslandCell IslandCell;

typedef struct Islands {
    IslandCell *cells; // island after island
    size_t *ends;      // of each island's cells
    size_t count;
} Islands;

// Cells within `grain` of each other share an island, and cells twice as far apart may. On a tube only the
// distance along it counts, so that no island is cut by a seam.
bool islands_find(Islands *islands, Pattern *pattern, const Grid *grid, int64_t grain, Error *error);
// Destroying zeroed Islands, or those of a failed search, is harmless.
void islands_destroy(Islands *islands);

Rect islands_bounds(const Islands *islands, size_t index);
Pattern *islands_pattern(const Islands *islands, size_t index, Error *error);
