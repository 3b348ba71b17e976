// Compares a part of a world with the same part some generations later.
#pragma once

#include "engine/world.h"

typedef struct Echo {
    Rect area;
    int64_t delay;
    bool allows_more; // the later world may have further cells
} Echo;

// Looks at each generation from the world's own up to `end`, or until the cells have come again at `enough`
// in a row. `since` is one past the last at which they did not, or else the world's generation.
bool echo_since(World *world, Echo echo, int64_t end, int64_t enough, int64_t *since, Error *error);

// Shortens the delay to the least, for a world in which the echo always holds.
bool echo_shorten(World *world, Echo *echo, Error *error);
