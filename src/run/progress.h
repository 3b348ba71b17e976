// How long work tells how far it has got. Reports are dropped until the host sets a handler.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Progress {
    const char *activity; // such as "running"
    const char *unit;     // such as "generations"
    int64_t done;
    int64_t total; // 0 if unknown
} Progress;

// It is given NULL when the work is over.
typedef void ProgressHandler(const Progress *progress);
void progress_set_handler(ProgressHandler *handler);
bool progress_is_shown(void);

// Report as often as is handy, from one thread at a time: the handler keeps its own pace.
void progress_report(const Progress *progress);
void progress_end(void);
