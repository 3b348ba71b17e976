// The bottom of HashLife's recursion, where quads of leaves are stepped by the kernel.
// The forest must have room for the new leaves.
#pragma once

#include "engine/hashlife/future.h"

int leaves_level_for(const KernelTraits *traits);

// The leaf at the centre of a quad, as it is now.
NodeId leaves_center(Stepper *stepper, Quad quad);
// That of each quad, some generations on.
bool leaves_step(Stepper *stepper, const Quad *quads, NodeId *centers, int count, int generations);
