// Each part has a slot, which its own worker watches. The caller offers every part but the first, runs
// the first, and then takes back whatever no worker has claimed. So a job never waits for a thread to
// start or wake, and a generation of a few microseconds can still be shared.
#include "base/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "base/machine.h"
#include "base/poll.h"

// How long a worker looks for more work before it sleeps. Waking it costs about as much.
static const double SPIN_SECONDS = 50e-6;
enum { SPINS_PER_CHECK = 256 };

typedef enum SlotState { SLOT_IDLE, SLOT_OFFERED, SLOT_RUNNING } SlotState;

typedef struct Slot {
    _Alignas(128) _Atomic SlotState state;
    PoolTask *task;
    void *context;
    _Alignas(128) atomic_bool is_awake;
    bool has_worker;
    pthread_mutex_t lock;
    pthread_cond_t offered;
} Slot;

static Slot slots[POOL_MAX_THREADS];
static atomic_int thread_count;
static atomic_bool is_busy;
// Of the last job that found the workers asleep.
static double last_end, last_duration = 1;

void pool_set_threads(int threads) {
    thread_count = threads < POOL_MAX_THREADS ? threads : POOL_MAX_THREADS;
}

int pool_threads(void) {
    if (thread_count < 1) pool_set_threads(machine_cpus());
    return thread_count;
}

static void run_if_offered(Slot *slot) {
    SlotState expected = SLOT_OFFERED;
    if (slot->state != SLOT_OFFERED || !atomic_compare_exchange_strong(&slot->state, &expected, SLOT_RUNNING))
        return;
    slot->task(slot->context, (int)(slot - slots));
    atomic_store_explicit(&slot->state, SLOT_IDLE, memory_order_release);
}

static bool spin_until(const Slot *slot, SlotState wanted) {
    double deadline = 0;
    for (;;) {
        for (int spin = 0; spin < SPINS_PER_CHECK; spin++)
            if (atomic_load_explicit(&slot->state, memory_order_acquire) == wanted) return true;
        double now = clock_seconds();
        if (deadline == 0) deadline = now + SPIN_SECONDS;
        if (now > deadline) return false;
    }
}

static void *work(void *argument) {
    Slot *slot = argument;
    for (;;) {
        while (spin_until(slot, SLOT_OFFERED)) run_if_offered(slot);
        pthread_mutex_lock(&slot->lock);
        slot->is_awake = false;
        while (!slot->is_awake) pthread_cond_wait(&slot->offered, &slot->lock);
        pthread_mutex_unlock(&slot->lock);
    }
    return NULL;
}

static void forget_workers(void) {
    for (Slot *slot = slots + 1; slot < slots + POOL_MAX_THREADS && slot->has_worker; slot++)
        memset(slot, 0, sizeof *slot);
}

static void watch_for_forks(void) {
    pthread_atfork(NULL, NULL, forget_workers);
}

static bool start_worker(Slot *slot) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_for_forks);
    pthread_mutex_init(&slot->lock, NULL);
    pthread_cond_init(&slot->offered, NULL);
    slot->is_awake = true;
    pthread_t thread;
    slot->has_worker = thread_start(&thread, work, slot);
    if (slot->has_worker) pthread_detach(thread);
    return slot->has_worker;
}

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(thread, NULL, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void wake_workers(int parts) {
    for (Slot *slot = slots + 1; slot < slots + parts; slot++) {
        if (!slot->has_worker && !start_worker(slot)) return;
        if (slot->is_awake) continue;
        pthread_mutex_lock(&slot->lock);
        slot->is_awake = true;
        pthread_mutex_unlock(&slot->lock);
        pthread_cond_signal(&slot->offered);
    }
}

static void share(int parts, PoolTask *task, void *context) {
    for (Slot *slot = slots + 1; slot < slots + parts; slot++) {
        slot->task = task;
        slot->context = context;
        atomic_store_explicit(&slot->state, SLOT_OFFERED, memory_order_release);
    }
    task(context, 0);
    for (Slot *slot = slots + parts - 1; slot > slots; slot--) run_if_offered(slot);
    for (Slot *slot = slots + 1; slot < slots + parts; slot++)
        while (!spin_until(slot, SLOT_IDLE)) sched_yield();
}

static bool all_awake(int workers) {
    for (int part = 1; part < workers; part++)
        if (!slots[part].is_awake) return false;
    return true;
}

void pool_run(int parts, PoolTask *task, void *context) {
    int workers = parts < 2 || parts < pool_threads() ? parts : pool_threads();
    if (workers < 2 || atomic_exchange_explicit(&is_busy, true, memory_order_acquire)) {
        for (int part = 0; part < parts; part++) task(context, part);
        return;
    }
    if (all_awake(workers)) {
        share(parts, task, context);
    } else {
        // Short, rare jobs, such as a generation between two frames, would only take a core from other work.
        double start = clock_seconds();
        if (last_duration > SPIN_SECONDS || start - last_end < SPIN_SECONDS / 2) wake_workers(workers);
        start = clock_seconds();
        share(parts, task, context);
        last_end = clock_seconds();
        last_duration = last_end - start;
    }
    atomic_store_explicit(&is_busy, false, memory_order_release);
}
