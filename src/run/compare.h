// Exact questions about the past and future of worlds under a rule without chance.
#pragma once

#include "engine/world.h"

// Both go all the way; a signal is ERROR_INTERRUPTED.
bool advance_by(World *world, int64_t generations, Error *error);
bool advance_fully(World *world, int64_t generation, Error *error);
// A clone, advanced in that way.
World *clone_at(World *world, int64_t generation, Error *error);

// Whether the world, once empty, stays so. A bounded grid under a B0 rule comes alive again.
bool stays_empty(const World *world);

typedef struct Match {
    bool is_found;
    int64_t dx, dy;
} Match;

// Whether `later` has the cells and background of `earlier`, moved along endless sides or not at all.
bool compare_worlds(World *earlier, World *later, Match *match, Error *error);
