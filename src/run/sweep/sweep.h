// Runs a plan, or one shard of it, on all cores, and writes a row for each run in the plan's order.
#pragma once

#include "run/run.h"
#include "run/sweep/ledger.h"
#include "run/sweep/plan.h"
#include "run/sweep/sketch.h"

// A run that has been played. It starts as zeros.
typedef struct Trial {
    World *world; // owned; after a failure it may be NULL
    RunResult result;
    Curve curve;
} Trial;

typedef struct SweepSpec {
    const Plan *plan;
    int64_t shard, shards; // it takes the runs whose number leaves `shard` when divided by `shards`
    int64_t done;          // of those, how many to skip
    const char *id;
    const char *command; // that makes a run, once its length, rule and seed are added; or NULL
    Grid grid;           // named in the row of a run that left no world
    Stop stop;
    bool isolates; // one run must not see what another has changed

    void *context;
    // In a worker process. A failure costs only its row.
    bool (*play)(void *context, const PlannedRun *run, Trial *trial, Error *error);
    // In the caller's process, as each row is written. It may be NULL.
    bool (*see_row)(void *context, const Row *row, Error *error);
} SweepSpec;

// The ledger is flushed, also on failure, but not finished.
bool sweep_run(const SweepSpec *spec, Ledger *ledger, Error *error);

// Plays a trial whose world is set, under a spec with no hooks.
bool trial_run(Trial *trial, RunSpec spec, Error *error);
