#include "run/sweep/crew.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/poll.h"
#include "base/pool.h"
#include "run/sweep/worker.h"

// Workers may run ahead of a slow row only so far, which keeps memory flat.
enum { MOST_BATCHES = 4 * POOL_MAX_THREADS, MOST_BATCH_ROWS = 1024, WAITING_BYTES_PER_WORKER = 1 << 20 };
enum { READ_BYTES = 1 << 16, TICK_MILLISECONDS = 100 };
// Long enough to make a fork's cost small.
#define BATCH_SECONDS 0.08

typedef struct Batch {
    int64_t first, next, end; // `next` is the first row that has not come in whole
    Worker worker;
    double start_time;
    bool is_suspect;   // a worker has died on it
    Bytes rows;        // that have come in and not been taken
    size_t whole_size; // of the whole ones
} Batch;

typedef struct Crew {
    const CrewJob *job;
    Batch *batches; // a ring, in the order of their rows
    size_t oldest, count;
    int size, busy;
    int64_t unassigned, batch_rows;
    size_t worker_memory;
} Crew;

static Batch *batch_at(const Crew *crew, size_t index) {
    return &crew->batches[(crew->oldest + index) % MOST_BATCHES];
}

static bool start_worker(Crew *crew, Batch *batch, Error *error) {
    Assignment assignment = {batch->next, batch->end, memory_in_use() + crew->worker_memory,
                             batch->is_suspect};
    if (!worker_start(&batch->worker, crew->job, assignment, error)) return false;
    crew->busy++;
    return true;
}

static bool has_room(const Crew *crew) {
    size_t waiting = 0;
    for (size_t i = 0; i < crew->count; i++) waiting += batch_at(crew, i)->rows.size;
    return crew->count < MOST_BATCHES && waiting < (size_t)crew->size * WAITING_BYTES_PER_WORKER;
}

static bool assign_batches(Crew *crew, Error *error) {
    while (crew->busy < crew->size && crew->unassigned < crew->job->end && has_room(crew)) {
        int64_t first = crew->unassigned, fair_share = ceil_div(crew->job->end - first, crew->size);
        crew->unassigned += min64(crew->batch_rows, fair_share);
        Batch *batch = batch_at(crew, crew->count++);
        *batch = (Batch){first, first, crew->unassigned, .start_time = clock_seconds()};
        if (!start_worker(crew, batch, error)) return false;
    }
    return true;
}

static void note_whole_rows(Batch *batch) {
    Row row;
    const char *data = batch->rows.data;
    for (size_t size;
         (size = row_unpack(data + batch->whole_size, batch->rows.size - batch->whole_size, &row));) {
        batch->whole_size += size;
        batch->next++;
    }
}

static void fit_batches(Crew *crew, const Batch *done) {
    if (crew->job->isolates) return;
    int64_t rows = done->end - done->first;
    double seconds = clock_seconds() - done->start_time;
    int64_t fitting =
        seconds * 4 < BATCH_SECONDS ? rows * 4 : (int64_t)((double)rows * BATCH_SECONDS / seconds);
    crew->batch_rows = max64(1, min64(fitting, MOST_BATCH_ROWS));
}

// Unless the row at fault is known, the rest of the batch is made again by a worker that will show it.
static bool recover(Crew *crew, Batch *batch, int status, Error *error) {
    int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal_number == SIGINT || signal_number == SIGTERM)
        return fail_as(error, interrupt_signal() ? ERROR_INTERRUPTED : ERROR_FAILED,
                       "the sweep was interrupted");
    if (signal_number == SIGPIPE)
        return fail_as(error, ERROR_CLOSED_PIPE, "the reader of a hook's output left");
    batch->rows.size = batch->whole_size;
    if (batch->is_suspect || batch->next + 1 == batch->end) {
        char mishap[80];
        snprintf(mishap, sizeof mishap, "the run's process ended with %s %d",
                 signal_number ? "signal" : "status", signal_number ? signal_number : WEXITSTATUS(status));
        if (!crew->job->make(crew->job->context, batch->next, mishap, &batch->rows, error)) return false;
        note_whole_rows(batch);
    }
    batch->is_suspect = true;
    return batch->next == batch->end || start_worker(crew, batch, error);
}

static bool receive(Crew *crew, Batch *batch, Error *error) {
    Bytes *rows = &batch->rows;
    if (!bytes_reserve(rows, READ_BYTES, error)) return false;
    ssize_t size = read(batch->worker.pipe, rows->data + rows->size, READ_BYTES);
    if (size < 0) return errno == EINTR || fail_with_errno(error, "cannot hear from a worker");
    rows->size += (size_t)size;
    note_whole_rows(batch);
    if (size > 0 && batch->next < batch->end) return true;

    int status = worker_finish(&batch->worker);
    crew->busy--;
    if (batch->next < batch->end) return recover(crew, batch, status, error);
    fit_batches(crew, batch);
    // A batch may wait long for its turn, and should not hold the room that reading needed.
    void *fitted = memory_resize(rows->data, rows->size + 1, 1, error);
    if (fitted) *rows = (Bytes){.data = fitted, .size = rows->size, .capacity = rows->size + 1};
    return fitted != NULL;
}

static bool listen_to_workers(Crew *crew, Error *error) {
    struct pollfd pipes[POOL_MAX_THREADS];
    Batch *batches[POOL_MAX_THREADS];
    nfds_t count = 0;
    for (size_t i = 0; i < crew->count; i++) {
        if (!batch_at(crew, i)->worker.process) continue;
        batches[count] = batch_at(crew, i);
        pipes[count] = (struct pollfd){.fd = batches[count]->worker.pipe, .events = POLLIN};
        count++;
    }
    if (poll(pipes, count, TICK_MILLISECONDS) < 0 && errno != EINTR)
        return fail_with_errno(error, "cannot hear from the workers");
    if (interrupt_signal()) return fail_as(error, ERROR_INTERRUPTED, "interrupted");
    for (nfds_t i = 0; i < count; i++)
        if (pipes[i].revents && !receive(crew, batches[i], error)) return false;
    return true;
}

static bool hand_over(Crew *crew, Error *error) {
    while (crew->count > 0) {
        Batch *batch = batch_at(crew, 0);
        char *data = batch->rows.data;
        for (size_t taken = 0; taken < batch->whole_size;) {
            Row row;
            taken += row_unpack(data + taken, batch->whole_size - taken, &row);
            if (!crew->job->take(crew->job->context, &row, error)) return false;
        }
        batch->rows.size -= batch->whole_size;
        if (batch->rows.size > 0) memmove(data, data + batch->whole_size, batch->rows.size);
        batch->whole_size = 0;
        if (batch->next < batch->end) break;
        memory_free(data);
        crew->oldest++;
        crew->count--;
    }
    return true;
}

bool crew_run(const CrewJob *job, Error *error) {
    Crew crew = {.job = job, .unassigned = job->first, .batch_rows = 1};
    crew.size = (int)max64(1, min64(pool_threads(), job->end - job->first));
    crew.batches = memory_new(MOST_BATCHES, sizeof(Batch), error);
    if (!crew.batches) return false;
    crew.worker_memory = (memory_limit() - memory_in_use()) / (size_t)crew.size;

    bool ok = assign_batches(&crew, error);
    // Idle workers are replaced first, so that they need not wait for the rows to be written.
    while (ok && crew.count > 0)
        ok = listen_to_workers(&crew, error) && assign_batches(&crew, error) && hand_over(&crew, error) &&
             assign_batches(&crew, error) && job->tick(job->context, error);
    for (size_t i = 0; i < crew.count; i++) {
        Batch *batch = batch_at(&crew, i);
        if (batch->worker.process) worker_finish(&batch->worker);
        memory_free(batch->rows.data);
    }
    memory_free(crew.batches);
    return ok;
}
