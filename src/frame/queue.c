#include "frame/queue.h"

#include <stdint.h>

#include "base/memory.h"
#include "base/pool.h"

typedef struct Worker {
    Queue *queue;
    pthread_t thread;
} Worker;

struct Queue {
    QueueStages stages;
    int slots, wanted_threads, threads;
    Worker workers[QUEUE_MAX_SLOTS];

    pthread_mutex_t lock; // of all below
    pthread_cond_t has_work, has_progress;
    int64_t delivered, claimed, submitted; // counts of jobs, each at most the next
    bool is_prepared[QUEUE_MAX_SLOTS];
    bool is_delivering, is_closing;
    int64_t failed; // the first job that did, or INT64_MAX
    Error error;
};

// The functions from here to `serve` are called with the lock held.

static int slot_of(const Queue *queue, int64_t job) {
    return (int)(job % queue->slots);
}

static void run_stage(Queue *queue, int64_t job, bool is_delivery, int worker) {
    if (job >= queue->failed) return;
    const QueueStages *stages = &queue->stages;
    int slot = slot_of(queue, job);
    Error error;
    pthread_mutex_unlock(&queue->lock);
    bool done = is_delivery ? stages->deliver(stages->context, slot, &error)
                            : stages->prepare(stages->context, slot, worker, &error);
    pthread_mutex_lock(&queue->lock);
    if (done || job >= queue->failed) return;
    queue->failed = job;
    queue->error = error;
}

static bool can_deliver(const Queue *queue) {
    return !queue->is_delivering && queue->is_prepared[slot_of(queue, queue->delivered)];
}

// False if there is nothing to do.
static bool work_once(Queue *queue, int worker) {
    if (can_deliver(queue)) {
        queue->is_delivering = true;
        run_stage(queue, queue->delivered, true, worker);
        queue->is_prepared[slot_of(queue, queue->delivered++)] = false;
        queue->is_delivering = false;
    } else if (queue->claimed < queue->submitted) {
        int64_t job = queue->claimed++;
        run_stage(queue, job, false, worker);
        queue->is_prepared[slot_of(queue, job)] = true;
    } else {
        return false;
    }
    pthread_cond_signal(&queue->has_progress);
    return true;
}

// A failure is reported only once nothing is in progress, so that it is the first and the caller may clean
// up.
static bool work_until_fewer_than(Queue *queue, int jobs, Error *error) {
    while (queue->submitted - queue->delivered >= (queue->failed == INT64_MAX ? jobs : 1))
        if (!work_once(queue, 0)) pthread_cond_wait(&queue->has_progress, &queue->lock);
    if (can_deliver(queue)) pthread_cond_signal(&queue->has_work);
    if (queue->failed != INT64_MAX) *error = queue->error;
    return queue->failed == INT64_MAX;
}

static void *serve(void *argument) {
    Worker *worker = argument;
    Queue *queue = worker->queue;
    pthread_mutex_lock(&queue->lock);
    while (!queue->is_closing)
        if (!work_once(queue, (int)(worker - queue->workers) + 1))
            pthread_cond_wait(&queue->has_work, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

Queue *queue_create(int slots, int threads, const QueueStages *stages, Error *error) {
    Queue *queue = memory_new(1, sizeof *queue, error);
    if (!queue) return NULL;
    queue->stages = *stages;
    queue->slots = slots;
    queue->wanted_threads = threads < slots ? threads : slots - 1;
    queue->failed = INT64_MAX;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->has_work, NULL);
    pthread_cond_init(&queue->has_progress, NULL);
    return queue;
}

void queue_destroy(Queue *queue) {
    if (!queue) return;
    pthread_mutex_lock(&queue->lock);
    queue->is_closing = true;
    pthread_cond_broadcast(&queue->has_work);
    pthread_mutex_unlock(&queue->lock);
    for (int index = 0; index < queue->threads; index++) pthread_join(queue->workers[index].thread, NULL);
    pthread_cond_destroy(&queue->has_work);
    pthread_cond_destroy(&queue->has_progress);
    pthread_mutex_destroy(&queue->lock);
    memory_free(queue);
}

static bool wait_for_fewer_than(Queue *queue, int jobs, Error *error) {
    pthread_mutex_lock(&queue->lock);
    bool is_sound = work_until_fewer_than(queue, jobs, error);
    pthread_mutex_unlock(&queue->lock);
    return is_sound;
}

bool queue_reserve(Queue *queue, int *slot, Error *error) {
    *slot = slot_of(queue, queue->submitted);
    return wait_for_fewer_than(queue, queue->slots, error);
}

bool queue_drain(Queue *queue, Error *error) {
    return wait_for_fewer_than(queue, 1, error);
}

// A thread that cannot start costs only speed.
static void start_worker(Queue *queue) {
    Worker *worker = &queue->workers[queue->threads];
    worker->queue = queue;
    if (thread_start(&worker->thread, serve, worker))
        queue->threads++;
    else
        queue->wanted_threads = queue->threads;
}

bool queue_submit(Queue *queue, Error *error) {
    pthread_mutex_lock(&queue->lock);
    int64_t jobs = ++queue->submitted - queue->delivered;
    pthread_mutex_unlock(&queue->lock);
    if (queue->threads < queue->wanted_threads && queue->threads < jobs) start_worker(queue);
    if (!queue->threads) return queue_drain(queue, error);
    pthread_cond_signal(&queue->has_work);
    return true;
}
