// Counts spaceships. Cells that fly together are two ships if each part would fly on without the other.
#pragma once

#include "run/fate/survey.h"

bool ships_count(const Survey *survey, int64_t *count, Error *error);
