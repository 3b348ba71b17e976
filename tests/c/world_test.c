// What a World promises beyond the right next generation: memory, limits, stopping and failure.
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "base/pool.h"
#include "support/worlds.h"

#include <cmocka.h>

static Error error;

static const Grid PLANE = {.width = GRID_ENDLESS, .height = GRID_ENDLESS};
static const Grid TORUS = {.width = 100, .height = 70, .edges = EDGES_TORUS};
static const Grid TUBE = {.width = GRID_ENDLESS, .height = 70, .edges = EDGES_TORUS};
static const Soup SOUP = {.width = 60, .height = 60, .density = 0.4, .seed = 3};

static World *life(Grid grid, EngineChoice engine) {
    World *world = worlds_try("B3/S23", grid, engine, &error);
    assert_non_null(world);
    return world;
}

// It flies down and to the right.
static void add_glider(World *world, int64_t x, int64_t y) {
    static const int CELLS[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    for (int cell = 0; cell < 5; cell++)
        assert_true(world_set(world, x + CELLS[cell][0], y + CELLS[cell][1], 1, &error));
}

static Census census_of(World *world) {
    Census census;
    assert_true(world_census(world, &census, &error));
    return census;
}

static void tiles_follow_the_live_cells(void **unused) {
    (void)unused;
    World *world = life(PLANE, ENGINE_DIRECT);
    add_glider(world, 0, 0);
    add_glider(world, 1000000000000, 0);
    assert_true(world_advance(world, 100000, NULL, &error));
    assert_true(rect_equal(census_of(world).bounds, (Rect){25000, 25000, 1000000000003, 3}));
    assert_in_range(memory_in_use(), 1, 64 << 10);
    world_destroy(world);
    assert_int_equal(memory_in_use(), 0);
}

static void a_bounded_grid_has_no_second_board(void **unused) {
    (void)unused;
    World *world = life((Grid){.width = 8192, .height = 8192, .edges = EDGES_TORUS}, ENGINE_DIRECT);
    assert_in_range(memory_in_use(), 8192 * 1024, 8192 * 1024 * 11 / 10);
    world_destroy(world);
}

static void a_long_run_ends_wherever_it_is_made(void **unused) {
    (void)unused;
    World *plane = life(PLANE, ENGINE_AUTO), *torus = life(TORUS, ENGINE_AUTO),
          *asleep = life(PLANE, ENGINE_DIRECT);
    add_glider(plane, 0, 0);
    add_glider(torus, 0, 0);
    for (int x = 0; x < 3; x++) assert_true(world_set(asleep, x, 0, 1, &error));
    assert_true(world_advance(plane, 1000000000000, NULL, &error));
    assert_true(world_advance(torus, 1000000000000 + 4 * 9, NULL, &error));
    assert_true(world_advance(asleep, 1000000000001, NULL, &error));
    assert_true(rect_equal(census_of(plane).bounds, (Rect){250000000000, 250000000000, 3, 3}));
    assert_true(rect_equal(census_of(torus).bounds, (Rect){9, 250000000009 % 70, 3, 3}));
    assert_true(rect_equal(census_of(asleep).bounds, (Rect){1, -1, 1, 3}));
    world_destroy(plane);
    world_destroy(torus);
    world_destroy(asleep);
}

static void nothing_wraps(void **unused) {
    (void)unused;
    for (EngineChoice engine = ENGINE_AUTO; engine <= ENGINE_HASHLIFE; engine++) {
        World *world = life(PLANE, engine);
        assert_false(world_set(world, INT64_MAX, 0, 1, &error));
        add_glider(world, COORDINATE_LIMIT - 100, 0);
        assert_false(world_advance(world, 1000, NULL, &error));
        assert_non_null(strstr(error.message, "out of range"));
        assert_true(census_of(world).population == 5 && world_erase(world, RECT_EVERYTHING, &error));
        assert_true(world_advance(world, INT64_MAX - world_generation(world), NULL, &error));
        assert_false(world_advance(world, 1, NULL, &error));
        world_destroy(world);
    }
}

static void cells_that_do_not_belong_change_nothing(void **unused) {
    (void)unused;
    World *world = life(TORUS, ENGINE_AUTO);
    assert_false(world_set(world, 100, 0, 1, &error));
    assert_string_equal(error.message, "the cell (100, 0) is outside the 100 x 70 grid");
    assert_false(world_set(world, 0, 0, 2, &error));
    assert_false(world_put_soup(world, &SOUP, 0, 11, &error));
    assert_string_equal(error.message, "a 60 x 60 soup at (0, 11) does not fit the 100 x 70 grid");
    assert_true(census_of(world).population == 0 && world_edit_count(world) == 0);
    world_destroy(world);
}

static bool at_once(void *unused) {
    (void)unused;
    return true;
}

static void a_stopped_run_can_go_on(void **unused) {
    (void)unused;
    const Grid grids[] = {PLANE, TORUS, TUBE};
    for (size_t index = 0; index < COUNT_OF(grids); index++) {
        World *stopped = life(grids[index], ENGINE_DIRECT);
        assert_true(world_put_soup(stopped, &SOUP, 0, 0, &error));
        World *unbroken = world_clone(stopped, &error);
        int stops = 0;
        for (; world_generation(stopped) < 3000; stops++)
            assert_true(
                world_advance(stopped, 3000 - world_generation(stopped), &(Poll){at_once, NULL}, &error));
        assert_true(stops > 1 && world_advance(unbroken, 3000, NULL, &error));
        worlds_assert_same(stopped, unbroken);
        world_destroy(stopped);
        world_destroy(unbroken);
    }
}

static void changing_engines_changes_no_cell(void **unused) {
    (void)unused;
    World *piloted = life(PLANE, ENGINE_AUTO), *direct = life(PLANE, ENGINE_DIRECT);
    for (int64_t step = 1; step < 200000; step *= 3) {
        uint64_t fingerprints[2];
        for (int which = 0; which < 2; which++) {
            World *world = which ? piloted : direct;
            assert_true(world_put_soup(world, &SOUP, step % 100, 0, &error) &&
                        world_advance(world, step, NULL, &error));
            assert_true(world_fingerprint(world, &fingerprints[which], &error));
        }
        assert_int_equal(fingerprints[0], fingerprints[1]);
        worlds_assert_same(piloted, direct);
    }
    world_destroy(piloted);
    world_destroy(direct);
}

// After each failure the world must hold a whole generation, and so reach the same end.
static void fail_each_allocation(const char *rule, Grid grid) {
    World *expected = worlds_try(rule, grid, ENGINE_DIRECT, &error);
    assert_true(expected && world_put_soup(expected, &SOUP, 5, 5, &error) &&
                world_advance(expected, 21, NULL, &error));
    size_t held = memory_in_use();
    for (long successes = 0, has_failed = true; has_failed; successes++) {
        memory_inject_failure(successes);
        World *world = worlds_try(rule, grid, ENGINE_DIRECT, &error);
        bool is_filled = world && world_put_soup(world, &SOUP, 5, 5, &error);
        if (!is_filled || !world_advance(world, 21, NULL, &error)) assert_int_equal(error.kind, ERROR_MEMORY);
        has_failed = !memory_failure_is_pending();
        memory_inject_failure(-1);
        if (is_filled) {
            assert_true(world_advance(world, 21 - world_generation(world), NULL, &error));
            worlds_assert_same(world, expected);
        }
        world_destroy(world);
        assert_int_equal(memory_in_use(), held);
    }
    world_destroy(expected);
}

static void any_allocation_may_fail(void **unused) {
    (void)unused;
    const char *const rules[] = {"B3/S23", "345/2/4", "R4,C0,M1,S24..38,B22..31,NM"};
    const Grid grids[] = {PLANE, TORUS, TUBE, {.width = 70, .height = 70, .edges = EDGES_SPHERE}};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
        for (size_t grid = 0; grid < COUNT_OF(grids); grid++) fail_each_allocation(rules[rule], grids[grid]);
}

int main(void) {
    pool_set_threads(2);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_follow_the_live_cells),
        cmocka_unit_test(a_bounded_grid_has_no_second_board),
        cmocka_unit_test(a_long_run_ends_wherever_it_is_made),
        cmocka_unit_test(nothing_wraps),
        cmocka_unit_test(cells_that_do_not_belong_change_nothing),
        cmocka_unit_test(a_stopped_run_can_go_on),
        cmocka_unit_test(changing_engines_changes_no_cell),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
