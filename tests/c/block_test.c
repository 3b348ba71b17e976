// Blocks, digests and edges against cell-by-cell models.
#include <setjmp.h>
#include <stdarg.h>

#include "base/random.h"
#include "pattern/digest.h"
#include "pattern/grid.h"

#include <cmocka.h>

enum { TRIALS = 300, MOST_WIDTH = 200, MOST_HEIGHT = 9 };

static Error error;
static uint64_t rolls;

static int64_t roll(int64_t sides) {
    return (int64_t)(random_at(2, rolls++) % (uint64_t)sides);
}

// With junk past its width, which nothing may mind.
static Block random_block(int planes) {
    Block block;
    assert_true(block_create(&block, 1 + roll(MOST_WIDTH), 1 + roll(MOST_HEIGHT), planes, &error));
    int64_t rarity = 1 + roll(3) * roll(100);
    for (int64_t y = 0; y < block.height; y++)
        for (int64_t x = 0; x < 64 * (int64_t)block.stride; x++)
            if (x >= block.width || !roll(rarity)) block_set(&block, x, y, (int)roll(1 << planes));
    return block;
}

static bool holds(Rect rect, int64_t x, int64_t y) {
    return rect_contains(rect, (Rect){x, y, 1, 1});
}

static void pasting_moves_just_the_cells_of_the_area(void **unused) {
    (void)unused;
    for (int trial = 0; trial < TRIALS; trial++) {
        Block from = random_block(1 + (int)roll(2)), to = random_block(2 + (int)roll(2));
        uint8_t before[MOST_HEIGHT][MOST_WIDTH] = {0};
        for (int64_t y = 0; y < to.height; y++) block_unpack_row(&to, y, before[y]);
        Rect area = {roll(2) * (roll(80) - 10), roll(4) - 1, roll(300), roll(12)};
        int64_t left = roll(2) * (roll(100) - 30), top = roll(6) - 2;
        PasteMode mode = roll(2) ? PASTE_ALL : PASTE_LIVE;
        block_paste(&to, left, top, &from, area, mode);
        for (int64_t y = 0; y < to.height; y++) {
            for (int64_t x = 0; x < to.width; x++) {
                int64_t u = x - left + area.x, v = y - top + area.y;
                bool is_pasted = holds(area, u, v) && holds(block_rect(&from), u, v) &&
                                 (mode == PASTE_ALL || block_get(&from, u, v));
                assert_int_equal(block_get(&to, x, y), is_pasted ? block_get(&from, u, v) : before[y][x]);
            }
        }
        block_destroy(&from);
        block_destroy(&to);
    }
}

static void measures_and_digests_agree_with_the_cells(void **unused) {
    (void)unused;
    for (int trial = 0; trial < TRIALS; trial++) {
        Block block = random_block(1 + (int)roll(8));
        uint64_t population = 0, words[MAX_PLANES] = {0};
        Block cell = {words, 1, 1, MAX_PLANES, 1, 1};
        int64_t highest = 0;
        Rect bounds = {0};
        Digest moved = 0;
        for (int64_t at = 0; at < block.width * block.height; at++) {
            int64_t x = at % block.width, y = at / block.width;
            if (!block_get(&block, x, y)) continue;
            block_set(&cell, 0, 0, block_get(&block, x, y));
            population++;
            highest = max64(highest, block_get(&block, x, y));
            bounds = rect_union(bounds, (Rect){x, y, 1, 1});
            moved = digest_add(moved,
                               digest_multiply(digest_of_block(&cell), digest_move_factor(x - 100, y - 4)));
        }
        assert_int_equal(block_population(&block), population);
        assert_int_equal(block_highest_state(&block), highest);
        assert_true(rect_equal(block_bounds(&block), bounds));
        assert_int_equal(digest_of_block(&block), digest_multiply(moved, digest_move_factor(100, 4)));
        block_destroy(&block);
    }
}

static void a_pixel_shows_its_highest_cell(void **unused) {
    (void)unused;
    for (int trial = 0; trial < TRIALS; trial++) {
        Block cells = random_block(1 + (int)roll(3)), picture;
        assert_true(block_create(&picture, 70, 4, cells.planes, &error));
        Viewport viewport = {roll(200) - 150, roll(20) - 15, 1 + roll(roll(2) ? 4 : 100)};
        block_draw(&picture, viewport, &cells, -40, -3);
        int64_t expected[4][70] = {0};
        for (int64_t at = 0; at < cells.width * cells.height; at++) {
            int64_t x = at % cells.width, y = at / cells.width;
            int64_t i = floor_div(x - 40 - viewport.x, viewport.scale),
                    j = floor_div(y - 3 - viewport.y, viewport.scale);
            if (holds(block_rect(&picture), i, j))
                expected[j][i] = max64(expected[j][i], block_get(&cells, x, y));
        }
        for (int j = 0; j < 4; j++)
            for (int i = 0; i < 70; i++) assert_int_equal(block_get(&picture, i, j), expected[j][i]);
        block_destroy(&cells);
        block_destroy(&picture);
    }
}

static void grids_that_cannot_exist_are_refused(void **unused) {
    (void)unused;
    assert_true(grid_check(&(Grid){.width = 0, .height = GRID_ENDLESS, .edges = EDGES_TORUS}, &error));
    assert_false(grid_check(&(Grid){.width = 4, .height = 5, .edges = EDGES_SPHERE}, &error));
    assert_string_equal(error.message, "a sphere must be square, not 4 x 5");
    assert_false(grid_check(&(Grid){.width = 4, .height = GRID_ENDLESS, .edges = EDGES_KLEIN}, &error));
    assert_false(grid_check(
        &(Grid){.width = 4, .height = 4, .edges = EDGES_TORUS, .shift_x = 1, .shift_y = 1}, &error));
    assert_false(grid_check(&(Grid){.width = GRID_MAX_SIDE + 1, .height = 4}, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pasting_moves_just_the_cells_of_the_area),
        cmocka_unit_test(measures_and_digests_agree_with_the_cells),
        cmocka_unit_test(a_pixel_shows_its_highest_cell),
        cmocka_unit_test(grids_that_cannot_exist_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
