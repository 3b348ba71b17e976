// Patterns against a model that is just a list of cells.
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "pattern/builder.h"
#include "pattern/listing.h"
#include "pattern/runs.h"

#include <cmocka.h>

enum { MOST_CELLS = 20000, ROUNDS = 150 };
static const int64_t FAR = 1000000000000000000;

typedef struct Cell {
    int64_t x, y;
    int state;
    size_t age;
} Cell;

typedef struct Model {
    Cell cells[MOST_CELLS];
    size_t count;
} Model;

static Error error;
static Model model, other;
static uint64_t draws;

static int64_t random_between(int64_t low, int64_t high) {
    return low + (int64_t)(random_at(1, draws++) % ((uint64_t)high - (uint64_t)low + 1));
}

static void model_add(Model *to, int64_t x, int64_t y, int state) {
    assert_true(to->count < MOST_CELLS);
    to->cells[to->count] = (Cell){x, y, state, to->count};
    to->count++;
}

static int compare_cells(const void *first, const void *second) {
    const Cell *a = first, *b = second;
    return a->y != b->y      ? (a->y < b->y ? -1 : 1)
           : a->x != b->x    ? (a->x < b->x ? -1 : 1)
           : a->age < b->age ? -1
                             : 1;
}

// Reading order, with only the latest cell at each place and no dead one.
static void model_settle(Model *of) {
    qsort(of->cells, of->count, sizeof(Cell), compare_cells);
    size_t count = of->count;
    of->count = 0;
    for (size_t i = 0; i < count; i++) {
        Cell cell = of->cells[i];
        bool is_replaced = i + 1 < count && of->cells[i + 1].x == cell.x && of->cells[i + 1].y == cell.y;
        if (!is_replaced && cell.state) model_add(of, cell.x, cell.y, cell.state);
    }
}

static Rect model_bounds(const Model *of) {
    Rect bounds = {0};
    for (size_t i = 0; i < of->count; i++)
        bounds = rect_union(bounds, (Rect){of->cells[i].x, of->cells[i].y, 1, 1});
    return bounds;
}

// One or two clumps of runs, near the origin or far from it.
static Pattern *random_pattern(Model *of) {
    PatternBuilder *builder = builder_create(&error);
    int64_t highest = (int64_t[]){1, 1, 3, 255}[random_between(0, 3)];
    of->count = 0;
    for (int64_t clumps = random_between(1, 2); clumps--;) {
        int64_t reach = random_between(0, 3) ? 40 : FAR, size = random_between(1, 150);
        int64_t left = random_between(-reach, reach), top = random_between(-reach, reach);
        for (int64_t runs = random_between(0, 200); runs--;) {
            int64_t x = left + random_between(0, size), y = top + random_between(0, size);
            int64_t length = random_between(1, random_between(0, 300) ? 9 : 2000);
            int state = (int)random_between(1, highest);
            assert_true(builder_add_run(builder, x, y, length, state, &error));
            while (length--) model_add(of, x++, y, state);
        }
    }
    model_settle(of);
    return builder_finish(builder, &error);
}

static void assert_runs(Pattern *pattern, const Model *expected) {
    RunReader *reader = runs_open(pattern, &error);
    size_t seen = 0;
    for (CellRun run, last = {0}; runs_next(reader, &run, &error) && run.length; last = run) {
        assert_false(run.y == last.y && run.x == last.x + last.length && run.state == last.state);
        for (int64_t x = run.x; x < run.x + run.length; x++, seen++) {
            assert_true(seen < expected->count);
            Cell cell = expected->cells[seen];
            assert_true(cell.x == x && cell.y == run.y && cell.state == run.state);
        }
    }
    assert_int_equal(seen, expected->count);
    runs_close(reader);
}

// Releases the pattern.
static void assert_cells(Pattern *pattern, Model *expected) {
    assert_non_null(pattern);
    model_settle(expected);
    assert_runs(pattern, expected);
    int highest = 0;
    for (size_t i = 0; i < expected->count; i++) highest = (int)max64(highest, expected->cells[i].state);
    assert_int_equal(pattern_highest_state(pattern), highest);
    assert_true(pattern_population(pattern) == expected->count);
    assert_true(rect_equal(pattern_bounds(pattern), model_bounds(expected)));
    pattern_release(pattern);
}

static Rect random_area(const Model *of) {
    Cell near = of->count ? of->cells[random_between(0, (int64_t)of->count - 1)] : (Cell){0};
    int64_t reach = random_between(0, 3) ? 60 : FAR;
    return (Rect){near.x - random_between(0, reach), near.y - random_between(0, reach),
                  random_between(0, 2 * reach), random_between(0, 2 * reach)};
}

static void later_cells_replace_earlier_ones(void **unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) assert_cells(random_pattern(&model), &model);
}

static bool add_block(void *builder, const Block *cells, int64_t x, int64_t y, Error *failure) {
    return builder_add_block(builder, cells, x + 13, y - 7, failure);
}

static void a_translation_equals_the_pattern_built_there(void **unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *pattern = random_pattern(&model), *moved = pattern_translate(pattern, 13, -7, &error);
        PatternBuilder *builder = builder_create(&error);
        assert_true(pattern_each_block(pattern, add_block, builder, &error));
        Pattern *built = builder_finish(builder, &error);
        bool equal;
        assert_true(pattern_equal(moved, built, &equal, &error) && equal);
        assert_true(pattern_equal(pattern, built, &equal, &error) && equal == (model.count == 0));
        pattern_release(pattern);
        for (size_t i = 0; i < model.count; i++) model.cells[i].x += 13, model.cells[i].y -= 7;
        assert_cells(moved, &model);
        assert_cells(built, &model);
    }
}

static void the_digest_is_the_sum_over_cells(void **unused) {
    (void)unused;
    Block one;
    assert_true(block_create(&one, 1, 1, MAX_PLANES, &error));
    for (int round = 0; round < 20; round++) {
        Pattern *pattern = random_pattern(&model), *moved = pattern_translate(pattern, -FAR, 77, &error);
        Digest expected = 0;
        for (size_t i = 0; i < model.count; i++) {
            Cell cell = model.cells[i];
            block_set(&one, 0, 0, cell.state);
            Digest factor = digest_move_factor(cell.x - FAR, cell.y + 77);
            expected = digest_add(expected, digest_multiply(digest_of_block(&one), factor));
        }
        assert_int_equal(pattern_digest(moved), expected);
        pattern_release(pattern);
        pattern_release(moved);
    }
    block_destroy(&one);
}

static void turns_and_flips_keep_the_corner(void **unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *pattern = random_pattern(&model);
        int turns = (int)random_between(-5, 5);
        Flip flip = (Flip)random_between(0, 1);
        Pattern *turned = pattern_rotate(pattern, turns, &error),
                *flipped = pattern_flip(turned, flip, &error);
        for (int turn = 0; turn < turns + 8; turn++) {
            Rect box = model_bounds(&model);
            for (Cell *cell = model.cells; cell < model.cells + model.count; cell++)
                *cell = (Cell){box.x + (box.y + box.height - 1 - cell->y), box.y + (cell->x - box.x),
                               cell->state, 0};
        }
        assert_cells(turned, &model);
        Rect box = model_bounds(&model);
        for (Cell *cell = model.cells; cell < model.cells + model.count; cell++) {
            if (flip == FLIP_LEFT_RIGHT) cell->x = box.x + (box.x + box.width - 1 - cell->x);
            if (flip == FLIP_TOP_BOTTOM) cell->y = box.y + (box.y + box.height - 1 - cell->y);
        }
        assert_cells(flipped, &model);
        pattern_release(pattern);
    }
}

static void crop_and_erase_split_a_pattern(void **unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *pattern = random_pattern(&model);
        Rect area = random_area(&model);
        other = model;
        for (size_t i = 0; i < model.count; i++) {
            bool is_inside = rect_contains(area, (Rect){model.cells[i].x, model.cells[i].y, 1, 1});
            (is_inside ? &other : &model)->cells[i].state = 0;
        }
        assert_cells(pattern_crop(pattern, area, &error), &model);
        assert_cells(pattern_erase(pattern, area, &error), &other);
        pattern_release(pattern);
    }
}

static bool model_has(const Model *of, Cell cell) {
    for (const Cell *each = of->cells; each < of->cells + of->count; each++)
        if (each->x == cell.x && each->y == cell.y) return each->state == cell.state;
    return false;
}

static void union_and_subtraction_work_at_any_offset(void **unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *under = random_pattern(&model), *unmoved = random_pattern(&other);
        int64_t dx = random_between(-40, 40), dy = random_between(-40, 40);
        Pattern *over = pattern_translate(unmoved, dx, dy, &error);
        for (size_t i = 0; i < other.count; i++) other.cells[i].x += dx, other.cells[i].y += dy;
        if (round % 2) {
            for (size_t i = 0; i < other.count; i++)
                model_add(&model, other.cells[i].x, other.cells[i].y, other.cells[i].state);
            assert_cells(pattern_union(under, over, &error), &model);
        } else {
            for (size_t i = 0; i < model.count; i++)
                if (model_has(&other, model.cells[i])) model.cells[i].state = 0;
            assert_cells(pattern_subtract(under, over, &error), &model);
        }
        pattern_release(under);
        pattern_release(unmoved);
        pattern_release(over);
    }
}

static void a_pixel_holds_the_highest_state_under_it(void **unused) {
    (void)unused;
    enum { WIDTH = 70, HEIGHT = 9 };
    Block picture;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        Pattern *pattern = random_pattern(&model);
        assert_true(block_create(&picture, WIDTH, HEIGHT,
                                 planes_for_states(pattern_highest_state(pattern) + 1), &error));
        Rect area = random_area(&model);
        Viewport view = {area.x, area.y, random_between(1, (int64_t[]){1, 5, 70, FAR / 4}[round % 4])};
        int expected[HEIGHT][WIDTH] = {0};
        for (const Cell *cell = model.cells; cell < model.cells + model.count; cell++) {
            int64_t x = floor_div(cell->x - view.x, view.scale), y = floor_div(cell->y - view.y, view.scale);
            if (rect_contains(block_rect(&picture), (Rect){x, y, 1, 1}) && expected[y][x] < cell->state)
                expected[y][x] = cell->state;
        }
        pattern_read(pattern, view, &picture);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) assert_int_equal(block_get(&picture, x, y), expected[y][x]);
        block_destroy(&picture);
        pattern_release(pattern);
    }
}

static bool add_node(void *listing, const ListedNode *node, Error *failure) {
    return listing_add(listing, node, failure);
}

static Pattern *through_a_listing(const Pattern *pattern, bool bitmaps) {
    Listing *listing = listing_create(&error);
    if (listing && pattern_each_node(pattern, 0, 1, bitmaps, add_node, listing, &error))
        return listing_finish(listing, 0, 1, &error);
    listing_destroy(listing);
    return NULL;
}

static void a_listing_gives_the_pattern_back(void **unused) {
    (void)unused;
    for (int round = 0; round < ROUNDS; round++) {
        Pattern *pattern = random_pattern(&model);
        assert_cells(through_a_listing(pattern, pattern_highest_state(pattern) == 1 && round % 3), &model);
        pattern_release(pattern);
    }
}

// Cells (0, 0) and (1, 2) of a bitmap, in a corner of each node up to the root's south-east quadrant.
static Pattern *deep_listing(int root_level, int corner) {
    Listing *listing = listing_create(&error);
    assert_true(
        listing_add(listing, &(ListedNode){.level = 3, .is_bitmap = true, .bitmap = 0x020001}, &error));
    for (int level = 4; level <= root_level; level++) {
        ListedNode node = {.level = level};
        node.quadrants[level == root_level ? 3 : corner] = (uint64_t)level - 3;
        assert_true(listing_add(listing, &node, &error));
    }
    return listing_finish(listing, 10, 20, &error);
}

static void a_listing_may_have_any_level_if_its_cells_are_in_range(void **unused) {
    (void)unused;
    model.count = 0;
    model_add(&model, 10, 20, 1);
    model_add(&model, 11, 22, 1);
    for (int level = 4; level < 70; level++) assert_cells(deep_listing(level, 0), &model);
    assert_cells(deep_listing(100000, 0), &model);
    for (int level = 63; level < 70; level++) {
        assert_null(deep_listing(level, 1));
        assert_non_null(strstr(error.message, "out of range"));
    }
}

static void a_listing_refuses_bad_nodes(void **unused) {
    (void)unused;
    Listing *listing = listing_create(&error);
    assert_true(listing_add(listing, &(ListedNode){.level = 1, .quadrants = {255}}, &error));
    assert_false(listing_add(listing, &(ListedNode){.level = 1, .quadrants = {256}}, &error));
    assert_string_equal(error.message, "state 256 is above 255");
    assert_false(listing_add(listing, &(ListedNode){.level = 2, .quadrants = {2}}, &error));
    assert_string_equal(error.message, "node 2 is used before it is defined");
    assert_false(listing_add(listing, &(ListedNode){.level = 3, .quadrants = {1}}, &error));
    assert_string_equal(error.message, "node 1 has level 1, but a quadrant of this node needs level 2");
    assert_false(listing_add(listing, &(ListedNode){.level = 0}, &error));
    model.count = 0;
    model_add(&model, -1, -1, 255);
    assert_cells(listing_finish(listing, 0, 0, &error), &model);
}

static void a_vast_square_is_never_expanded(void **unused) {
    (void)unused;
    Listing *listing = listing_create(&error);
    assert_true(
        listing_add(listing, &(ListedNode){.level = 3, .is_bitmap = true, .bitmap = UINT64_MAX}, &error));
    for (uint64_t last = 1; last < 58; last++)
        assert_true(listing_add(
            listing, &(ListedNode){.level = (int)last + 3, .quadrants = {last, last, last, last}}, &error));
    Population side = (Population)1 << 60;
    Pattern *square = listing_finish(listing, 0, 0, &error), *moved = pattern_translate(square, 3, 5, &error);
    Pattern *both = pattern_union(square, moved, &error), *turned = pattern_rotate(both, 2, &error);
    Pattern *part = pattern_crop(both, (Rect){-7, -9, FAR / 4, FAR / 5}, &error);
    assert_true(pattern_population(both) == 2 * side * side - (side - 3) * (side - 5));
    assert_true(pattern_population(part) == (Population)(FAR / 4) * (Population)(FAR / 5));
    bool equal;
    assert_true(pattern_equal(both, turned, &equal, &error) && equal);
    Block picture;
    assert_true(block_create(&picture, 100, 100, 1, &error));
    pattern_read(part, (Viewport){-7, -9, FAR / 100}, &picture);
    assert_int_equal(block_population(&picture), 25 * 20);
    block_destroy(&picture);
    Pattern *all[] = {square, moved, both, turned, part};
    for (size_t i = 0; i < COUNT_OF(all); i++) pattern_release(all[i]);
}

static void lines_across_the_whole_plane_are_cheap(void **unused) {
    (void)unused;
    PatternBuilder *builder = builder_create(&error);
    assert_true(builder_add_run(builder, -COORDINATE_LIMIT, 4, RECT_EVERYTHING.width, 1, &error));
    assert_true(builder_add_run(builder, -COORDINATE_LIMIT, 5, RECT_EVERYTHING.width, 2, &error));
    assert_false(builder_add_run(builder, COORDINATE_LIMIT, 0, 2, 1, &error));
    Pattern *lines = builder_finish(builder, &error);
    RunReader *reader = runs_open(lines, &error);
    for (int state = 1; state <= 2; state++) {
        CellRun run;
        assert_true(runs_next(reader, &run, &error));
        assert_true(run.x == -COORDINATE_LIMIT && run.length == RECT_EVERYTHING.width && run.state == state);
    }
    runs_close(reader);
    Block picture;
    assert_true(block_create(&picture, 3, 2, 2, &error));
    pattern_read(lines, (Viewport){-FAR, 5 - FAR, FAR},
                 &picture); // the lines fall on either side of a border
    assert_int_equal(block_get(&picture, 2, 0), 1);
    assert_int_equal(block_get(&picture, 2, 1), 2);
    block_destroy(&picture);
    assert_null(pattern_translate(lines, 1, 0, &error));
    assert_null(pattern_rotate(lines, 1, &error));
    pattern_release(lines);
}

static void a_large_build_survives_its_own_collections(void **unused) {
    (void)unused;
    PatternBuilder *builder = builder_create(&error);
    for (int64_t i = 0; i < 30000; i++) assert_true(builder_add_run(builder, 70 * i, i * i, 3, 1, &error));
    Pattern *pattern = builder_finish(builder, &error);
    RunReader *reader = runs_open(pattern, &error);
    CellRun run;
    for (int64_t i = 0; i < 30000; i++)
        assert_true(runs_next(reader, &run, &error) && run.x == 70 * i && run.y == i * i && run.length == 3);
    assert_true(runs_next(reader, &run, &error) && run.length == 0);
    runs_close(reader);
    pattern_release(pattern);
}

// Goes through every kind of operation, and ends with the cells (5, 0, 1), (6, 0, 1) and (2000, 3, 7).
static Pattern *roundabout(void) {
    PatternBuilder *builder = builder_create(&error);
    if (!builder || !builder_add_run(builder, 0, 0, 2, 1, &error) ||
        !builder_add_run(builder, 0, 3, 1996, 7, &error)) {
        builder_destroy(builder);
        return NULL;
    }
    Pattern *made[8] = {builder_finish(builder, &error)};
    if (made[0]) made[1] = pattern_translate(made[0], 5, 0, &error);
    if (made[1]) made[2] = pattern_crop(made[0], (Rect){0, 1, 9000, 9}, &error);
    if (made[2]) made[3] = pattern_union(made[1], made[2], &error);
    if (made[3]) made[4] = pattern_flip(made[3], FLIP_TOP_BOTTOM, &error);
    if (made[4]) made[5] = pattern_rotate(made[4], 0, &error);
    if (made[5]) made[6] = pattern_subtract(made[1], made[2], &error);
    if (made[6]) made[7] = pattern_erase(made[6], (Rect){100, 0, 1900, 9}, &error);
    Pattern *result = made[7] ? through_a_listing(made[7], false) : NULL;
    for (size_t i = 0; i < COUNT_OF(made); i++) pattern_release(made[i]);
    return result;
}

static void each_allocation_may_fail(void **unused) {
    (void)unused;
    size_t before = memory_in_use();
    Pattern *result = NULL;
    for (long successes = 0; !result; successes++) {
        assert_int_equal(memory_in_use(), before);
        memory_inject_failure(successes);
        result = roundabout();
        assert_true(result ? memory_failure_is_pending() : error.kind == ERROR_MEMORY);
    }
    memory_inject_failure(-1);
    model.count = 0;
    model_add(&model, 5, 0, 1);
    model_add(&model, 6, 0, 1);
    model_add(&model, 2000, 3, 7);
    assert_cells(result, &model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(later_cells_replace_earlier_ones),
        cmocka_unit_test(a_translation_equals_the_pattern_built_there),
        cmocka_unit_test(the_digest_is_the_sum_over_cells),
        cmocka_unit_test(turns_and_flips_keep_the_corner),
        cmocka_unit_test(crop_and_erase_split_a_pattern),
        cmocka_unit_test(union_and_subtraction_work_at_any_offset),
        cmocka_unit_test(a_pixel_holds_the_highest_state_under_it),
        cmocka_unit_test(a_listing_gives_the_pattern_back),
        cmocka_unit_test(a_listing_may_have_any_level_if_its_cells_are_in_range),
        cmocka_unit_test(a_listing_refuses_bad_nodes),
        cmocka_unit_test(a_vast_square_is_never_expanded),
        cmocka_unit_test(lines_across_the_whole_plane_are_cheap),
        cmocka_unit_test(a_large_build_survives_its_own_collections),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
