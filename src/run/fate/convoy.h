// Cells that, left alone, come back for ever with one velocity: all the ash, or all the ships that fly one
// way. A `stage` is an empty world at the generation from which times count.
#pragma once

#include "engine/world.h"
#include "run/fate/course.h"

typedef struct Convoy {
    Pattern *cells;
    Motion motion;
    // From convoy_trace. On the convoy's course, the boxes hold its cells at every time.
    Rect bounds, *boxes;
    size_t box_count;
    Pattern *envelope; // every phase, each moved back along the course; NULL if that would take too long
} Convoy;

void convoy_destroy(Convoy *convoy);

// Runs `cells` alone until they first come back. The period is 0 if they do not within `patience`
// generations.
bool convoy_watch(World *stage, const Pattern *cells, int64_t patience, Motion *motion, Error *error);
// Whether `cells`, run alone, come back after just this motion.
bool convoy_follows(World *stage, const Pattern *cells, Motion motion, bool *follows, Error *error);

bool convoy_trace(Convoy *convoy, World *stage, Error *error);
// At any time, past or future.
Pattern *convoy_cells_at(const Convoy *convoy, World *stage, int64_t time, Error *error);

// The first time, from `from` on, at which the two may be within `reach` of each other, or INT64_MAX.
int64_t convoy_next_contact(const Convoy *a, const Convoy *b, int64_t reach, int64_t from);
