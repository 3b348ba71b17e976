// The conditions that end a run.
#pragma once

#include "run/watcher.h"

enum { STOP_UNSET = -1 };

typedef struct Stop {
    int64_t generations; // counted from the run's start
    int64_t population_above, population_below, size_above;
    double seconds;
    bool extinct, cycle;
    WatcherCreate *settled; // or NULL
} Stop;

#define STOP_NEVER                          \
    ((Stop){.generations = STOP_UNSET,      \
            .population_above = STOP_UNSET, \
            .population_below = STOP_UNSET, \
            .size_above = STOP_UNSET,       \
            .seconds = STOP_UNSET})

// In the order in which they are tested.
typedef enum Reason {
    REASON_NONE,
    REASON_EXTINCT,
    REASON_CYCLE,
    REASON_SETTLED,
    REASON_POPULATION_ABOVE,
    REASON_POPULATION_BELOW,
    REASON_SIZE_ABOVE,
    REASON_SECONDS,
    REASON_WHEN,
    REASON_GENERATIONS,
    REASON_INTERRUPTED,
} Reason;

// "", "extinct", "cycle", ... in the order of Reason, then NULL.
extern const char *const REASON_NAMES[];

// Tests the conditions that depend on the cells. It starts as (StopTester){.stop = stop}.
typedef struct StopTester {
    const Stop *stop;
    Watcher *cycle, *settled;
    uint64_t edit_count; // of the world, when they last looked
} StopTester;

// Whether there is any such condition.
bool stop_watches_cells(const Stop *stop);
// Fails if they cannot be tested on this world.
bool stop_check(const Stop *stop, const World *world, Error *error);
// Sets `reason` if one is met, and `recurrence` if that is cycle or settled.
bool stop_test(StopTester *tester, World *world, bool is_last, Reason *reason, Recurrence *recurrence,
               Error *error);
// Drops the history, and with it all that the tester owns.
void stop_forget(StopTester *tester);
