// Round trips of random documents through each writer, and failed allocations in each reader and writer.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "format/apgcode.h"
#include "format/format.h"
#include "format/placement.h"
#include "pattern/builder.h"

#undef fail
#include <cmocka.h>

enum { TRIALS = 60 };

static Error error;

static int64_t below(uint64_t *seed, int64_t limit) {
    *seed = random_at(*seed, 0);
    return (int64_t)(*seed % (uint64_t)limit);
}

// Runs of random lengths and states inside the area.
static Pattern *random_cells(uint64_t *seed, Rect area, int states) {
    PatternBuilder *builder = builder_create(&error);
    for (int64_t runs = below(seed, 150); runs > 0; runs--) {
        int64_t x = below(seed, area.width);
        int64_t length = 1 + below(seed, min64(area.width - x, runs % 8 ? 3 : 200));
        int64_t y = below(seed, area.height);
        assert_true(builder_add_run(builder, area.x + x, area.y + y, length, 1 + (int)below(seed, states - 1),
                                    &error));
    }
    return builder_finish(builder, &error);
}

static Document *parse(const char *text) {
    return format_parse(text, strlen(text), "text", NULL, &error);
}

static Document *round_trip(const Document *document, Format format) {
    char *text = format_encode(document, format, &error);
    Document *read = text ? parse(text) : NULL;
    if (!read) fail_msg("%s in\n%s", error.message, text ? text : "");
    Document *settled = placement_settle(read, &error);
    memory_free(text);
    document_destroy(read);
    return settled;
}

static void assert_same_cells(const Document *a, const Document *b) {
    bool is_equal = false;
    assert_true(pattern_equal(a->pattern, b->pattern, &is_equal, &error) && is_equal);
}

static Grid random_grid(uint64_t *seed) {
    int64_t width = 1 + below(seed, 90);
    int64_t height = 1 + below(seed, 90);
    const Grid grids[] = {
        GRID_PLANE,
        {.width = width, .height = height},
        {.width = width, .height = height, .edges = EDGES_TORUS},
        {.width = width, .height = height, .edges = EDGES_WRAP_X},
        {.width = width, .height = height, .edges = EDGES_WRAP_Y},
        {.width = 2, .height = height, .edges = EDGES_TORUS, .distinct = true},
        {.width = width, .height = height, .edges = EDGES_KLEIN, .mirrors_x = true},
        {.width = width, .height = width, .edges = EDGES_SPHERE},
        {.width = GRID_ENDLESS, .height = height, .edges = EDGES_TORUS},
    };
    return grids[below(seed, COUNT_OF(grids))];
}

static Document *random_world(uint64_t *seed, const char *rule, int states) {
    Grid grid = random_grid(seed);
    int64_t reach = (int64_t)1 << below(seed, 61);
    Rect area = grid_rect(&grid);
    if (grid.width == GRID_ENDLESS) area = (Rect){below(seed, reach) - reach / 2, area.y, reach, area.height};
    if (grid.height == GRID_ENDLESS) area = (Rect){area.x, -below(seed, reach), area.width, reach};
    Document *document = document_create(random_cells(seed, area, states), ANCHOR_CORNER, &error);
    assert_true(document_set_rule(document, rule, strlen(rule), &error));
    static const char COMMENTS[] = "Name: x = 1, y = 1\n\n  3o! ```\nAuthor: Ren\u00e9e\n";
    assert_true(document_add_comment(document, COMMENTS, strlen(COMMENTS), &error));
    document->grid = grid;
    return document;
}

static void check_placed_format(Format format, const char *rule, int states) {
    uint64_t seed = format;
    for (int trial = 0; trial < TRIALS; trial++) {
        Document *before = random_world(&seed, rule, states);
        if (format_keeps_everything(format)) before->generation = below(&seed, INT64_MAX);
        Document *after = round_trip(before, format);
        assert_same_cells(before, after);
        assert_true(grid_equal(&before->grid, &after->grid));
        assert_int_equal(before->generation, after->generation);
        assert_string_equal(before->rule, after->rule);
        assert_string_equal(before->comments, after->comments);
        document_destroy(before);
        document_destroy(after);
    }
}

static void placed_formats_keep_cells_grid_rule_and_comments(void **state) {
    (void)state;
    for (Format format = 0; format < FORMAT_COUNT; format++) {
        if (!format_keeps_everything(format) && format != FORMAT_LIFE_106) continue;
        check_placed_format(format, "B36/S23", 2);
        check_placed_format(format, "B03/S2", 2);
        check_placed_format(format, "B0/S8", 2);
        if (format != FORMAT_LIFE_106) check_placed_format(format, "345/2/256", 256);
    }
}

static void check_picture_format(Format format, int states) {
    uint64_t seed = format;
    for (int trial = 0; trial < TRIALS; trial++) {
        Rect frame = {0, 0, 1 + below(&seed, trial % 2 ? 3 : 140), 1 + below(&seed, trial % 3 ? 3 : 140)};
        Document *before = document_create(random_cells(&seed, frame, states), ANCHOR_NONE, &error);
        before->frame = frame;
        Document *after = round_trip(before, format);
        assert_same_cells(before, after);
        assert_true(rect_equal(frame, after->frame));
        document_destroy(before);
        document_destroy(after);
    }
}

static void loose_formats_keep_cells_and_margins(void **state) {
    (void)state;
    check_picture_format(FORMAT_PLAINTEXT, 2);
    check_picture_format(FORMAT_DIGITS, 10);
    static const Format ANY_STATE[] = {FORMAT_RLE, FORMAT_JSON, FORMAT_CSV, FORMAT_TSV, FORMAT_NUMPY};
    for (size_t i = 0; i < COUNT_OF(ANY_STATE); i++) {
        check_picture_format(ANY_STATE[i], 2);
        check_picture_format(ANY_STATE[i], 256);
    }
}

static void assert_code(const char *text, const char *expected) {
    Document *document = parse(text);
    char *code = apgcode_encode(document->pattern, &error);
    assert_string_equal(code, expected);
    memory_free(code);
    document_destroy(document);
}

static void apgcodes_are_canonical(void **state) {
    (void)state;
    assert_code("2o$2o!", "33");
    assert_code("3o!", "7");
    assert_code("b2o$o2bo$b2o!", "696");
    assert_code("2o$obo$2bo$2b2o!", "178c");
    assert_code("bo$2bo$3o!", "153");
    assert_code("2bo4bo$2ob4ob2o$2bo4bo!", "4r4z4r4");
    assert_code("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "co9nas0san9oczgoldlo0oldlogz1047210127401");
    assert_code("o40bo!", "1yz01");
}

static void no_failed_allocation_leaks_or_misreads(void **state) {
    (void)state;
    static const char *const TEXTS[] = {
        "#CXRLE Gen=1\r\n#N n\r\nx = 3, y = 1, rule = B03/S23:T8,8\r\n3o!\r\n@RULE Other\r\n",
        "!c\n.O\n..O\nOOO\n",
        "#Life 1.05\n#R 23/3\n#P 0 0\n.*\n",
        "#MCell\n#RULE 23/3\n#BOARD 9x9\n#L .A$3A\n",
        "[M2]\n.*$\n4 1 0 0 1\n",
        "[[0,1],[1,1]]",
        "0,1\n1,1\n",
        "01\n11\n",
        "xq4_153",
    };
    size_t in_use = memory_in_use();
    for (size_t i = 0; i < COUNT_OF(TEXTS) * FORMAT_COUNT; i++) {
        const char *text = TEXTS[i / FORMAT_COUNT];
        Format format = format_for_reply((Format)(i % FORMAT_COUNT));
        Document *clean = parse(text);
        char *expected = format_encode(clean, format, &error);
        for (long successes = 0, is_done = false; !is_done; successes++) {
            memory_inject_failure(successes);
            Document *document = parse(text);
            char *written = document ? format_encode(document, format, &error) : NULL;
            is_done = memory_failure_is_pending();
            memory_inject_failure(-1);
            if (written) assert_string_equal(written, expected);
            if (!written) assert_int_equal(error.kind, ERROR_MEMORY);
            memory_free(written);
            document_destroy(document);
        }
        memory_free(expected);
        document_destroy(clean);
        assert_int_equal(memory_in_use(), in_use);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placed_formats_keep_cells_grid_rule_and_comments),
        cmocka_unit_test(loose_formats_keep_cells_and_margins),
        cmocka_unit_test(apgcodes_are_canonical),
        cmocka_unit_test(no_failed_allocation_leaks_or_misreads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
