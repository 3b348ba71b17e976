// Small steps with patterns that the proofs in this folder share.
#pragma once

#include "engine/world.h"

// Past this many cells a pattern is not taken apart, so it can be found to cycle but not to settle.
enum { FATE_MAX_POPULATION = 1 << 22 };

// Stores `cells` in place of what `slot` held, and says whether there were any. It lets steps that can fail
// be chained, with one release at the end.
bool cells_keep(Pattern **slot, Pattern *cells);

// The places at which the two differ.
Pattern *cells_difference(const Pattern *a, const Pattern *b, Error *error);
// The live cells of `world` within `area`.
Pattern *cells_within(World *world, Rect area, Error *error);

// A world with the rule, grid and generation of `model`, and only `cells`, which may be NULL.
World *cells_alone(World *model, const Pattern *cells, Error *error);
// What `cells` become in such a world.
Pattern *cells_after(World *model, const Pattern *cells, int64_t generations, Error *error);

// How near two cells must be to have a neighbour in common.
static inline int64_t cells_reach(const World *world) {
    return 2 * (int64_t)world_spec(world)->rule->range;
}

// Grown by `margin` along the endless sides, and right across the others, where edges may be joined.
Rect cells_surroundings(const World *world, Rect box, int64_t margin);
