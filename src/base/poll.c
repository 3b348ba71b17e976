#include "base/poll.h"

#include <stdatomic.h>
#include <time.h>

static atomic_int pending_signal;

void interrupt_set(int signal_number) {
    pending_signal = signal_number;
}

int interrupt_signal(void) {
    return pending_signal;
}

bool interrupt_check(Error *error) {
    return !interrupt_signal() || fail_as(error, ERROR_INTERRUPTED, "interrupted");
}

bool poll_should_stop(const Poll *poll) {
    return pending_signal || (poll && poll->should_stop(poll->context));
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
