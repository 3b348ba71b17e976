#include "plain_world.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>

#include "base/pool.h"
#include "kernel/isa.h"
#include "pattern/builder.h"
#include "rule/parse.h"

#include <cmocka.h>

Rule *plain_parse(const PlainRule *rule) {
    Error error;
    bool is_file = rule->text[0] == '@';
    Rule *parsed = rule_parse(is_file ? "Plain" : rule->text,
                              &(RuleOrigin){.embedded = is_file ? rule->text : NULL}, NULL, &error);
    if (!parsed) fail_msg("%s", error.message);
    return parsed;
}

static Pattern *pattern_of(const PlainBoard *board, Error *error) {
    PatternBuilder *builder = builder_create(error);
    assert_non_null(builder);
    for (int64_t y = board->area.y; y < board->area.y + board->area.height; y++)
        for (int64_t x = board->area.x; x < board->area.x + board->area.width; x++)
            assert_true(builder_add_run(builder, x, y, 1, *plain_cell(board, x, y), error));
    return builder_finish(builder, error);
}

World *plain_world(const PlainRule *rule, const PlainBoard *board, EngineChoice engine) {
    Error error;
    WorldSpec spec = {.rule = plain_parse(rule), .grid = board->grid, .engine = engine};
    World *world = world_create(&spec, board->generation, &error);
    Pattern *pattern = world ? pattern_of(board, &error) : NULL;
    if (!pattern || !world_put(world, pattern, &error)) fail_msg("%s: %s", rule->text, error.message);
    pattern_release(pattern);
    rule_release(spec.rule);
    return world;
}

static void describe(World *world, const PlainBoard *board, const PlainRule *rule) {
    const Grid *grid = &board->grid;
    print_error("%.900s\n", rule->text);
    print_error("%" PRId64 " x %" PRId64 " %s, shift %" PRId64 ",%" PRId64 "%s%s; generation %" PRId64
                "; %s, %s, %d threads\n",
                grid->width, grid->height, EDGES_NAMES[grid->edges], grid->shift_x, grid->shift_y,
                grid->mirrors_x ? ", mirrors x" : "", grid->distinct ? ", distinct" : "", board->generation,
                ENGINE_NAMES[world_spec(world)->engine], isa_name(), pool_threads());
}

void plain_assert_same(World *world, const PlainBoard *board, const PlainRule *rule) {
    Error error;
    Rect area = board->area;
    Block picture;
    Census census;
    assert_int_equal(world_generation(world), board->generation);
    assert_true(block_create(&picture, area.width, area.height, planes_for_states(rule->states), &error));
    assert_true(world_read(world, (Viewport){area.x, area.y, 1}, &picture, &error));
    assert_true(world_census(world, &census, &error));
    uint64_t population = 0;
    for (int64_t y = area.y; y < area.y + area.height; y++) {
        for (int64_t x = area.x; x < area.x + area.width; x++) {
            int found = block_get(&picture, x - area.x, y - area.y), expected = *plain_cell(board, x, y);
            population += expected != 0;
            if (found == expected) continue;
            describe(world, board, rule);
            fail_msg("cell (%" PRId64 ", %" PRId64 ") is %d, not %d", x, y, found, expected);
        }
    }
    block_destroy(&picture);
    if (census.population != population) describe(world, board, rule);
    assert_int_equal((uint64_t)census.population, population);
}
