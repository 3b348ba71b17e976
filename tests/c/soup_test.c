#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "pattern/soup.h"

#include <cmocka.h>

static Error error;

static Block filled(Soup soup) {
    Block cells;
    assert_true(soup_check(&soup, &error) && block_create(&cells, soup.width, soup.height, 1, &error));
    soup_fill(&soup, 0, &cells);
    return cells;
}

static uint64_t word_of(Soup soup, int word, int64_t y) {
    uint64_t words[3] = {0};
    soup_fill(&soup, y, &(Block){words, soup.width, 1, 1, 3, 3});
    return words[word];
}

// Worked out a cell at a time by a separate program. Users' results depend on these.
static void a_seed_always_gives_the_same_cells(void **unused) {
    (void)unused;
    assert_int_equal(word_of((Soup){64, 1, 0.5, 0, SYMMETRY_C1}, 0, 0), 0xf8dcde1153aae4ca);
    assert_int_equal(word_of((Soup){192, 2000, 0.37, 7, SYMMETRY_C1}, 0, 0), 0x7b41d0092a2c3264);
    assert_int_equal(word_of((Soup){192, 2000, 0.37, 7, SYMMETRY_C1}, 2, 1000), 0x521b410198dd2495);
    assert_int_equal(word_of((Soup){32, 32, 0.37, 7, SYMMETRY_C1}, 0, 20), 0x2a20210a);
    assert_int_equal(word_of((Soup){32, 32, 0.37, 7, SYMMETRY_C2}, 0, 20), 0x814c4511);
    assert_int_equal(word_of((Soup){32, 32, 0.37, 7, SYMMETRY_C4}, 0, 20), 0x492c40fc);
    assert_int_equal(word_of((Soup){32, 32, 0.37, 7, SYMMETRY_D2}, 0, 20), 0x5084210a);
    assert_int_equal(word_of((Soup){32, 32, 0.37, 7, SYMMETRY_D4}, 0, 20), 0x814c3281);
    assert_int_equal(word_of((Soup){32, 32, 0.37, 7, SYMMETRY_D8}, 0, 20), 0x3f0c30fc);
}

static void the_share_of_live_cells_is_the_density(void **unused) {
    (void)unused;
    const double densities[] = {0, 1e-4, 0.01, 0.25, 0.37, 0.5, 0.999, 1}, area = 1999.0 * 2001;
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        Block cells = filled((Soup){1999, 2001, densities[i], i, SYMMETRY_C1});
        double deviation = sqrt(area * densities[i] * (1 - densities[i]));
        assert_true(fabs((double)block_population(&cells) - area * densities[i]) <= 4 * deviation);
        block_destroy(&cells);
    }
}

static void neighbors_are_independent(void **unused) {
    (void)unused;
    Block cells = filled((Soup){1001, 1001, 0.3, 1, SYMMETRY_C1});
    int across = 0, down = 0;
    for (int y = 0; y < 1000; y++)
        for (int x = 0; x < 1000; x++) {
            across += block_get(&cells, x, y) & block_get(&cells, x + 1, y);
            down += block_get(&cells, x, y) & block_get(&cells, x, y + 1);
        }
    assert_in_range(across, 88500, 91500);
    assert_in_range(down, 88500, 91500);
    block_destroy(&cells);
}

// A letter for each that holds: Left-right mirror, Top-bottom mirror, Half turn, Quarter turn.
static void assert_symmetries(Soup soup, const char *expected) {
    Block cells = filled(soup);
    bool holds[4] = {true, true, true, soup.width == soup.height};
    for (int64_t y = 0; y < soup.height; y++)
        for (int64_t x = 0; x < soup.width; x++) {
            int64_t far_x = soup.width - 1 - x, far_y = soup.height - 1 - y;
            int state = block_get(&cells, x, y);
            holds[0] &= state == block_get(&cells, far_x, y);
            holds[1] &= state == block_get(&cells, x, far_y);
            holds[2] &= state == block_get(&cells, far_x, far_y);
            holds[3] = holds[3] && state == block_get(&cells, far_y, x);
        }
    for (int i = 0; i < 4; i++) assert_int_equal(holds[i], strchr(expected, "LTHQ"[i]) != NULL);
    block_destroy(&cells);
}

static void a_soup_has_its_symmetry_and_no_more(void **unused) {
    (void)unused;
    for (int64_t side = 69; side <= 70; side++) {
        assert_symmetries((Soup){side, side, 0.4, 3, SYMMETRY_C1}, "");
        assert_symmetries((Soup){side, 21, 0.4, 3, SYMMETRY_C2}, "H");
        assert_symmetries((Soup){side, side, 0.4, 3, SYMMETRY_C4}, "HQ");
        assert_symmetries((Soup){side, 20, 0.4, 3, SYMMETRY_D2}, "L");
        assert_symmetries((Soup){side, side, 0.4, 3, SYMMETRY_D4}, "LTH");
        assert_symmetries((Soup){side, side, 0.4, 3, SYMMETRY_D8}, "LTHQ");
    }
}

static void a_pattern_holds_the_same_cells(void **unused) {
    (void)unused;
    Soup soup = {130, 201, 0.37, 9, SYMMETRY_C2};
    Block cells = filled(soup), picture;
    Pattern *pattern = soup_to_pattern(&soup, &error);
    assert_true(block_create(&picture, soup.width, soup.height, 1, &error));
    pattern_read(pattern, (Viewport){0, 0, 1}, &picture);
    assert_memory_equal(picture.words, cells.words, cells.plane_stride * sizeof(uint64_t));
    assert_true(pattern_population(pattern) == block_population(&cells));
    pattern_release(pattern);
    block_destroy(&picture);
    block_destroy(&cells);
}

static void impossible_soups_are_refused(void **unused) {
    (void)unused;
    assert_false(soup_check(&(Soup){-1, 4, 0.5, 0, SYMMETRY_C1}, &error));
    assert_false(soup_check(&(Soup){4, INT64_MAX, 0.5, 0, SYMMETRY_C1}, &error));
    assert_false(soup_check(&(Soup){4, 4, NAN, 0, SYMMETRY_C1}, &error));
    assert_false(soup_check(&(Soup){4, 4, 1.5, 0, SYMMETRY_C1}, &error));
    assert_string_equal(error.message, "a soup's density must be from 0 to 1, not 1.5");
    assert_false(soup_check(&(Soup){4, 5, 0.5, 0, SYMMETRY_D8}, &error));
    assert_string_equal(error.message, "a soup with symmetry D8 must be square, not 4 x 5");
    assert_null(soup_to_pattern(&(Soup){1000000000, 1000000000, 0.5, 0, SYMMETRY_C1}, &error));
    assert_int_equal(error.kind, ERROR_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_always_gives_the_same_cells),
        cmocka_unit_test(the_share_of_live_cells_is_the_density),
        cmocka_unit_test(neighbors_are_independent),
        cmocka_unit_test(a_soup_has_its_symmetry_and_no_more),
        cmocka_unit_test(a_pattern_holds_the_same_cells),
        cmocka_unit_test(impossible_soups_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
