// SIGINT, SIGTERM and a closed standard output interrupt the work. Any other failed write is only an error.
#pragma once

#include <signal.h>

void signals_install(void);

// As a shell reports a process that the signal ended.
static inline int signal_status(int signal_number) {
    return 128 + signal_number;
}
