// A rule, a grid and its cells, at some generation. A World checks what it is given and picks its own engine.
// Use it from one thread at a time.
#pragma once

#include "engine/engine.h"
#include "pattern/grid.h"
#include "pattern/soup.h"

typedef enum EngineChoice { ENGINE_AUTO, ENGINE_DIRECT, ENGINE_HASHLIFE } EngineChoice;

// "auto", "direct", "hashlife", then NULL.
extern const char *const ENGINE_NAMES[];

typedef struct WorldSpec {
    Rule *rule;
    Grid grid;
    uint64_t seed;
    EngineChoice engine; // where HashLife cannot run, asking for it gives a warning and the direct engine
} WorldSpec;

typedef struct World World;

// An empty world, which holds a reference to the rule.
World *world_create(const WorldSpec *spec, int64_t generation, Error *error);
World *world_clone(World *world, Error *error);
void world_destroy(World *world); // NULL is allowed

const WorldSpec *world_spec(const World *world);
int64_t world_generation(const World *world);
// What cells are shown against: a B0 rule's background where a side is endless, otherwise 0.
int world_background(const World *world);
// Whether any cell's next state has been, or is known to be, left to chance.
bool world_has_chance(const World *world);

// Stops early, with success, if the poll says so: compare world_generation. The poll may be NULL, and may
// call nothing here but world_generation. A whole generation is left, also on failure.
bool world_advance(World *world, int64_t generations, const Poll *poll, Error *error);

// A live cell outside the grid, or a state that the rule lacks, is an error and changes nothing.
bool world_set(World *world, int64_t x, int64_t y, int state, Error *error);
// These paste live cells only. A pattern's cells go where they lie.
bool world_put(World *world, const Pattern *pattern, Error *error);
bool world_put_soup(World *world, const Soup *soup, int64_t x, int64_t y, Error *error);
bool world_erase(World *world, Rect area, Error *error);
// Goes up with each of the four calls above, except a world_set that changes nothing.
uint64_t world_edit_count(const World *world);

// Cells outside the grid read as dead.
bool world_get(World *world, int64_t x, int64_t y, int *state, Error *error);
// Overwrites `picture`, which needs planes_for_states(rule->states) planes.
bool world_read(World *world, Viewport viewport, Block *picture, Error *error);
Pattern *world_snapshot(World *world, Error *error);
// Remembered until the cells change.
bool world_census(World *world, Census *census, Error *error);
// Equal for equal cells on one grid, under any engine. Moving the cells along an endless side keeps it.
// An empty world has 0.
bool world_fingerprint(World *world, uint64_t *fingerprint, Error *error);

// The next number, from 0 up to 1, of the world's own stream, and how many it has given.
double world_random(World *world);
uint64_t world_random_count(const World *world);
void world_set_random_count(World *world, uint64_t count);
