// What a recorder is given.
#pragma once

#include "engine/world.h"

// One world of a frame. Several make a contact sheet.
typedef struct Panel {
    World *world;
    Rect view;         // with VIEW_GIVEN
    const char *label; // or NULL
} Panel;

// What a run can tell before its first frame. A recorder does without when it is told nothing.
typedef struct RunPlan {
    int64_t start;   // the generation that `from` counts from; otherwise that of the first world added
    int64_t frames;  // at most this many will be recorded, or 0 if unknown
    bool has_window; // a silent run ahead has found...
    Rect window;     // ...the union of the bounds at every step from `from` on
} RunPlan;

// Numbered frames that are queued get written whatever the ending.
typedef enum Ending {
    ENDING_SUCCESS,     // other outputs are completed, and an earlier run's surplus frames removed
    ENDING_INTERRUPTED, // other outputs are completed
    ENDING_FAILURE,     // other outputs are dropped, which leaves earlier files as they were
} Ending;
