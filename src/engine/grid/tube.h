// A grid with one endless side, as a board that is remade around the cells whenever they near its ends.
// Its memory follows the length of the pattern.
#pragma once

#include "engine/engine.h"
#include "pattern/grid.h"

Engine *tube_create(Kernel *kernel, const Grid *grid, Error *error);
