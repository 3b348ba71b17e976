// A bounded grid, held at one bit a cell in each plane and advanced in place.
#pragma once

#include "engine/engine.h"
#include "pattern/grid.h"

// Empty, at generation 0, with its top-left cell at (x, y).
Engine *grid_engine_create(Kernel *kernel, const Grid *grid, int64_t x, int64_t y, Error *error);
