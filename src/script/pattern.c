// The value itself, and how it meets a world.
#include "base/memory.h"
#include "format/placement.h"
#include "script/pattern_value.h"
#include "script/world.h"

enum { PLANE_SOUP_SIDE = 16 };

static void release(void *object) {
    PatternValue *value = object;
    document_destroy(value->source);
    document_destroy(value->settled);
    memory_free(value);
}

static const HandleType PATTERN_TYPE = {
    .name = "pattern", .release = release, .metamethods = PATTERN_METAMETHODS};

PatternValue *pattern_value_push(lua_State *lua) {
    Handle *handle = handle_push(lua, &PATTERN_TYPE);
    Error error;
    handle->object = memory_new(1, sizeof(PatternValue), &error);
    if (!handle->object) script_raise(lua, &error);
    return handle->object;
}

PatternValue *pattern_value_test(lua_State *lua, int index) {
    Handle *handle = handle_test(lua, index, &PATTERN_TYPE);
    return handle ? handle->object : NULL;
}

PatternValue *pattern_value_check(lua_State *lua, int index) {
    return handle_check(lua, index, &PATTERN_TYPE);
}

int pattern_value_finish(lua_State *lua, PatternValue *value, Document *source, const Error *error) {
    if (!source) script_raise(lua, error);
    value->source = source;
    return 1;
}

static Document *make_soup(const SoupRecipe *recipe, Error *error) {
    if (!recipe->has_width || !recipe->has_height || !recipe->has_seed) {
        fail(error, "a soup without a %s can only be put in a world: give it a width, a height and a seed",
             recipe->has_width && recipe->has_height ? "seed" : "size");
        return NULL;
    }
    Document *document = document_create(soup_to_pattern(&recipe->soup, error), ANCHOR_NONE, error);
    if (document) document->frame = (Rect){0, 0, recipe->soup.width, recipe->soup.height};
    return document;
}

const Document *pattern_value_settled(lua_State *lua, int index) {
    PatternValue *value = pattern_value_check(lua, index);
    const Document *source = value->source;
    if (source && (grid_is_plane(&source->grid) || source->anchor == ANCHOR_CORNER)) return source;
    Error error;
    if (!value->settled)
        value->settled = source ? placement_settle(source, &error) : make_soup(&value->recipe, &error);
    if (!value->settled) script_raise(lua, &error);
    return value->settled;
}

Pattern *script_pattern_check(lua_State *lua, int index) {
    return pattern_value_settled(lua, index)->pattern;
}

static Soup complete_soup(lua_State *lua, const SoupRecipe *recipe, const World *world) {
    const WorldSpec *spec = world_spec(world);
    Soup soup = recipe->soup;
    if (!recipe->has_width)
        soup.width = spec->grid.width == GRID_ENDLESS ? PLANE_SOUP_SIDE : spec->grid.width;
    if (!recipe->has_height)
        soup.height = spec->grid.height == GRID_ENDLESS ? PLANE_SOUP_SIDE : spec->grid.height;
    if (!recipe->has_seed) soup.seed = spec->seed;
    Error error;
    if (!soup_check(&soup, &error)) script_raise(lua, &error);
    return soup;
}

void script_pattern_start(lua_State *lua, int index, World *world, bool is_fitted) {
    const PatternValue *value = pattern_value_check(lua, index);
    Error error;
    if (value->source) {
        if (!placement_put(world, value->source, is_fitted, &error)) script_raise(lua, &error);
        return;
    }
    Soup soup = complete_soup(lua, &value->recipe, world);
    if (!placement_put_soup(world, &soup, &error)) script_raise(lua, &error);
}

void script_pattern_put(lua_State *lua, int index, World *world, int64_t x, int64_t y) {
    const PatternValue *value = pattern_value_check(lua, index);
    Error error;
    if (!value->source) {
        Soup soup = complete_soup(lua, &value->recipe, world);
        if (!world_put_soup(world, &soup, x, y, &error)) script_raise(lua, &error);
        return;
    }
    const Document *document = pattern_value_settled(lua, index);
    Pattern *moved =
        pattern_translate(document->pattern, x - document->frame.x, y - document->frame.y, &error);
    bool is_put = moved && world_put(world, moved, &error);
    pattern_release(moved);
    if (!is_put) script_raise(lua, &error);
}

void script_push_world_pattern(lua_State *lua, int index, const Rect *area) {
    PatternValue *value = pattern_value_push(lua);
    World *world = script_world_check(lua, index); // only now: a finalizer may have closed it
    Error error;
    Pattern *cells = world_snapshot(world, &error);
    if (cells && area) {
        Pattern *whole = cells;
        cells = pattern_crop(whole, *area, &error);
        pattern_release(whole);
    }
    pattern_value_finish(lua, value, document_create(cells, ANCHOR_CORNER, &error), &error);
    if (!document_set_known_rule(value->source, world_spec(world)->rule, &error)) script_raise(lua, &error);
}
