// One lasting pool of threads for the process, started on first use and again after a fork.
#pragma once

#include <pthread.h>
#include <stdbool.h>

enum { POOL_MAX_THREADS = 256 };

// Threads to use, the caller included. 0 means the CPUs that this process may use, which is the default.
void pool_set_threads(int threads);
int pool_threads(void);

// Runs task(context, part) for each part below `parts` (at most POOL_MAX_THREADS), and waits for all.
// Parts must not wait for each other: when the pool is busy or slow to wake, the caller runs them itself.
// A part tends to get the same thread every time, which keeps its data in that thread's cache.
typedef void PoolTask(void *context, int part);
void pool_run(int parts, PoolTask *task, void *context);

// Starts a thread with all signals blocked, so that they keep going to the main thread.
bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
