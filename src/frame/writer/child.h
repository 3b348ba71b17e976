// Another program, started without a shell and fed through its standard input.
#pragma once

#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/error.h"

// Zeroed, it is not running.
typedef struct Child {
    const char *name;
    pid_t process;
    int input;
    FILE *messages;  // all that it prints
    double deadline; // for waiting on it, once a signal has come
} Child;

// Looks along PATH, as a shell would.
bool child_find(const char *name, char path[PATH_MAX]);

// The arguments start with its name, which must outlive it, and end in NULL.
bool child_start(Child *child, const char *program, const char *const *arguments, Error *error);
// When the program fails, these two say so in its own last words. After a signal they soon stop waiting.
bool child_send(Child *child, const void *bytes, size_t size, Error *error);
bool child_finish(Child *child, Error *error);
// Kills it if it is still running.
void child_release(Child *child);
