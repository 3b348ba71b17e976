// Proves that a pattern grows for ever in straight lines, as guns and puffers do.
//
// Take two snapshots, P generations apart. No signal goes further in that time than R = P * range. Suppose
// that they differ only within some boxes, the fronts; that on the whole path of each front, widened by 2R
// and its step, the second is the first moved by that step; and that the paths are apart. Then everything
// within R of any cell is a copy, in place or one step on, of what the first snapshot had there. So the
// second and third snapshots meet the same conditions with each front one step on, and so do all later pairs.
#pragma once

#include "engine/world.h"
#include "run/fate/course.h"
#include "run/fate/rhythm.h"

enum { GROWTH_MAX_FRONTS = 64 };

// From `generation` on, the world repeats every `period` generations, but for the boxes of the fronts.
typedef struct Growth {
    int64_t generation;
    int64_t period; // 0 if nothing was proved
    Course fronts[GROWTH_MAX_FRONTS];
    size_t front_count;
    int64_t gun_period; // 0 unless the fronts are nothing but spaceships
} Growth;

// Runs a clone ahead, to let the fronts get clear, for about `patience` generations at most.
bool growth_prove(Growth *growth, World *world, Beat beat, int64_t patience, Error *error);
