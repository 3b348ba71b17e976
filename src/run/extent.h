// Finds where a run will go, so that one fixed window can hold all its frames.
#pragma once

#include "run/run.h"

// A silent run on a clone, with no hooks: the union of the bounds at up to `most_steps` recorded steps.
bool run_extent(World *world, const RunSpec *spec, int64_t most_steps, Rect *extent, Error *error);
