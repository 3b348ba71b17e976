// The step loop. It knows nothing of Lua or frames: whatever watches a run is a hook.
#pragma once

#include "run/stop.h"

// How far a run has got: with the world, all that the loop needs in order to go on.
typedef struct RunPosition {
    int64_t start;    // the generation at which the run began
    int64_t step_end; // where the step under way ends; at the start, the start itself
    bool is_recorded; // on_step and record have seen step_end
    bool is_edited;   // a hook has changed cells
    double seconds;
} RunPosition;

// Any may be NULL. At the start and after each step come on_step, record, when and step, in that order.
// Hooks may edit the world but not advance it.
typedef struct RunHooks {
    void *context;
    bool (*on_step)(void *context, World *world, Error *error);
    bool (*record)(void *context, World *world, Error *error);
    bool (*when)(void *context, World *world, bool *is_met, Error *error);
    bool (*step)(void *context, World *world, int64_t *generations, Error *error);
    // Called every `checkpoint_seconds`, also within a long step.
    bool (*checkpoint)(void *context, World *world, const RunPosition *position, Error *error);
} RunHooks;

// Start from (RunSpec){.step = 1, .stop = STOP_NEVER}.
typedef struct RunSpec {
    int64_t step;
    Stop stop;
    RunHooks hooks;
    int64_t record_from; // `record` has no use for steps that end sooner than this after the start
    double checkpoint_seconds;
    const char *activity;      // such as "running", for the progress bar; NULL shows none
    const RunPosition *resume; // or NULL
    World *origin;             // to resume `cycle` or `settled`: the world at the start, which is replayed
} RunSpec;

typedef struct RunResult {
    Reason reason;
    Recurrence recurrence; // after REASON_CYCLE and REASON_SETTLED
    RunPosition position;  // also set on failure
    bool is_torn;          // a hook was cut short with its work half done, so `position` is not to be saved
} RunResult;

// A signal ends the run with success and REASON_INTERRUPTED. On failure the world holds a whole generation.
// Without `cycle` and `settled` it allocates nothing.
bool run_world(World *world, const RunSpec *spec, RunResult *result, Error *error);
