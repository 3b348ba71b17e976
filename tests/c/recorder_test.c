// Decoded frames against cells, and failed allocations in everything that draws.
#include <dirent.h>
#include <png.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "base/pool.h"
#include "frame/image.h"
#include "frame/plot.h"
#include "frame/recorder.h"
#include "rule/parse.h"

#include <cmocka.h>

static char folder[] = "/tmp/cellua-recorder-XXXXXX";

static int enter_folder(void **state) {
    (void)state;
    return !mkdtemp(folder) || chdir(folder);
}

// Gives how many files there were, hidden ones too.
static int empty_folder(void) {
    DIR *listing = opendir(".");
    int count = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        count += unlink(entry->d_name) == 0;
    if (listing) closedir(listing);
    return count;
}

static int leave_folder(void **state) {
    (void)state;
    empty_folder();
    return chdir("/") || rmdir(folder);
}

// State n is red n, so that a pixel tells its state.
static FrameOptions plain_options(double cell) {
    FrameOptions options = {
        .cell = cell, .fps = FRAME_DEFAULT_FPS, .loop = true, .limit = FRAME_DEFAULT_LIMIT};
    for (int state = 0; state < MAX_STATES; state++) {
        options.colors.is_set[state] = true;
        options.colors.of_state[state] = (Color){(uint8_t)state, 0, 0, 255};
    }
    return options;
}

static World *make_soup(const char *rule_text, Grid grid, int64_t width, int64_t height) {
    Error error;
    Rule *rule = rule_parse(rule_text, NULL, NULL, &error);
    assert_non_null(rule);
    World *world = world_create(&(WorldSpec){rule, grid, .engine = ENGINE_DIRECT}, 0, &error);
    assert_non_null(world);
    rule_release(rule);
    assert_true(world_put_soup(world, &(Soup){width, height, 0.4, 5, SYMMETRY_C1}, 0, 0, &error));
    return world;
}

static World *make_torus(const char *rule, int64_t width, int64_t height) {
    return make_soup(rule, (Grid){width, height, .edges = EDGES_TORUS}, width, height);
}

static void assert_pixels_are_cells(World *world, int number, int64_t cell) {
    char path[32];
    (void)snprintf(path, sizeof path, "%d.png", number);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, path));
    const Grid *grid = &world_spec(world)->grid;
    assert_int_equal(image.width, grid->width * cell);
    assert_int_equal(image.height, grid->height * cell);
    image.format = PNG_FORMAT_RGBA;
    Color *pixels = test_malloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));

    Error error;
    for (int64_t y = 0; y < grid->height; y++)
        for (int64_t x = 0; x < grid->width; x++) {
            int state;
            assert_true(world_get(world, x, y, &state, &error));
            for (int64_t pixel = 0; pixel < cell * cell; pixel++)
                if (pixels[(y * cell + pixel / cell) * image.width + x * cell + pixel % cell].red != state)
                    fail_msg("%s is wrong at cell (%d, %d)", path, (int)x, (int)y);
        }
    test_free(pixels);
}

static void record_and_compare(World *world, const FrameOptions *options, int frames) {
    Error error;
    World *twin = world_clone(world, &error);
    Recorder *recorder = recorder_create(options, (const char *[]){"%d.png"}, 1, &error);
    assert_non_null(recorder);
    for (int frame = 0; frame < frames; frame++)
        assert_true(recorder_add(recorder, &(Panel){.world = world}, 1, &error) &&
                    world_advance(world, 1, NULL, &error));
    assert_true(recorder_close(recorder, ENDING_SUCCESS, &error));
    for (int frame = 0; frame < frames; frame++) {
        assert_pixels_are_cells(twin, frame, (int64_t)options->cell);
        assert_true(world_advance(twin, 1, NULL, &error));
    }
    assert_int_equal(empty_folder(), frames);
    world_destroy(twin);
    world_destroy(world);
}

static void pixels_are_cells_at_every_width_cell_and_depth(void **state) {
    (void)state;
    const int64_t widths[] = {1, 2, 63, 64, 65, 257}, cells[] = {1, 2, 3, 4, 7, 16, 17};
    const char *rules[] = {"B3/S23", "345/2/4", "/2/16", "/2/40"};
    for (size_t rule = 0; rule < COUNT_OF(rules); rule++)
        for (size_t width = 0; width < COUNT_OF(widths); width++)
            for (size_t cell = 0; cell < COUNT_OF(cells); cell++) {
                FrameOptions options = plain_options((double)cells[cell]);
                options.compression = (width + cell) % 3 ? COMPRESSION_FAST : COMPRESSION_SMALL;
                World *world = make_torus(rules[rule], widths[width], 3);
                Error error;
                assert_true(world_advance(world, (int64_t)rule * 3, NULL, &error));
                record_and_compare(world, &options, 2);
            }
}

// The soup turns to ash on the way, so frames come to be encoded once and used again.
static void pixels_are_cells_on_any_number_of_threads(void **state) {
    (void)state;
    FrameOptions options = plain_options(2);
    for (int threads = 1; threads <= 8; threads *= 2) {
        pool_set_threads(threads);
        record_and_compare(make_torus("B3/S23", 12, 12), &options, 150);
    }
    pool_set_threads(0);
}

// Large enough for the encoder to see that it is noise, and to treat it as such.
static void pixels_are_cells_in_a_large_soup(void **state) {
    (void)state;
    FrameOptions options = plain_options(1);
    record_and_compare(make_torus("B3/S23", 601, 300), &options, 2);
}

typedef struct Job {
    World *world;
    FrameOptions options;
    size_t panels;
} Job;

static bool record_everything(const Job *job, Error *error) {
    const char *paths[] = {"%d.png", "last.png", "a.gif", "a.apng", "a.npy"};
    Recorder *recorder = recorder_create(&job->options, paths, COUNT_OF(paths), error);
    if (!recorder) return false;
    const Panel panels[] = {{job->world, .label = "one"}, {job->world, .label = "two"}};
    bool added = true;
    for (int frame = 0; added && frame < 2; frame++)
        added = recorder_add(recorder, panels, job->panels, error);
    Error later;
    return recorder_close(recorder, added ? ENDING_SUCCESS : ENDING_FAILURE, added ? error : &later) && added;
}

static bool read_frame_back(const Job *job, Error *error) {
    if (!record_everything(job, error)) return false;
    Bytes bytes = {0};
    Document *document = bytes_read_file(&bytes, "last.png", error)
                             ? image_read((unsigned char *)bytes.data, bytes.size, error)
                             : NULL;
    memory_free(bytes.data);
    document_destroy(document);
    return document != NULL;
}

static bool write_plot(const Job *job, Error *error) {
    Plot *plot = plot_create("plot.png", &job->options.colors.theme, "title", error);
    if (plot) plot_add(plot, 0, 5);
    bool written = plot && plot_write(plot, error);
    plot_destroy(plot);
    return written;
}

static void fail_each_allocation(bool (*work)(const Job *, Error *), Job job) {
    Error error;
    assert_true(work(&job, &error)); // lets the world make its lasting buffers
    size_t in_use = memory_in_use();
    bool is_done = false;
    for (long successes = 0; !is_done; successes++) {
        empty_folder();
        memory_inject_failure(successes);
        bool worked = work(&job, &error);
        is_done = memory_failure_is_pending();
        memory_inject_failure(-1);
        assert_true(worked == is_done);
        if (!worked) assert_int_equal(error.kind, ERROR_MEMORY);
        assert_int_equal(memory_in_use(), in_use);
        DIR *listing = opendir(".");
        assert_non_null(listing);
        for (const struct dirent *entry; (entry = readdir(listing));)
            assert_null(strstr(entry->d_name, ".tmp"));
        closedir(listing);
    }
    empty_folder();
    world_destroy(job.world);
}

static void survives_each_allocation_failing(void **state) {
    (void)state;
    FrameOptions plain = plain_options(2), fancy = plain;
    fancy.view = VIEW_CORE, fancy.color_by = COLOR_BY_TRAIL, fancy.compression = COMPRESSION_SMALL;
    fancy.width = fancy.height = 64;
    fail_each_allocation(read_frame_back, (Job){make_torus("B3/S23", 9, 9), plain, 1});
    fail_each_allocation(read_frame_back, (Job){make_torus("ECA30", 9, 1), plain, 2});
    fail_each_allocation(record_everything, (Job){make_soup("B3/S23", GRID_PLANE, 2, 2), fancy, 1});
    fail_each_allocation(write_plot, (Job){.options = plain});
}

static void a_resumed_plot_equals_an_unbroken_one(void **state) {
    (void)state;
    Error error;
    Plot *whole = plot_create("a.png", &(Theme){0}, "", &error),
         *resumed = plot_create("a.png", &(Theme){0}, "", &error);
    for (int64_t generation = 7; generation < 50000; generation++) {
        Population population = (Population)(generation * generation % 1009);
        plot_add(whole, generation, population);
        if (generation > 12345) plot_add(resumed, generation, population);
        if (generation != 12345) continue;
        char *text = plot_checkpoint(whole, &error);
        assert_true(plot_resume(resumed, text, &error));
        memory_free(text);
    }
    char *expected = plot_checkpoint(whole, &error), *actual = plot_checkpoint(resumed, &error);
    assert_string_equal(actual, expected);
    assert_false(plot_resume(resumed, "1 2", &error));
    memory_free(expected);
    memory_free(actual);
    plot_destroy(whole);
    plot_destroy(resumed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_are_cells_at_every_width_cell_and_depth),
        cmocka_unit_test(pixels_are_cells_on_any_number_of_threads),
        cmocka_unit_test(pixels_are_cells_in_a_large_soup),
        cmocka_unit_test(survives_each_allocation_failing),
        cmocka_unit_test(a_resumed_plot_equals_an_unbroken_one),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
