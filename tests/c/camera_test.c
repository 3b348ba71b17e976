// The camera and the fitting of views, on rectangles alone.
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/random.h"
#include "frame/camera.h"

#include <cmocka.h>

static const Lens WIDE = {.box = {640, 360}};

static Framing film(Camera *camera, const Lens *lens, Rect subject) {
    camera_move(camera, lens, subject, true);
    assert_true(camera_is_valid(camera));
    return camera_framing(camera, lens, RECT_EVERYTHING);
}

// The left or top edge, in pixels, of the dot that holds a cell.
static double left_of(const Framing *framing, int64_t x, int64_t y) {
    int64_t column = (x - framing->cells.x) / framing->zoom.scale,
            row = (y - framing->cells.y) / framing->zoom.scale;
    return framing_row_left(framing, row) + (double)column * framing->zoom.unit;
}

static double top_of(const Framing *framing, int64_t y) {
    int64_t row = (y - framing->cells.y) / framing->zoom.scale;
    return framing->top + (double)row * zoom_pitch(framing->zoom);
}

static void assert_in_view(const Framing *framing, Extent box, Rect subject) {
    int64_t right = subject.x + subject.width - 1, bottom = subject.y + subject.height - 1;
    assert_true(rect_contains(framing->cells, subject));
    assert_true(framing->zoom.unit >= 1);
    assert_true(left_of(framing, subject.x, bottom) >= 0 && top_of(framing, subject.y) >= 0);
    assert_true(left_of(framing, right, subject.y) < (double)box.width &&
                top_of(framing, bottom) < (double)box.height);
}

static void holds_any_subject_however_it_jumps(void **state) {
    (void)state;
    for (uint64_t trial = 0; trial < 200; trial++) {
        Lens lens = {{16 + (int64_t)(random_at(trial, 0) % 900), 16 + (int64_t)(random_at(trial, 1) % 900)},
                     0,
                     trial % 2};
        Camera camera = {0};
        for (uint64_t frame = 1; frame < 50; frame++) {
            uint64_t key = random_at(trial, frame + 1), reach = (uint64_t)1 << (trial % 60 + 1);
            Rect subject = {(int64_t)(random_at(key, 0) % reach), -(int64_t)(random_at(key, 1) % reach),
                            1 + (int64_t)(random_at(key, 2) % reach),
                            1 + (int64_t)(random_at(key, 3) % reach)};
            Framing framing = film(&camera, &lens, subject);
            assert_in_view(&framing, lens.box, subject);
        }
    }
}

static void stands_still_on_an_oscillator(void **state) {
    (void)state;
    const Rect phases[] = {{0, 1, 10, 3}, {-1, 0, 12, 5}, {-3, -2, 16, 9}, {1, -2, 8, 9}};
    Camera camera = {0};
    Framing first = film(&camera, &WIDE, phases[0]);
    for (size_t frame = 1; frame < 500; frame++) {
        Framing framing = film(&camera, &WIDE, phases[frame % COUNT_OF(phases)]);
        assert_true(rect_equal(framing.cells, first.cells));
        assert_true(framing.zoom.unit == 16 && framing.left == first.left && framing.top == first.top);
    }
}

static void pans_evenly_after_a_ship_that_moves_in_jerks(void **state) {
    (void)state;
    Camera camera = {0};
    double before = 0;
    for (int64_t frame = 0; frame < 400; frame++) {
        Framing framing = film(&camera, &WIDE, (Rect){frame / 4, frame / 4, 3, 3});
        double origin = framing.left - (double)framing.cells.x * framing.zoom.unit;
        if (frame > 200) assert_in_range(lround(before - origin), 3, 5); // a quarter of a 16-pixel cell
        before = origin;
    }
}

static void zooms_gradually_and_rests_on_whole_pixels(void **state) {
    (void)state;
    Camera camera = {0};
    double cell = 16;
    for (int64_t frame = 0; frame < 900; frame++) {
        int64_t reach = frame < 600 ? 2 + frame / 2 : 20;
        Framing framing = film(&camera, &WIDE, (Rect){-reach, -reach, 2 * reach, 2 * reach});
        double ratio = zoom_cell(framing.zoom) / cell;
        assert_true(ratio > 0.9 && ratio < 1.15);
        cell = zoom_cell(framing.zoom);
    }
    assert_true(cell == 6); // 40 cells in two thirds of 360 pixels
}

static void fits_views_with_whole_cells_or_whole_scales(void **state) {
    (void)state;
    const struct {
        Extent cells;
        int64_t scale, unit;
    } cases[] = {{{0, 0}, 1, 16},
                 {{120, 67}, 1, 16},
                 {{121, 67}, 1, 15},
                 {{480, 270}, 1, 4},
                 {{1920, 1080}, 1, 1},
                 {{1920, 1081}, 2, 1},
                 {{INT64_MAX, 1}, INT64_MAX / 1920 + 1, 1}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Zoom zoom = zoom_to_fit(cases[index].cells, (Extent){1920, 1080}, ZOOM_DEFAULT_CLOSEST, false);
        assert_int_equal(zoom.scale, cases[index].scale);
        assert_true(zoom.unit == (double)cases[index].unit);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holds_any_subject_however_it_jumps),
        cmocka_unit_test(stands_still_on_an_oscillator),
        cmocka_unit_test(pans_evenly_after_a_ship_that_moves_in_jerks),
        cmocka_unit_test(zooms_gradually_and_rests_on_whole_pixels),
        cmocka_unit_test(fits_views_with_whole_cells_or_whole_scales),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
