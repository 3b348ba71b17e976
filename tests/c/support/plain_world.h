// Puts a World beside the plain stepper. Any failure fails the running test.
#pragma once

#include "engine/world.h"
#include "plain.h"

Rule *plain_parse(const PlainRule *rule);
// With the board's grid, generation and cells.
World *plain_world(const PlainRule *rule, const PlainBoard *board, EngineChoice engine);
// Compares the generation, every cell and the population.
void plain_assert_same(World *world, const PlainBoard *board, const PlainRule *rule);
