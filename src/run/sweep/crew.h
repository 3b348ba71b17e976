// Makes numbered rows in worker processes, and hands them over in order.
//
// Processes rather than threads, because a Lua state stays on one thread and its closures cannot be copied,
// and because a crash then costs only the row that caused it. Each batch of rows gets a fork of its own.
#pragma once

#include "run/sweep/row.h"

typedef struct CrewJob {
    int64_t first, end; // of the rows' numbers
    bool isolates;      // every row starts from the state that the caller is in now
    void *context;
    // Packs a row, in a worker. It is called once more, in the caller and with a `mishap`, if the worker
    // dies.
    bool (*make)(void *context, int64_t number, const char *mishap, Bytes *packed, Error *error);
    bool (*take)(void *context, const Row *row, Error *error);
    // Called several times a second.
    bool (*tick)(void *context, Error *error);
} CrewJob;

// Uses as many workers as the pool has threads, and shares the memory budget among them. None outlives the
// call. A signal is ERROR_INTERRUPTED.
bool crew_run(const CrewJob *job, Error *error);
