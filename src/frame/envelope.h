// Lets a camera frame all the phases of an oscillator from the start, so that it never has to move.
#pragma once

#include "engine/world.h"

// Adds to `*bounds` all that a small oscillator on the plane ever covers. Any other world adds nothing.
bool envelope_widen(World *world, Rect *bounds, Error *error);
