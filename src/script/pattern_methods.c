// What a script can do with a Pattern.
#include <string.h>

#include "base/memory.h"
#include "format/format.h"
#include "script/pattern_value.h"
#include "script/rule.h"
#include "script/values.h"
#include "script/world.h"

static int population(lua_State *lua) {
    script_push_population(lua, pattern_population(script_pattern_check(lua, 1)));
    return 1;
}

static int bounds(lua_State *lua) {
    script_push_rect(lua, pattern_bounds(script_pattern_check(lua, 1)));
    return 1;
}

static int cells(lua_State *lua) {
    script_push_cells(lua, script_pattern_check(lua, 1));
    return 1;
}

static int rows(lua_State *lua) {
    const Document *self = pattern_value_settled(lua, 1);
    bool covers_grid = grid_is_bounded(&self->grid) && rect_contains(grid_rect(&self->grid), self->frame);
    script_push_rows(lua, self->pattern, covers_grid ? grid_rect(&self->grid) : self->frame);
    return 1;
}

// Fills the new value with these cells, and all else from `model`.
static int derive(lua_State *lua, PatternValue *value, const Document *model, Pattern *pattern,
                  Error *error) {
    return pattern_value_finish(lua, value, document_derive(model, pattern, model->anchor, error), error);
}

static int translate(lua_State *lua) {
    const Document *self = pattern_value_settled(lua, 1);
    int64_t dx = script_integer(lua, 2, "dx", INT64_MIN, INT64_MAX);
    int64_t dy = script_integer(lua, 3, "dy", INT64_MIN, INT64_MAX);
    Rect frame = self->frame;
    Error error;
    if (!coordinates_check((Int128)frame.x + dx, (Int128)frame.y + dy, &error) ||
        !coordinates_check((Int128)frame.x + dx + max64(frame.width - 1, 0),
                           (Int128)frame.y + dy + max64(frame.height - 1, 0), &error))
        script_raise(lua, &error);
    PatternValue *value = pattern_value_push(lua);
    derive(lua, value, self, pattern_translate(self->pattern, dx, dy, &error), &error);
    value->source->anchor = ANCHOR_CORNER;
    value->source->frame = (Rect){frame.x + dx, frame.y + dy, frame.width, frame.height};
    return 1;
}

static int rotate(lua_State *lua) {
    const Document *self = pattern_value_settled(lua, 1);
    int turns =
        (int)floor_mod(script_integer(lua, 2, "the number of quarter turns", INT64_MIN, INT64_MAX), 4);
    PatternValue *value = pattern_value_push(lua);
    Error error;
    return derive(lua, value, self, pattern_rotate(self->pattern, turns, &error), &error);
}

static int flip(lua_State *lua) {
    const Document *self = pattern_value_settled(lua, 1);
    const char *how = script_string(lua, 2, "the way to flip");
    bool is_left_right = strcmp(how, "left-right") == 0;
    if (!is_left_right && strcmp(how, "top-bottom") != 0)
        script_fail(lua, "the way to flip must be \"left-right\" or \"top-bottom\", not \"%s\"", how);
    PatternValue *value = pattern_value_push(lua);
    Error error;
    return derive(lua, value, self,
                  pattern_flip(self->pattern, is_left_right ? FLIP_LEFT_RIGHT : FLIP_TOP_BOTTOM, &error),
                  &error);
}

// Leaves the rule at `index`, which keeps it alive.
static WorldSpec choose_spec(lua_State *lua, const Document *self, int index) {
    if (lua_isnil(lua, index)) {
        ScriptRule *own = script_rule_new(lua);
        lua_replace(lua, index);
        Error error;
        own->rule = document_rule(self, &error);
        if (!own->rule) script_raise(lua, &error);
    }
    const ScriptRule *rule = script_rule_check(lua, index);
    return (WorldSpec){.rule = rule->rule, .grid = rule->suffix.is_present ? rule->suffix.grid : self->grid};
}

static int evolve(lua_State *lua) {
    const Document *self = pattern_value_settled(lua, 1);
    int64_t generations = script_integer(lua, 2, "the number of generations", 0, INT64_MAX);
    lua_settop(lua, 3);
    WorldSpec spec = choose_spec(lua, self, 3);
    Handle *world = script_world_new(lua);
    Error error;
    world->object = world_create(&spec, self->generation, &error);
    if (!world->object) script_raise(lua, &error);
    script_pattern_start(lua, 1, world->object, false);
    if (!world_advance(world->object, generations, NULL, &error)) script_raise(lua, &error);
    script_check_interrupt(lua);

    PatternValue *value = pattern_value_push(lua);
    derive(lua, value, self, world_snapshot(world->object, &error), &error);
    Document *result = value->source;
    if (!grid_is_plane(&spec.grid)) result->anchor = ANCHOR_CORNER;
    result->grid = spec.grid;
    // A pattern that had no generation gets none, unless the cells mean nothing without it.
    if (self->generation || spec.rule->background == BACKGROUND_STROBING)
        result->generation = world_generation(world->object);
    world_destroy(world->object);
    world->object = NULL;
    if (!document_set_known_rule(result, spec.rule, &error)) script_raise(lua, &error);
    return 1;
}

static const Document *check_writable(lua_State *lua) {
    const PatternValue *value = pattern_value_check(lua, 1);
    return value->source ? value->source : pattern_value_settled(lua, 1);
}

static const HandleType TEXT_TYPE = {.name = "text", .release = memory_free};

static int encode(lua_State *lua) {
    const Document *self = check_writable(lua);
    Format format = FORMAT_RLE;
    Error error;
    if (!lua_isnoneornil(lua, 2) && !format_from_name(script_string(lua, 2, "the format"), &format, &error))
        script_raise(lua, &error);
    Handle *text = handle_push(lua, &TEXT_TYPE);
    text->object = format_encode(self, format, &error);
    if (!text->object) script_raise(lua, &error);
    lua_pushstring(lua, text->object);
    handle_close(lua, -2, &TEXT_TYPE);
    return 1;
}

static int save(lua_State *lua) {
    const Document *self = check_writable(lua);
    const char *path = script_string(lua, 2, "the path");
    const char *name = lua_isnoneornil(lua, 3) ? NULL : script_string(lua, 3, "the format");
    Format format = format_for_reply(self->format);
    Error error;
    bool is_known = name ? format_from_name(name, &format, &error)
                         : strcmp(path, "-") == 0 || format_from_path(path, &format, &error);
    if (!is_known || !format_save(self, path, format, OUTPUT_CACHED, &error)) script_raise(lua, &error);
    return 0;
}

// In its canonical form, or as written if it cannot be found.
static int push_rule_text(lua_State *lua, const Document *document) {
    if (!document || !document->rule) return 0;
    ScriptRule *found = script_rule_new(lua);
    Error error;
    if (!document_try_rule(document, &found->rule, &error)) script_raise(lua, &error);
    char suffix[SUFFIX_TEXT_SIZE];
    suffix_format(&document->grid, suffix);
    lua_pushfstring(lua, "%s%s", found->rule ? found->rule->name : document->rule, suffix);
    return 1;
}

static int look_up(lua_State *lua) {
    static const luaL_Reg METHODS[] = {
        {"bounds", bounds}, {"cells", cells},           {"encode", encode}, {"evolve", evolve},
        {"flip", flip},     {"population", population}, {"rotate", rotate}, {"rows", rows},
        {"save", save},     {"translate", translate},
    };
    const PatternValue *value = pattern_value_check(lua, 1);
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        if (strcmp(key, METHODS[i].name) != 0) continue;
        lua_pushcfunction(lua, METHODS[i].func);
        return 1;
    }
    return strcmp(key, "rule") == 0 ? push_rule_text(lua, value->source) : 0;
}

static int refuse_change(lua_State *lua) {
    script_fail(lua, "a pattern cannot be changed");
}

static int add(lua_State *lua) {
    const Document *a = pattern_value_settled(lua, 1);
    const Document *b = pattern_value_settled(lua, 2);
    PatternValue *value = pattern_value_push(lua);
    Error error;
    derive(lua, value, a->rule || !b->rule ? a : b, pattern_union(a->pattern, b->pattern, &error), &error);
    value->source->anchor = a->anchor == b->anchor ? a->anchor : ANCHOR_CORNER;
    value->source->frame = rect_union(a->frame, b->frame);
    return 1;
}

static bool has_cells(lua_State *lua, int index) {
    const PatternValue *value = pattern_value_test(lua, index);
    return value &&
           (value->source || (value->recipe.has_width && value->recipe.has_height && value->recipe.has_seed));
}

// Lua also asks this of a Pattern and any other userdata.
static int equal(lua_State *lua) {
    bool is_equal = false;
    Error error;
    if (has_cells(lua, 1) && has_cells(lua, 2) &&
        !pattern_equal(script_pattern_check(lua, 1), script_pattern_check(lua, 2), &is_equal, &error))
        script_raise(lua, &error);
    lua_pushboolean(lua, is_equal);
    return 1;
}

// Other values may share a Pattern, so leaving a scope does nothing to it.
static int ignore_close(lua_State *lua) {
    (void)lua;
    return 0;
}

const luaL_Reg PATTERN_METAMETHODS[] = {{"__index", look_up}, {"__newindex", refuse_change}, {"__add", add},
                                        {"__eq", equal},      {"__close", ignore_close},     {0}};
