// The infinite plane as a quadtree that remembers the future of each node.
#pragma once

#include "engine/engine.h"

// Whether the rule has range 1 and gives the same cells wherever and whenever it is applied
// (two alternating phases are allowed).
bool hashlife_can_run(const Kernel *kernel);

// An empty plane at generation 0. What it has learnt outlasts `erase`, `load`, a stopped `advance` and a
// change of `generation`, so a caller may try it for a while, leave it and come back.
Engine *hashlife_create(Kernel *kernel, Error *error);
