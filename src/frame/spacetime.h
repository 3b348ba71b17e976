// The past of a one-dimensional world, stacked: its row at the nth frame lies at y = n.
#pragma once

#include "engine/world.h"

// Zeroed but for `y`, it has no rows yet.
typedef struct Spacetime {
    int64_t y; // of the world's row
    Pattern *rows;
    int64_t count; // ever added
} Spacetime;

// Adds the world's row, and forgets all but the last `kept`.
bool spacetime_add(Spacetime *stack, World *world, int64_t kept, Error *error);
// The rows that a frame of this height shows: they fill it from the top, and then scroll.
Rect spacetime_view(const Spacetime *stack, Rect columns, int64_t height);
void spacetime_destroy(Spacetime *stack);
