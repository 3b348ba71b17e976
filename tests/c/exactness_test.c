// Worlds against the plain stepper: every family of rules on every kind of grid, however they are run.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include "base/pool.h"
#include "kernel/isa.h"
#include "support/plain_world.h"

#include <cmocka.h>

static const int64_t SIDES[] = {1, 2, 3, 5, 63, 64, 65, 257};

static PlainRule rule;

// CELLUA_TEST_ROUNDS=100 makes a long search of the same tests.
static uint64_t rounds(void) {
    const char *text = getenv("CELLUA_TEST_ROUNDS");
    return text ? strtoull(text, NULL, 10) : 1;
}

typedef struct Trial {
    Grid grid;
    Rect soup; // along a finite side it covers the grid
    int64_t first_generation;
    int64_t steps[3];
    int most_threads;
} Trial;

static PlainBoard start_board(const Trial *trial, uint64_t seed) {
    int64_t margin = rule.range * (trial->steps[0] + trial->steps[1] + trial->steps[2]) + 1;
    Rect soup = trial->soup,
         area = {soup.x - margin, soup.y - margin, soup.width + 2 * margin, soup.height + 2 * margin};
    if (trial->grid.width != GRID_ENDLESS) area.x = soup.x = 0, area.width = soup.width = trial->grid.width;
    if (trial->grid.height != GRID_ENDLESS)
        area.y = soup.y = 0, area.height = soup.height = trial->grid.height;
    PlainBoard board = plain_board_create(trial->grid, area);
    board.generation = trial->first_generation;
    plain_scatter(&board, soup, rule.states, seed);
    return board;
}

typedef struct Runner {
    World *world;
    const char *isa;
    int threads;
} Runner;

static void use(const Runner *runner) {
    isa_use(runner->isa);
    pool_set_threads(runner->threads);
}

static size_t start_runners(const Trial *trial, const PlainBoard *board, Runner *runners) {
    size_t count = 0;
    for (int isa = 0; isa_available(isa); isa++) {
        for (EngineChoice engine = ENGINE_AUTO; engine <= ENGINE_HASHLIFE; engine++) {
            if (engine == ENGINE_HASHLIFE && !grid_is_plane(&trial->grid)) continue;
            runners[count] = (Runner){NULL, isa_available(isa), 1 + (int)count % trial->most_threads};
            use(&runners[count]);
            runners[count++].world = plain_world(&rule, board, engine);
        }
    }
    return count;
}

static void run_trial(const Trial *trial, uint64_t seed) {
    PlainBoard board = start_board(trial, seed);
    Runner runners[16];
    size_t count = start_runners(trial, &board, runners);
    for (size_t step = 0; step < COUNT_OF(trial->steps) && trial->steps[step]; step++) {
        plain_step(&board, &rule, trial->steps[step]);
        for (Runner *runner = runners; runner < runners + count; runner++) {
            Error error;
            use(runner);
            if (!world_advance(runner->world, trial->steps[step], NULL, &error))
                fail_msg("%s: %s", rule.text, error.message);
            plain_assert_same(runner->world, &board, &rule);
        }
    }
    while (count > 0) world_destroy(runners[--count].world);
    plain_board_destroy(&board);
}

// The plain stepper is slow with these.
static bool is_costly(void) {
    return rule.range > 2 || rule.family == PLAIN_TABLE;
}

static Grid random_grid(Edges edges, uint64_t *seed) {
    Grid grid = {.width = SIDES[plain_random(seed, COUNT_OF(SIDES))], .edges = edges};
    do grid.height = SIDES[plain_random(seed, COUNT_OF(SIDES))];
    while (grid.width * grid.height > (is_costly() ? 1500 : 5000));
    if (edges == EDGES_SPHERE) grid.width = grid.height = min64(grid.width, 65);
    grid.mirrors_x = edges == EDGES_KLEIN && plain_random(seed, 2);
    if ((edges == EDGES_TORUS || edges == EDGES_KLEIN) && plain_random(seed, 2)) {
        bool is_across = edges == EDGES_KLEIN ? grid.mirrors_x : plain_random(seed, 2);
        *(is_across ? &grid.shift_x : &grid.shift_y) = plain_random(seed, 141) - 70;
    }
    return grid;
}

static void each_family_on_each_bounded_grid(void **state) {
    (void)state;
    for (uint64_t number = 0; number < rounds() * 4 * 7 * PLAIN_FAMILIES; number++) {
        uint64_t seed = number;
        plain_rule_random(&rule, (PlainFamily)(number % PLAIN_FAMILIES), number);
        Edges edges = (Edges)(number / PLAIN_FAMILIES % 7);
        // Golly, whose grids these are, defines them for range 1 only.
        if (rule.range > 1 && edges >= EDGES_CROSS) edges = EDGES_TORUS;
        run_trial(&(Trial){.grid = random_grid(edges, &seed), .steps = {1, 2, 3}, .most_threads = 2}, seed);
    }
}

static void each_family_on_the_plane_and_in_tubes(void **state) {
    (void)state;
    for (uint64_t number = 0; number < rounds() * 10 * PLAIN_FAMILIES; number++) {
        uint64_t seed = number;
        plain_rule_random(&rule, (PlainFamily)(number % PLAIN_FAMILIES), ~number);
        Trial trial = {.grid = GRID_PLANE, .first_generation = plain_random(&seed, 2), .most_threads = 2};
        trial.soup = (Rect){plain_random(&seed, 200) - 150, plain_random(&seed, 200) - 150,
                            1 + plain_random(&seed, 70), 1 + plain_random(&seed, 30)};
        if (number / PLAIN_FAMILIES % 2) {
            trial.grid.edges = plain_random(&seed, 2) ? EDGES_TORUS : EDGES_DEAD;
            *(plain_random(&seed, 2) ? &trial.grid.width : &trial.grid.height) =
                SIDES[plain_random(&seed, COUNT_OF(SIDES) - 1)];
        }
        trial.steps[0] = 1;
        trial.steps[1] = 2;
        trial.steps[2] = is_costly() ? 0 : 1 + plain_random(&seed, 17);
        run_trial(&trial, seed);
    }
}

static void every_awkward_size_of_a_life_like_rule(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(SIDES) * COUNT_OF(SIDES); i++) {
        for (Edges edges = EDGES_DEAD; edges <= EDGES_TORUS; edges++) {
            if (i % 2 == edges)
                plain_rule_life_like(&rule, 1 << 3, 1 << 2 | 1 << 3);
            else
                plain_rule_random(&rule, PLAIN_LIFE_LIKE, i);
            Grid grid = {
                .width = SIDES[i % COUNT_OF(SIDES)], .height = SIDES[i / COUNT_OF(SIDES)], .edges = edges};
            run_trial(&(Trial){.grid = grid, .steps = {1, 4}, .most_threads = 2}, seed++);
        }
    }
}

static void narrow_tori_with_distinct_neighbors(void **state) {
    (void)state;
    for (uint64_t number = 0; number < rounds() * 100; number++) {
        uint64_t seed = number;
        plain_rule_random(&rule, number % 3 ? PLAIN_LIFE_LIKE : PLAIN_ISOTROPIC, number);
        Grid grid = {.width = SIDES[number % 5], .height = SIDES[number / 5 % 5], .distinct = true};
        grid.edges = (Edges)(EDGES_TORUS + plain_random(&seed, 3));
        run_trial(&(Trial){.grid = grid, .steps = {1, 2}, .most_threads = 1}, seed);
    }
}

// Long enough for ash to fall asleep and wake, and for steps of many generations at once.
static void long_runs_of_life(void **state) {
    (void)state;
    plain_rule_life_like(&rule, 1 << 3, 1 << 2 | 1 << 3);
    for (uint64_t seed = 0; seed < rounds(); seed++) {
        run_trial(&(Trial){GRID_PLANE, {-20, 50, 40, 30}, 0, {37, 64, 3}, 2}, seed);
        run_trial(&(Trial){.grid = {.width = 65, .height = 63, .edges = EDGES_TORUS},
                           .steps = {33, 500, 1},
                           .most_threads = 2},
                  seed);
    }
}

// Long enough for the rows to be folded.
static void long_runs_on_wide_boards(void **state) {
    (void)state;
    static const int64_t WIDTHS[] = {449, 512, 1023, 1025, 4096, 4161, 8190};
    for (uint64_t number = 0; number < rounds() * COUNT_OF(WIDTHS); number++) {
        uint64_t seed = number;
        // Most rules would leave so low a board empty or full, whatever its edges did.
        plain_rule_life_like(&rule, number % 3 ? 1 << 3 | 1 << 5 | 1 << 7 : 1 << 3,
                             number % 3 ? 0x12a : 1 << 2 | 1 << 3);
        Grid grid = {.width = WIDTHS[number % COUNT_OF(WIDTHS)], .height = 3 + plain_random(&seed, 3)};
        grid.edges = (Edges)(number % EDGES_KLEIN);
        int64_t generations = max64(128, 8192 * 64 / grid.width);
        run_trial(&(Trial){.grid = grid, .steps = {1, generations, 2}, .most_threads = 1}, seed);
    }
}

static void boards_that_are_shared_among_threads(void **state) {
    (void)state;
    static const PlainFamily FAMILIES[] = {PLAIN_LIFE_LIKE, PLAIN_GENERATIONS, PLAIN_B0};
    for (uint64_t number = 0; number < rounds() * COUNT_OF(FAMILIES); number++) {
        plain_rule_random(&rule, FAMILIES[number % COUNT_OF(FAMILIES)], number);
        Grid grid = {.width = 2049, .height = 1031, .edges = (Edges)((number + 1) % EDGES_SPHERE)};
        run_trial(&(Trial){.grid = grid, .steps = {3}, .most_threads = 4}, number);
        Grid tall = {.width = 100 + 28 * (int64_t)(number % 2),
                     .height = 1100,
                     .edges = (Edges)(number % EDGES_KLEIN)};
        run_trial(&(Trial){.grid = tall, .steps = {16, 7}, .most_threads = 4}, number);
        run_trial(&(Trial){GRID_PLANE, {-500, -300, 900, 700}, 0, {3}, 4}, number);
    }
}

int main(void) {
    cmocka_set_test_filter(getenv("CELLUA_TEST_FILTER")); // such as "long_*", for a slow emulator
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_family_on_each_bounded_grid),
        cmocka_unit_test(each_family_on_the_plane_and_in_tubes),
        cmocka_unit_test(every_awkward_size_of_a_life_like_rule),
        cmocka_unit_test(narrow_tori_with_distinct_neighbors),
        cmocka_unit_test(long_runs_of_life),
        cmocka_unit_test(long_runs_on_wide_boards),
        cmocka_unit_test(boards_that_are_shared_among_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
