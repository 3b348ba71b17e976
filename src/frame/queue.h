// A ring of slots that carries jobs through two stages: preparing, which any number of threads do at once,
// and delivering, which is done one job at a time and in order. The thread that submits does a share of both
// whenever it would otherwise wait, so the queue also works with no threads of its own.
//
// After a job fails, those before it are still delivered and those after it never are.
#pragma once

#include "base/error.h"

enum { QUEUE_MAX_SLOTS = 60 };

typedef struct QueueStages {
    // `worker` is 0 for the submitting thread, and from 1 for the queue's own.
    bool (*prepare)(void *context, int slot, int worker, Error *error);
    bool (*deliver)(void *context, int slot, Error *error);
    void *context;
} QueueStages;

typedef struct Queue Queue;

// It starts up to `threads` threads, fewer than it has slots, as there comes to be work for them.
Queue *queue_create(int slots, int threads, const QueueStages *stages, Error *error);
// Jobs that are not yet delivered may never be. NULL is allowed.
void queue_destroy(Queue *queue);

// Each of these fails with the first failed job's error.
// Waits for the next slot, which is then the caller's to fill. Slots come round in order.
bool queue_reserve(Queue *queue, int *slot, Error *error);
bool queue_submit(Queue *queue, Error *error);
// Waits until all that was submitted is delivered.
bool queue_drain(Queue *queue, Error *error);
