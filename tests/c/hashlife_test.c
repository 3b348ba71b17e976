// HashLife against the tiles, which exactness_test holds to the plain stepper, when it is short of memory or
// time.
#include <setjmp.h>
#include <stdarg.h>

#include "base/memory.h"
#include "base/random.h"
#include "support/worlds.h"

#include <cmocka.h>

static Error error;

static const char *const RULES[] = {"B3/S23",        "B36/S125",    "B2-a/S12",
                                    "B013468/S0123", "LifeHistory", "B3/S23/3"};

// NULL on failure.
static World *try_soup(const char *rule, EngineChoice engine, uint64_t seed) {
    World *world = worlds_try(rule, GRID_PLANE, engine, &error);
    Soup soup = {.width = 140, .height = 100, .density = 0.4, .seed = seed};
    if (world && world_put_soup(world, &soup, (int64_t)(seed % 99) - 80, -20, &error)) return world;
    world_destroy(world);
    return NULL;
}

static void expect_as_tiles(World *world, const char *rule, uint64_t seed) {
    World *direct = try_soup(rule, ENGINE_DIRECT, seed);
    assert_true(direct && world_advance(direct, world_generation(world), NULL, &error));
    worlds_assert_same(world, direct);
    world_destroy(direct);
    world_destroy(world);
}

// Gives the memory that the world holds at the end.
static size_t run_in_random_steps(const char *rule, uint64_t seed, size_t room) {
    size_t limit = memory_limit(), held = memory_in_use();
    World *world = try_soup(rule, ENGINE_HASHLIFE, seed);
    assert_non_null(world);
    memory_set_limit(held + room);
    for (uint64_t step = 0; step < 4; step++)
        if (!world_advance(world, 1 + (int64_t)(random_at(seed, step) % 1000), NULL, &error))
            fail_msg("%s in %zu bytes: %s", rule, room, error.message);
    size_t used = memory_in_use() - held;
    memory_set_limit(limit);
    expect_as_tiles(world, rule, seed);
    return used;
}

static void steps_of_any_length_agree_in_any_memory(void **unused) {
    (void)unused;
    enum { TINY = 400 << 10, AMPLE = 1 << 28 };
    int squeezed = 0;
    for (uint64_t seed = 0; seed < 2 * COUNT_OF(RULES); seed++) {
        squeezed += run_in_random_steps(RULES[seed % COUNT_OF(RULES)], seed, AMPLE) > TINY;
        run_in_random_steps(RULES[seed % COUNT_OF(RULES)], seed, TINY);
    }
    assert_true(squeezed >= 4);
}

static void too_little_memory_leaves_a_whole_generation(void **unused) {
    (void)unused;
    size_t limit = memory_limit();
    World *world = try_soup("B2/S", ENGINE_HASHLIFE, 1);
    memory_set_limit(memory_in_use() + (100 << 10));
    assert_false(world_advance(world, 100000, NULL, &error));
    memory_set_limit(limit);
    assert_true(error.kind == ERROR_MEMORY && world_generation(world) > 0);
    expect_as_tiles(world, "B2/S", 1);
}

static bool at_once(void *polls) {
    return ++*(int *)polls;
}

static void a_step_that_is_stopped_goes_on_from_what_it_has_learnt(void **unused) {
    (void)unused;
    World *world = try_soup("B2/S", ENGINE_HASHLIFE, 2);
    int polls = 0;
    while (world_generation(world) < 499)
        assert_true(world_advance(world, 499 - world_generation(world), &(Poll){at_once, &polls}, &error));
    assert_true(polls > 2);
    expect_as_tiles(world, "B2/S", 2);
}

// Under this rule a cell becomes a full square, 2n + 1 a side.
static void populations_are_exact_past_64_bits(void **unused) {
    (void)unused;
    const int64_t generations = ((int64_t)1 << 40) + 12345;
    for (EngineChoice engine = ENGINE_AUTO; engine <= ENGINE_HASHLIFE; engine += ENGINE_HASHLIFE) {
        World *world = worlds_try("B12345678/S012345678", GRID_PLANE, engine, &error);
        Census census = {0};
        assert_true(world && world_set(world, 0, 0, 1, &error) &&
                    world_advance(world, generations, NULL, &error) && world_census(world, &census, &error));
        Population side = 2 * (Population)generations + 1;
        assert_true(census.population == side * side && census.bounds.x == -generations);
        world_destroy(world);
    }
}

// HashLife may recover by itself, or report the failure and go on when asked again.
static void any_allocation_may_fail(void **unused) {
    (void)unused;
    size_t held = memory_in_use();
    for (size_t rule = 0; rule < COUNT_OF(RULES); rule += 4) {
        for (long successes = 0, has_failed = true; has_failed; successes++) {
            memory_inject_failure(successes);
            World *world = try_soup(RULES[rule], ENGINE_HASHLIFE, 3);
            Census census;
            if (!world || !world_advance(world, 100, NULL, &error) || !world_census(world, &census, &error))
                assert_int_equal(error.kind, ERROR_MEMORY);
            has_failed = !memory_failure_is_pending();
            memory_inject_failure(-1);
            assert_true(!world || world_advance(world, 100 - world_generation(world), NULL, &error));
            if (world) expect_as_tiles(world, RULES[rule], 3);
            assert_int_equal(memory_in_use(), held);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_of_any_length_agree_in_any_memory),
        cmocka_unit_test(too_little_memory_leaves_a_whole_generation),
        cmocka_unit_test(a_step_that_is_stopped_goes_on_from_what_it_has_learnt),
        cmocka_unit_test(populations_are_exact_past_64_bits),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
