#include "worlds.h"

#include <setjmp.h>
#include <stdarg.h>

#include "rule/parse.h"

#include <cmocka.h>

World *worlds_try(const char *rule, Grid grid, EngineChoice engine, Error *error) {
    Rule *parsed = rule_parse(rule, NULL, NULL, error);
    World *world = parsed ? world_create(&(WorldSpec){parsed, grid, 0, engine}, 0, error) : NULL;
    rule_release(parsed);
    return world;
}

void worlds_assert_same(World *a, World *b) {
    Error error;
    Pattern *first = world_snapshot(a, &error), *second = world_snapshot(b, &error);
    bool is_equal = false;
    assert_true(first && second && pattern_equal(first, second, &is_equal, &error) && is_equal);
    pattern_release(first);
    pattern_release(second);
}
