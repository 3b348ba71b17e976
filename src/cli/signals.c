// Every other thread blocks signals, so these handlers run on the main one.
#include "cli/signals.h"

#include <errno.h>
#include <poll.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/poll.h"
#include "script/signal.h"

enum { PATIENCE_MICROSECONDS = 700000 };

// Tools such as `timeout` send one signal twice, so a second one counts only after a while.
static volatile sig_atomic_t is_overdue;

static void on_alarm(int signal_number) {
    (void)signal_number;
    if (!script_is_winding_up()) _exit(signal_status(interrupt_signal()));
    is_overdue = true;
}

// A handler, unlike SIG_IGN, is not passed on to other programs.
static void handle(int signal_number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(signal_number, &action, NULL);
}

static void on_interrupt(int signal_number) {
    if (is_overdue && signal_number != SIGPIPE) _exit(signal_status(signal_number));
    if (interrupt_signal()) return;
    int saved_errno = errno;
    interrupt_set(signal_number);
    script_notice_interrupt();
    handle(SIGALRM, on_alarm);
    struct timeval patience = {.tv_usec = PATIENCE_MICROSECONDS};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_interval = patience, .it_value = patience}, NULL);
    errno = saved_errno;
}

// Lua's `print` ignores errors, and would go on for ever. The pipe may also be another, such as ffmpeg's.
static void on_closed_pipe(int signal_number) {
    int saved_errno = errno;
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP))) on_interrupt(signal_number);
    errno = saved_errno;
}

// The write fails with EFBIG, and is reported like any other.
static void on_file_size_limit(int signal_number) {
    (void)signal_number;
}

void signals_install(void) {
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    handle(SIGPIPE, on_closed_pipe);
    handle(SIGXFSZ, on_file_size_limit);
}
