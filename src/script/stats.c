#include "script/stats.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "script/recorder.h"
#include "script/values.h"

static const HandleType STATS_TYPE, PLOT_TYPE;

typedef struct Field {
    const char *name;
    int index; // of its value on the stack
} Field;

static int compare_fields(const void *a, const void *b) {
    return strcmp(((const Field *)a)->name, ((const Field *)b)->name);
}

static bool check_field(lua_State *lua, Error *error) {
    static const char *const taken[] = {"generation", "population", "bounds", "x", "y", "width", "height"};
    if (lua_type(lua, -2) != LUA_TSTRING)
        return fail(error, "stats: on_step must return a table with names for keys, such as {cost = 1}");
    const char *name = lua_tostring(lua, -2);
    for (size_t i = 0; i < COUNT_OF(taken); i++)
        if (strcmp(name, taken[i]) == 0)
            return fail(error, "stats: on_step returned the field %s, which every row has already", name);
    int type = lua_type(lua, -1);
    return type == LUA_TNUMBER || type == LUA_TSTRING || type == LUA_TBOOLEAN ||
           fail(error, "stats: on_step's field %s must be a number, a string or a boolean, not a %s", name,
                lua_typename(lua, type));
}

static void add_field(lua_State *lua, Logbook *stats, Field field) {
    if (lua_isinteger(lua, field.index)) {
        logbook_integer(stats, field.name, lua_tointeger(lua, field.index));
    } else if (lua_type(lua, field.index) == LUA_TNUMBER) {
        logbook_number(stats, field.name, lua_tonumber(lua, field.index));
    } else if (lua_isboolean(lua, field.index)) {
        logbook_boolean(stats, field.name, lua_toboolean(lua, field.index));
    } else {
        size_t size;
        const char *text = lua_tolstring(lua, field.index, &size);
        logbook_text(stats, field.name, text, size);
    }
}

// Sorted, since the order of a Lua table differs from run to run. It leaves their values on the stack.
static bool add_fields(lua_State *lua, int table, Logbook *stats, Error *error) {
    Field fields[LOGBOOK_MAX_COLUMNS];
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_insert(lua, -2)) {
        if (!check_field(lua, error)) return false;
        if (count == LOGBOOK_MAX_COLUMNS)
            return fail(error, "stats: more than %d columns", LOGBOOK_MAX_COLUMNS);
        if (!lua_checkstack(lua, 2)) return script_fail_for_memory(error);
        fields[count++] = (Field){lua_tostring(lua, -2), lua_gettop(lua) - 1};
    }
    qsort(fields, count, sizeof *fields, compare_fields);
    for (size_t i = 0; i < count; i++) add_field(lua, stats, fields[i]);
    return true;
}

bool script_stats_add(lua_State *lua, int fields, Logbook *stats, World *world, Error *error) {
    Census census;
    if (!world_census(world, &census, error)) return false;
    logbook_integer(stats, "generation", world_generation(world));
    logbook_population(stats, "population", census.population);
    logbook_rect(stats, "bounds", census.bounds);
    int top = lua_gettop(lua);
    bool ok = !lua_istable(lua, fields) || add_fields(lua, fields, stats, error);
    lua_settop(lua, top);
    return ok && logbook_end_row(stats, error);
}

Logbook *script_stats_check(lua_State *lua, int index) {
    return lua_isnil(lua, index) ? NULL : handle_check(lua, index, &STATS_TYPE);
}

// (path, rows to keep) -> stats
static int native_stats(lua_State *lua) {
    const char *path = script_string(lua, 1, "stats");
    int64_t rows = luaL_checkinteger(lua, 2);
    Handle *handle = handle_push(lua, &STATS_TYPE);
    Error error;
    handle->object = logbook_open(path, rows, &error);
    if (!handle->object) script_raise(lua, &error);
    return 1;
}

// -> how many rows are now on disk
static int stats_checkpoint(lua_State *lua) {
    Logbook *stats = handle_check(lua, 1, &STATS_TYPE);
    Error error;
    if (!logbook_sync(stats, &error)) script_raise(lua, &error);
    lua_pushinteger(lua, logbook_rows(stats));
    return 1;
}

static int stats_finish(lua_State *lua) {
    Error error;
    if (!logbook_commit(handle_check(lua, 1, &STATS_TYPE), &error)) script_raise(lua, &error);
    return 0;
}

static void release_stats(void *stats) {
    logbook_destroy(stats);
}

static const luaL_Reg STATS_METHODS[] = {{"checkpoint", stats_checkpoint}, {"finish", stats_finish}, {0}};
static const HandleType STATS_TYPE = {"stats file", release_stats, .methods = STATS_METHODS};

Plot *script_plot_check(lua_State *lua, int index) {
    return lua_isnil(lua, index) ? NULL : handle_check(lua, index, &PLOT_TYPE);
}

// (path, theme, title, checkpoint?) -> plot
static int native_plot(lua_State *lua) {
    const char *path = script_string(lua, 1, "plot"), *title = luaL_checkstring(lua, 3);
    const char *state = luaL_optstring(lua, 4, NULL);
    Theme theme;
    script_theme_check(lua, 2, &theme);
    Handle *handle = handle_push(lua, &PLOT_TYPE);
    Error error;
    handle->object = plot_create(path, &theme, title, &error);
    if (!handle->object || (state && !plot_resume(handle->object, state, &error))) script_raise(lua, &error);
    return 1;
}

static int plot_checkpoint_text(lua_State *lua) {
    static const HandleType text_type = {"text", .release = memory_free};
    Handle *text = handle_push(lua, &text_type);
    Error error;
    text->object = plot_checkpoint(handle_check(lua, 1, &PLOT_TYPE), &error);
    if (!text->object) script_raise(lua, &error);
    lua_pushstring(lua, text->object);
    return 1;
}

static int plot_finish(lua_State *lua) {
    Error error;
    if (!plot_write(handle_check(lua, 1, &PLOT_TYPE), &error)) script_raise(lua, &error);
    return 0;
}

static void release_plot(void *plot) {
    plot_destroy(plot);
}

static const luaL_Reg PLOT_METHODS[] = {{"checkpoint", plot_checkpoint_text}, {"finish", plot_finish}, {0}};
static const HandleType PLOT_TYPE = {"plot", release_plot, .methods = PLOT_METHODS};

void script_stats_register(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{"stats", native_stats}, {"plot", native_plot}, {0}}, 0);
}
