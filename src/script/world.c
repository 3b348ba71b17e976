#include "script/world.h"

#include <string.h>
#include <zlib.h>

#include "script/pattern_value.h"
#include "script/rule.h"
#include "script/save.h"
#include "script/values.h"

static const HandleType WORLD_TYPE;

World *script_world_check(lua_State *lua, int index) {
    return handle_check(lua, index, &WORLD_TYPE);
}

Handle *script_world_handle(lua_State *lua, int index) {
    return handle_test(lua, index, &WORLD_TYPE);
}

Handle *script_world_new(lua_State *lua) {
    return handle_push(lua, &WORLD_TYPE);
}

Handle *script_world_check_idle(lua_State *lua, int index) {
    script_world_check(lua, index);
    Handle *handle = script_world_handle(lua, index);
    if (handle->pins) script_fail(lua, "cannot step a world that is in use: step a clone of it");
    return handle;
}

static int method_step(lua_State *lua) {
    Handle *handle = script_world_check_idle(lua, 1);
    int64_t count =
        lua_isnoneornil(lua, 2) ? 1 : script_integer(lua, 2, "the number of generations", 0, INT64_MAX);
    // A rule written in Lua may be called meanwhile.
    handle->pins++;
    handle->is_busy = true;
    Error error;
    bool ok = world_advance(handle->object, count, NULL, &error);
    handle->is_busy = false;
    handle->pins--;
    if (!ok) script_raise(lua, &error);
    script_check_interrupt(lua);
    lua_settop(lua, 1);
    return 1;
}

static int method_get(lua_State *lua) {
    World *world = script_world_check(lua, 1);
    int64_t x = script_integer(lua, 2, "x", INT64_MIN, INT64_MAX);
    int64_t y = script_integer(lua, 3, "y", INT64_MIN, INT64_MAX);
    int state;
    Error error;
    if (!world_get(world, x, y, &state, &error)) script_raise(lua, &error);
    lua_pushinteger(lua, state);
    return 1;
}

static int method_set(lua_State *lua) {
    World *world = script_world_check(lua, 1);
    int64_t x = script_coordinate(lua, 2, "x"), y = script_coordinate(lua, 3, "y");
    int state = (int)script_integer(lua, 4, "the state", 0, MAX_STATES - 1);
    Error error;
    if (!world_set(world, x, y, state, &error)) script_raise(lua, &error);
    return 0;
}

static int method_put(lua_State *lua) {
    script_world_check(lua, 1);
    lua_settop(lua, 4);
    if (!lua_isuserdata(lua, 2)) script_convert(lua, 2, "cellua.patterns", "resolve");
    Rect place = {0};
    if (!lua_isnil(lua, 3) || !lua_isnil(lua, 4)) {
        place.x = script_coordinate(lua, 3, "x");
        place.y = script_coordinate(lua, 4, "y");
    } else if (pattern_value_check(lua, 2)->source) {
        place = pattern_value_settled(lua, 2)->frame;
    }
    script_pattern_put(lua, 2, script_world_check(lua, 1), place.x, place.y);
    return 0;
}

static int method_clear(lua_State *lua) {
    script_world_check(lua, 1);
    Rect area = lua_isnoneornil(lua, 2) ? RECT_EVERYTHING : script_rect(lua, 2, "rect");
    Error error;
    if (!world_erase(script_world_check(lua, 1), area, &error)) script_raise(lua, &error);
    return 0;
}

static int method_generation(lua_State *lua) {
    lua_pushinteger(lua, world_generation(script_world_check(lua, 1)));
    return 1;
}

static Census take_census(lua_State *lua) {
    Census census;
    Error error;
    if (!world_census(script_world_check(lua, 1), &census, &error)) script_raise(lua, &error);
    return census;
}

static int method_population(lua_State *lua) {
    script_push_population(lua, take_census(lua).population);
    return 1;
}

static int method_bounds(lua_State *lua) {
    script_push_rect(lua, take_census(lua).bounds);
    return 1;
}

static void release_snapshot(void *pattern) {
    pattern_release(pattern);
}

// Pushes the owner of the result.
static Pattern *push_snapshot(lua_State *lua) {
    static const HandleType type = {"snapshot", .release = release_snapshot};
    script_world_check(lua, 1);
    Handle *handle = handle_push(lua, &type);
    Error error;
    handle->object = world_snapshot(script_world_check(lua, 1), &error);
    if (!handle->object) script_raise(lua, &error);
    return handle->object;
}

static int method_cells(lua_State *lua) {
    Pattern *cells = push_snapshot(lua);
    int top = lua_gettop(lua);
    script_push_cells(lua, cells);
    return lua_gettop(lua) - top;
}

static int method_rows(lua_State *lua) {
    Grid grid = world_spec(script_world_check(lua, 1))->grid;
    Pattern *cells = push_snapshot(lua);
    script_push_rows(lua, cells,
                     grid_is_bounded(&grid) ? (Rect){0, 0, grid.width, grid.height} : pattern_bounds(cells));
    return 1;
}

static int method_pattern(lua_State *lua) {
    script_world_check(lua, 1);
    bool has_area = !lua_isnoneornil(lua, 2);
    Rect area = has_area ? script_rect(lua, 2, "rect") : RECT_EVERYTHING;
    script_push_world_pattern(lua, 1, has_area ? &area : NULL);
    return 1;
}

static int method_background(lua_State *lua) {
    lua_pushinteger(lua, world_background(script_world_check(lua, 1)));
    return 1;
}

static int method_random(lua_State *lua) {
    World *world = script_world_check(lua, 1);
    if (lua_gettop(lua) > 1)
        script_fail(lua, "world:random() takes no arguments: it gives a number from 0 up to 1");
    lua_pushnumber(lua, world_random(world));
    return 1;
}

static int method_clone(lua_State *lua) {
    script_world_check(lua, 1);
    Handle *handle = script_world_new(lua);
    Error error;
    handle->object = world_clone(script_world_check(lua, 1), &error);
    if (!handle->object) script_raise(lua, &error);
    return 1;
}

static int method_save(lua_State *lua) {
    lua_settop(lua, 2);
    return script_save_world(lua);
}

static int method_close(lua_State *lua) {
    handle_close(lua, 1, &WORLD_TYPE);
    return 0;
}

static void release_world(void *world) {
    world_destroy(world);
}

static const luaL_Reg METHODS[] = {
    {"step", method_step},
    {"get", method_get},
    {"set", method_set},
    {"put", method_put},
    {"clear", method_clear},
    {"generation", method_generation},
    {"population", method_population},
    {"bounds", method_bounds},
    {"cells", method_cells},
    {"rows", method_rows},
    {"pattern", method_pattern},
    {"background", method_background},
    {"random", method_random},
    {"clone", method_clone},
    {"save", method_save},
    {"close", method_close},
    {0},
};

static const HandleType WORLD_TYPE = {"world", release_world, .methods = METHODS};

// ({rule, grid, seed, engine, generation, pattern, is_fitted}) -> World
static int native_world(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 1);
    lua_getfield(lua, 1, "rule");
    lua_getfield(lua, 1, "grid");
    lua_getfield(lua, 1, "pattern");
    WorldSpec spec = {
        .rule = script_rule_check(lua, 2)->rule,
        .grid = script_grid(lua, 3),
        .seed = (uint64_t)script_integer_field(lua, 1, "seed", 0),
        .engine = (EngineChoice)script_choice_field(lua, 1, "engine", ENGINE_NAMES, ENGINE_AUTO),
    };
    int64_t generation = script_integer_field(lua, 1, "generation", 0);
    Handle *handle = script_world_new(lua);
    Error error;
    handle->object = world_create(&spec, generation, &error);
    if (!handle->object) script_raise(lua, &error);
    if (!lua_isnil(lua, 4))
        script_pattern_start(lua, 4, handle->object, script_boolean_field(lua, 1, "is_fitted", false));
    lua_settop(lua, 5);
    return 1;
}

// (World) -> {rule, grid, seed, draws, digits}: `digits` is the exact population.
static int native_world_info(lua_State *lua) {
    char digits[UINT128_TEXT_SIZE];
    uint128_to_text(take_census(lua).population, digits);
    lua_newtable(lua);
    ScriptRule *rule = script_rule_new(lua);
    const World *world = script_world_check(lua, 1);
    WorldSpec spec = *world_spec(world);
    int64_t draws = (int64_t)world_random_count(world);
    rule->rule = rule_retain(spec.rule);
    lua_setfield(lua, -2, "rule");
    script_push_grid(lua, &spec.grid);
    lua_setfield(lua, -2, "grid");
    script_set_integer(lua, "seed", (int64_t)spec.seed);
    script_set_integer(lua, "draws", draws);
    lua_pushstring(lua, digits);
    lua_setfield(lua, -2, "digits");
    return 1;
}

static int native_world_set_draws(lua_State *lua) {
    world_set_random_count(script_world_check(lua, 1), (uint64_t)luaL_checkinteger(lua, 2));
    return 0;
}

// (Rule) -> the grid that its suffix names, if it has one
static int native_suffix_grid(lua_State *lua) {
    const GridSuffix *suffix = &script_rule_check(lua, 1)->suffix;
    if (!suffix->is_present) return 0;
    script_push_grid(lua, &suffix->grid);
    return 1;
}

// (Rule) -> a checksum of its rule file, if it has one
static int native_rule_checksum(lua_State *lua) {
    const char *source = script_rule_check(lua, 1)->rule->source;
    if (!source) return 0;
    lua_pushinteger(lua, (lua_Integer)crc32_z(0, (const Bytef *)source, strlen(source)));
    return 1;
}

void script_world_register(lua_State *lua) {
    static const luaL_Reg functions[] = {{"world", native_world},
                                         {"world_info", native_world_info},
                                         {"world_set_draws", native_world_set_draws},
                                         {"rule_checksum", native_rule_checksum},
                                         {"suffix_grid", native_suffix_grid},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
    script_push_names(lua, EDGES_NAMES);
    lua_setfield(lua, -2, "EDGES");
    script_push_names(lua, ENGINE_NAMES);
    lua_setfield(lua, -2, "ENGINES");
}
