// The plane advances in rounds, each of which takes every waking tile on by the same few generations.
//
// If nothing that a tile can see changed over the last round, then an equal round will leave it as it is,
// so it sleeps. With 8 generations a round, that holds for still lifes and also for oscillators of period
// 2, 4 and 8. A change wakes the tiles that can see it, and makes those that do not exist yet. A tile that
// is empty and not woken is freed. An edit, a round of another length, or a rule that does not repeat
// itself wakes everything.
#pragma once

#include "engine/plane/visit.h"

typedef struct VisitList {
    Visit *visits;
    size_t count, capacity;
} VisitList;

typedef struct Plane {
    Engine engine;
    Tiles tiles;
    TileShape shape;
    VisitList waking, next_waking;
    uint64_t round;
    int round_length; // that `waking` holds for; 0 for none
    Visitor **visitors;
    size_t visitor_count, visitor_capacity;
} Plane;

bool plane_advance(Engine *engine, int64_t end, const Poll *poll, Error *error);
// Makes the tile's population and bounds current.
void plane_count_tile(const Plane *plane, Tile *tile);
