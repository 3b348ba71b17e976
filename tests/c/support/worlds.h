// Making and comparing Worlds.
#pragma once

#include "engine/world.h"

// An empty world, or NULL.
World *worlds_try(const char *rule, Grid grid, EngineChoice engine, Error *error);
void worlds_assert_same(World *a, World *b);
