// The names that people use for periodic objects.
#pragma once

#include "run/identify/identify.h"

// Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6", for something that moves.
void naming_speed(Recurrence recurrence, char text[SPEED_TEXT_SIZE]);

// Of a world that repeats from now on. `*apgcode` stays NULL for more than two states, a vast object,
// or one that depends on its grid or orientation.
bool naming_apgcode(World *world, Recurrence recurrence, char **apgcode, Error *error);
