// Finds the bounds of a pattern without the ships that are leaving it.
//
// The island of cells that reaches furthest on each side is run alone for a while. If it comes back moved
// outwards it is set aside, and the next is tried. So any small ship of any rule is known by what it does,
// ash is never lost however far out it lies, and nothing need be remembered between frames.
#pragma once

#include "engine/world.h"

// A pattern of nothing but ships is its own core. With more ships than are worth peeling off every frame,
// `*core` keeps its value unless that is empty.
bool core_find(World *world, Rect *core, Error *error);
