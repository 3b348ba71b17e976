// Looks at a run's steps for the point where it starts to repeat.
#pragma once

#include "engine/world.h"

typedef struct Recurrence {
    int64_t period; // 0 while none is found
    int64_t dx, dy;
    int64_t since;   // the first generation of the final cycle
    int64_t escaped; // spaceships that were left out
} Recurrence;

// The first member of each watcher's own struct.
typedef struct Watcher Watcher;
struct Watcher {
    // Shown one world at rising generations, any distance apart. It neither steps nor edits that world: when
    // someone else edits it, the watcher is replaced. `found` comes zeroed. A dead world is found at once.
    // `is_last` says that no further look will come. A signal during long work is ERROR_INTERRUPTED.
    bool (*look)(Watcher *watcher, World *world, bool is_last, Recurrence *found, Error *error);
    void (*destroy)(Watcher *watcher);
};

typedef Watcher *WatcherCreate(Error *error);
