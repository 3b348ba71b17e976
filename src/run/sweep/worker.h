// A forked process that makes a batch of rows and writes them to a pipe.
#pragma once

#include <sys/types.h>

#include "run/sweep/crew.h"

typedef struct Worker {
    pid_t process; // 0 when there is none
    int pipe;
} Worker;

typedef struct Assignment {
    int64_t first, end;
    size_t memory_limit;
    bool sends_each_row; // so that, if it dies, the row at fault is known
} Assignment;

bool worker_start(Worker *worker, const CrewJob *job, Assignment assignment, Error *error);
// Ends the worker if it has not ended, and gives its status as waitpid does.
int worker_finish(Worker *worker);
