// The frame queue: order, failures and any number of threads.
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/number.h"
#include "base/random.h"
#include "frame/queue.h"

#include <cmocka.h>

enum { JOBS = 2000, NEVER = -1 };

typedef struct Jobs {
    int64_t numbers[QUEUE_MAX_SLOTS], squares[QUEUE_MAX_SLOTS];
    int64_t bad_to_prepare, bad_to_deliver;
    int64_t delivered;
    bool is_wrong;
} Jobs;

static bool prepare(void *context, int slot, int worker, Error *error) {
    (void)worker;
    Jobs *jobs = context;
    int64_t number = jobs->numbers[slot];
    if (random_mix((uint64_t)number) % 16 == 0) sched_yield(); // so that jobs overtake each other
    jobs->squares[slot] = number * number;
    return jobs->bad_to_prepare == NEVER || number < jobs->bad_to_prepare ||
           fail_as(error, ERROR_FAILED, "prepare %d", (int)number);
}

static bool deliver(void *context, int slot, Error *error) {
    Jobs *jobs = context;
    if (jobs->numbers[slot] == jobs->bad_to_deliver) return fail_as(error, ERROR_FAILED, "deliver");
    jobs->is_wrong |= jobs->squares[slot] != jobs->delivered * jobs->delivered;
    jobs->delivered++;
    return true;
}

static bool run_jobs(Jobs *jobs, int slots, int threads, Error *error) {
    Queue *queue = queue_create(slots, threads, &(QueueStages){prepare, deliver, jobs}, error);
    assert_non_null(queue);
    bool is_sound = true;
    for (int64_t number = 0; number < JOBS && is_sound; number++) {
        int slot;
        is_sound = queue_reserve(queue, &slot, error);
        if (is_sound) jobs->numbers[slot] = number;
        is_sound = is_sound && queue_submit(queue, error);
    }
    is_sound = is_sound && queue_drain(queue, error);
    queue_destroy(queue);
    assert_false(jobs->is_wrong);
    return is_sound;
}

static const struct {
    int slots, threads;
} SHAPES[] = {{1, 0}, {1, 3}, {2, 1}, {6, 0}, {6, 1}, {12, 5}, {QUEUE_MAX_SLOTS, 200}};

static void delivers_every_job_in_order(void **state) {
    (void)state;
    for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
        Jobs jobs = {.bad_to_prepare = NEVER, .bad_to_deliver = NEVER};
        Error error;
        assert_true(run_jobs(&jobs, SHAPES[shape].slots, SHAPES[shape].threads, &error));
        assert_int_equal(jobs.delivered, JOBS);
    }
}

static void reports_the_first_failure_and_delivers_all_before_it(void **state) {
    (void)state;
    for (size_t shape = 0; shape < COUNT_OF(SHAPES); shape++) {
        Error error;
        Jobs jobs = {.bad_to_prepare = 100, .bad_to_deliver = NEVER};
        assert_false(run_jobs(&jobs, SHAPES[shape].slots, SHAPES[shape].threads, &error));
        assert_string_equal(error.message, "prepare 100");
        assert_int_equal(jobs.delivered, 100);

        jobs = (Jobs){.bad_to_prepare = 100, .bad_to_deliver = 99};
        assert_false(run_jobs(&jobs, SHAPES[shape].slots, SHAPES[shape].threads, &error));
        assert_string_equal(error.message, "deliver");
        assert_int_equal(jobs.delivered, 99);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(delivers_every_job_in_order),
        cmocka_unit_test(reports_the_first_failure_and_delivers_all_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
