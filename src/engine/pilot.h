// Chooses between tiles and HashLife as a run on the plane goes on.
//
// Which is faster depends on how the pattern will evolve, so the pilot measures. The leader runs in stints
// that grow with the run. Between them the other engine gets the cells for a trial, as long as the time
// lost to trials stays a small share of the whole, and leads on if it was faster. Both give the same cells,
// so the clock decides nothing but the speed.
#pragma once

#include "engine/engine.h"

typedef enum Contender { CONTENDER_TILES, CONTENDER_HASHLIFE } Contender;

// Starts zeroed, with the cells in tiles. Times are seconds spent in pilot_advance.
typedef struct Pilot {
    Contender holder; // of the cells
    bool is_on_trial;
    Engine *resting_hashlife; // kept for what it has learnt
    double rates[2];          // generations a second when last measured; 0 if never
    double elapsed, lost, last_trial;

    double stint_length, stint_time, stint_generations;
    int64_t leap;     // HashLife's step, which grows while steps are quick
    double leap_time; // spent on the step that is under way
} Pilot;

void pilot_destroy(Pilot *pilot);

// These may replace *engine.
bool pilot_advance(Pilot *pilot, Engine **engine, int64_t end, const Poll *poll, Error *error);
// Call it before a load: a vast pattern must never be expanded into tiles.
bool pilot_expect(Pilot *pilot, Engine **engine, Population population, Error *error);
