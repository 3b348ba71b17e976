// How long work learns that it should stop.
#pragma once

#include "base/error.h"

// Records a signal for the whole process; 0 clears it. Safe in a signal handler.
void interrupt_set(int signal_number);
int interrupt_signal(void);
// Fails with ERROR_INTERRUPTED if a signal has come.
bool interrupt_check(Error *error);

// Asked every few milliseconds of work, on the thread that started the work.
typedef struct Poll {
    bool (*should_stop)(void *context);
    void *context;
} Poll;

// True after an interrupt, or when `poll`, which may be NULL, says so.
bool poll_should_stop(const Poll *poll);

// Seconds on a clock that never goes back.
double clock_seconds(void);
