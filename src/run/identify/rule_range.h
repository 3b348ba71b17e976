// The isotropic rules in which a world does just what it does in its own: those that agree with its own on
// every neighbourhood that comes up.
#pragma once

#include "engine/world.h"
#include "rule/moore.h"

// Looks at each generation from the world's own up to `end`. It names nothing unless the rule is isotropic.
bool rule_range_find(World *world, int64_t end, char lowest[MOORE_NAME_SIZE], char highest[MOORE_NAME_SIZE],
                     Error *error);
