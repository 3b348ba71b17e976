// Finds the bounds of a pattern without the ships that are leaving it.
//
// The island of cells that reaches furthest on each side is run alone for a while. If it comes back moved
// outwards it is set aside, and the next is tried. So any small ship of any rule is known by what it does,
// and ash is not lost however far out it lies.
#pragma once

#include "engine/world.h"

// A pattern of nothing but ships is its own core. `*core` comes in as it was `generations` ago, or empty:
// where ships are many, as with a gun, only its surroundings are searched.
bool core_find(World *world, int64_t generations, Rect *core, Error *error);
