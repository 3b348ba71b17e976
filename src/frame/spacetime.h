// The past of a one-dimensional world, stacked: its row at the nth frame lies at y = n.
#pragma once

#include "engine/world.h"

typedef struct PastRow {
    int64_t x;
    Block cells;
} PastRow;

// Zeroed but for `y`, it has no rows yet.
typedef struct Spacetime {
    int64_t y;     // of the world's row
    int64_t count; // ever added
    Rect columns;  // that have ever held a live cell
    int states;
    PastRow *rows; // the last `held` of them
    size_t held, capacity;
} Spacetime;

// Adds the world's row, as far as it lies in the columns of `limit`, and may forget all but the last `kept`.
bool spacetime_add(Spacetime *stack, World *world, Rect limit, int64_t kept, Error *error);
// The rows that a frame of this height shows: they fill it from the top, and then scroll.
Rect spacetime_view(const Spacetime *stack, Rect columns, int64_t height);
// Overwrites `picture`.
void spacetime_read(const Spacetime *stack, Viewport viewport, Block *picture);
void spacetime_destroy(Spacetime *stack);
