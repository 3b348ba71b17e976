// The step loop and its cycle detector, against a search that keeps every generation whole.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "rule/parse.h"
#include "run/extent.h"
#include "run/logbook/logbook.h"

#include <cmocka.h>

enum { MOST_GENERATIONS = 3000, SIDE = 8 };

static Error error;

static World *make_soup(const char *rule_text, uint64_t seed) {
    GridSuffix suffix;
    Rule *rule = rule_parse(rule_text, NULL, &suffix, &error);
    World *world = rule ? world_create(&(WorldSpec){rule, .grid = suffix.grid}, 0, &error) : NULL;
    rule_release(rule);
    if (world && world_put_soup(world, &(Soup){5, 5, 0.5, .seed = seed}, 0, 0, &error)) return world;
    world_destroy(world);
    return NULL;
}

// A grid of up to 8 x 8 cells in two states fits one word.
static uint64_t pack_cells(World *world) {
    uint64_t cells = 0;
    for (int i = 0, state; i < SIDE * SIDE; i++) {
        assert_true(world_get(world, i % SIDE, i / SIDE, &state, &error));
        cells |= (uint64_t)state << i;
    }
    return cells;
}

// The period is 0 if the world dies or takes too long.
static Recurrence search_cycle(const char *rule, uint64_t seed) {
    static uint64_t seen[MOST_GENERATIONS];
    World *world = make_soup(rule, seed);
    Recurrence found = {0};
    for (int64_t now = 0; now < MOST_GENERATIONS && !found.period && (seen[now] = pack_cells(world)); now++) {
        for (int64_t before = 0; before < now; before++)
            if (seen[before] == seen[now]) found = (Recurrence){now - before, .since = before};
        assert_true(world_advance(world, 1, NULL, &error));
    }
    world_destroy(world);
    return found;
}

static bool random_step(void *context, World *world, int64_t *generations, Error *unused) {
    (void)context;
    (void)unused;
    *generations = 1 + (int64_t)(random_mix((uint64_t)world_generation(world)) % 9);
    return true;
}

static RunSpec until_cycle(int64_t step) {
    RunSpec spec = {.step = step, .stop = STOP_NEVER, .hooks.step = step ? NULL : random_step};
    spec.stop.cycle = true;
    return spec;
}

static void cycles_are_exact_whatever_the_step(void **state) {
    (void)state;
    static const char *const rules[] = {"B3/S23:T8,6",   "B36/S23:P8,8",     "B2/S:T5,5",
                                        "B013/S2:K6*,5", "B1357/S1357:T7,5", "B1368/S1358:P6,6"};
    static const int64_t steps[] = {1, 2, 6, 35, 0};
    int long_runs = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        const char *rule = rules[seed % COUNT_OF(rules)];
        Recurrence expected = search_cycle(rule, seed);
        long_runs += expected.since + expected.period > 1100;
        for (size_t i = 0; expected.period && i < COUNT_OF(steps); i++) {
            World *world = make_soup(rule, seed);
            RunSpec spec = until_cycle(steps[i]);
            RunResult result;
            assert_true(run_world(world, &spec, &result, &error));
            assert_int_equal(result.reason, REASON_CYCLE);
            assert_memory_equal(&result.recurrence, &expected, sizeof expected);
            if (steps[i] == 1) assert_int_equal(world_generation(world), expected.since + expected.period);
            world_destroy(world);
        }
    }
    assert_true(long_runs > 0); // these are replayed from a clone made on the way
}

static bool add_row(void *context, World *world, Error *failure) {
    logbook_integer(context, "generation", world_generation(world));
    if (world_generation(world) > 6) logbook_text(context, "late", "=,", 2);
    return logbook_end_row(context, failure);
}

static bool run_with_table(const char *rule, const char *path, RunResult *result, Rect *extent) {
    World *world = make_soup(rule, 4);
    Logbook *table = world ? logbook_open(path, 1, &error) : NULL;
    RunSpec spec = until_cycle(3);
    spec.hooks = (RunHooks){table, .record = add_row};
    bool ok = table && run_extent(world, &spec, 1000, extent, &error) &&
              run_world(world, &spec, result, &error) && logbook_commit(table, &error);
    logbook_destroy(table);
    world_destroy(world);
    return ok;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    char folder[] = "/tmp/cellua-XXXXXX", path[sizeof folder + 8];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/a.csv", folder);
    static const char *const rules[] = {"B3/S23:T8,6", "B3/S23"};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        RunResult expected = {0}, result = {0};
        Rect expected_extent = {0}, extent = {0};
        size_t in_use = 0;
        for (long successes = -1;; successes++) {
            FILE *file = fopen(path, "w");
            assert_true(file && fputs("generation\n0\n", file) >= 0 && fclose(file) == 0);
            memory_inject_failure(successes);
            bool ok = run_with_table(rules[i], path, &result, &extent);
            if (successes < 0) {
                assert_true(ok);
                expected = result;
                expected_extent = extent;
                in_use = memory_in_use();
            }
            assert_true(ok ? rect_equal(extent, expected_extent) : error.kind == ERROR_MEMORY);
            if (ok) assert_memory_equal(&result.recurrence, &expected.recurrence, sizeof result.recurrence);
            assert_int_equal(memory_in_use(), in_use);
            if (memory_failure_is_pending()) break;
        }
        memory_inject_failure(-1);
    }
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

static bool interrupt_at_five(void *context, World *world, Error *unused) {
    (void)unused;
    ++*(int *)context;
    if (world_generation(world) == 5) interrupt_set(1);
    return true;
}

static void an_interrupted_run_goes_on_from_its_position(void **state) {
    (void)state;
    World *world = make_soup("B3/S23", 1);
    int records = 0;
    RunSpec spec = {.step = 5, .stop = STOP_NEVER, .hooks = {&records, .record = interrupt_at_five}};
    spec.stop.generations = 18;
    RunResult first, second;
    assert_true(run_world(world, &spec, &first, &error));
    assert_int_equal(first.reason, REASON_INTERRUPTED);
    assert_int_equal(world_generation(world), 5);

    interrupt_set(0);
    assert_true(world_advance(world, 2, NULL, &error)); // as if the signal had come in the middle of the step
    spec.resume = &first.position;
    assert_true(run_world(world, &spec, &second, &error));
    assert_int_equal(second.reason, REASON_GENERATIONS);
    assert_int_equal(world_generation(world), 18);
    assert_int_equal(records, 5); // generations 0, 5, 10, 15 and 18
    world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles_are_exact_whatever_the_step),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(an_interrupted_run_goes_on_from_its_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
