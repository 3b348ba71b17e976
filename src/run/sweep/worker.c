#include "run/sweep/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "base/memory.h"
#include "base/poll.h"
#include "base/pool.h"
#include "run/progress.h"

enum { SEND_BYTES = 1 << 15 };
#define SEND_SECONDS 0.02

// Elsewhere, a worker whose parent was killed ends when it next writes.
static void end_with_parent(pid_t parent) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) _exit(EXIT_FAILURE);
}

static void send_rows(int pipe, Bytes *rows) {
    // What hooks have printed or written must not be lost: the parent ends a worker once it has all its rows.
    (void)fflush(NULL);
    for (size_t done = 0; done < rows->size;) {
        ssize_t written = write(pipe, rows->data + done, rows->size - done);
        if (written < 0 && errno != EINTR) _exit(EXIT_FAILURE);
        if (written > 0) done += (size_t)written;
    }
    rows->size = 0;
}

// It leaves by _exit, since the files and Lua values that it has inherited are the parent's to close.
static _Noreturn void work(const CrewJob *job, Assignment assignment, int pipe) {
    pool_set_threads(1);
    progress_set_handler(NULL);
    memory_set_limit(assignment.memory_limit);
    Bytes rows = {0};
    Error error;
    double sent = clock_seconds();
    for (int64_t number = assignment.first; number < assignment.end; number++) {
        if (!job->make(job->context, number, NULL, &rows, &error)) _exit(EXIT_FAILURE);
        if (interrupt_signal()) {
            (void)signal(interrupt_signal(), SIG_DFL);
            (void)raise(interrupt_signal());
        }
        double now = clock_seconds();
        if (assignment.sends_each_row || rows.size >= SEND_BYTES || now - sent >= SEND_SECONDS) {
            send_rows(pipe, &rows);
            sent = now;
        }
    }
    send_rows(pipe, &rows);
    _exit(EXIT_SUCCESS);
}

static void drop_handler(int signal_number) {
    if (signal(signal_number, SIG_DFL) == SIG_IGN) (void)signal(signal_number, SIG_IGN);
}

bool worker_start(Worker *worker, const CrewJob *job, Assignment assignment, Error *error) {
    int ends[2];
    if (pipe(ends) != 0) return fail_with_errno(error, "cannot start a worker");
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    (void)fflush(NULL); // or both processes would write what is buffered
    pid_t parent = getpid(), process = fork();
    if (process == 0) {
        end_with_parent(parent);
        drop_handler(SIGINT);
        drop_handler(SIGTERM);
        close(ends[0]);
        work(job, assignment, ends[1]);
    }
    if (process < 0) fail_with_errno(error, "cannot start a worker");
    close(ends[1]);
    if (process < 0) close(ends[0]);
    if (process > 0) *worker = (Worker){process, ends[0]};
    return process > 0;
}

int worker_finish(Worker *worker) {
    int status = 0;
    kill(worker->process, SIGKILL);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR) continue;
    close(worker->pipe);
    *worker = (Worker){0};
    return status;
}
