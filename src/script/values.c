#include "script/values.h"

#include <inttypes.h>
#include <string.h>

static const char *describe(lua_State *lua, int index) {
    if (lua_isnone(lua, index)) return "nil";
    return lua_type(lua, index) == LUA_TNUMBER ? luaL_tolstring(lua, index, NULL) : luaL_typename(lua, index);
}

int64_t script_integer(lua_State *lua, int index, const char *name, int64_t least, int64_t most) {
    int is_whole = 0;
    int64_t value = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    if (!is_whole)
        script_fail(lua, "%s must be a whole number that fits 64 bits, not %s", name, describe(lua, index));
    if (value < least || value > most)
        script_fail(lua, "%s must be at %s %" PRId64 ", not %" PRId64, name, value < least ? "least" : "most",
                    value < least ? least : most, value);
    return value;
}

int64_t script_coordinate(lua_State *lua, int index, const char *name) {
    return script_integer(lua, index, name, -COORDINATE_LIMIT, COORDINATE_LIMIT);
}

const char *script_string(lua_State *lua, int index, const char *name) {
    if (lua_type(lua, index) != LUA_TSTRING)
        script_fail(lua, "%s must be a string, not %s", name, describe(lua, index));
    size_t size;
    const char *text = lua_tolstring(lua, index, &size);
    if (strlen(text) != size) script_fail(lua, "%s must not hold a zero byte", name);
    return text;
}

int64_t script_integer_field(lua_State *lua, int table, const char *key, int64_t fallback) {
    bool is_absent = lua_getfield(lua, table, key) == LUA_TNIL;
    int64_t value = is_absent ? fallback : script_integer(lua, -1, key, INT64_MIN, INT64_MAX);
    lua_pop(lua, 1);
    return value;
}

double script_number_field(lua_State *lua, int table, const char *key, double fallback) {
    double value = lua_getfield(lua, table, key) == LUA_TNUMBER ? lua_tonumber(lua, -1) : fallback;
    lua_pop(lua, 1);
    return value;
}

bool script_boolean_field(lua_State *lua, int table, const char *key, bool fallback) {
    bool value = lua_getfield(lua, table, key) == LUA_TNIL ? fallback : lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return value;
}

const char *script_string_field(lua_State *lua, int table, const char *key, const char *fallback) {
    const char *value = lua_getfield(lua, table, key) == LUA_TNIL ? fallback : script_string(lua, -1, key);
    lua_pop(lua, 1);
    return value;
}

int script_choice_field(lua_State *lua, int table, const char *key, const char *const *names, int fallback) {
    const char *text = script_string_field(lua, table, key, NULL);
    if (!text) return fallback;
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], text) == 0) return i;
    script_fail(lua, "unknown %s \"%s\"", key, text);
}

void script_set_integer(lua_State *lua, const char *key, int64_t value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static int64_t rect_field(lua_State *lua, int table, const char *name, const char *key, int64_t least,
                          int64_t most) {
    char full_name[64];
    snprintf(full_name, sizeof full_name, "%s.%s", name, key);
    lua_getfield(lua, table, key);
    int64_t value = script_integer(lua, -1, full_name, least, most);
    lua_pop(lua, 1);
    return value;
}

Rect script_rect(lua_State *lua, int index, const char *name) {
    if (!lua_istable(lua, index))
        script_fail(lua, "%s must be {x=, y=, width=, height=}, not %s", name, describe(lua, index));
    Rect rect;
    rect.x = rect_field(lua, index, name, "x", -COORDINATE_LIMIT, COORDINATE_LIMIT);
    rect.y = rect_field(lua, index, name, "y", -COORDINATE_LIMIT, COORDINATE_LIMIT);
    rect.width = rect_field(lua, index, name, "width", 0, COORDINATE_LIMIT - rect.x + 1);
    rect.height = rect_field(lua, index, name, "height", 0, COORDINATE_LIMIT - rect.y + 1);
    return rect;
}

void script_push_rect(lua_State *lua, Rect rect) {
    if (rect_is_empty(rect)) {
        lua_pushnil(lua);
        return;
    }
    lua_createtable(lua, 0, 4);
    script_set_integer(lua, "x", rect.x);
    script_set_integer(lua, "y", rect.y);
    script_set_integer(lua, "width", rect.width);
    script_set_integer(lua, "height", rect.height);
}

Grid script_grid(lua_State *lua, int index) {
    if (lua_isnoneornil(lua, index)) return GRID_PLANE;
    luaL_checktype(lua, index, LUA_TTABLE);
    Grid grid = {
        .width = script_integer_field(lua, index, "width", GRID_ENDLESS),
        .height = script_integer_field(lua, index, "height", GRID_ENDLESS),
        .edges = (Edges)script_choice_field(lua, index, "edges", EDGES_NAMES, EDGES_DEAD),
        .shift_x = script_integer_field(lua, index, "shift_x", 0),
        .shift_y = script_integer_field(lua, index, "shift_y", 0),
        .mirrors_x = script_boolean_field(lua, index, "mirrors_x", false),
        .distinct = script_boolean_field(lua, index, "distinct", false),
    };
    Error error;
    if (!grid_check(&grid, &error)) script_raise(lua, &error);
    return grid;
}

static void set_flag(lua_State *lua, const char *key) {
    lua_pushboolean(lua, true);
    lua_setfield(lua, -2, key);
}

void script_push_grid(lua_State *lua, const Grid *grid) {
    lua_createtable(lua, 0, 3);
    if (grid->width != GRID_ENDLESS) script_set_integer(lua, "width", grid->width);
    if (grid->height != GRID_ENDLESS) script_set_integer(lua, "height", grid->height);
    lua_pushstring(lua, EDGES_NAMES[grid->edges]);
    lua_setfield(lua, -2, "edges");
    if (grid->shift_x) script_set_integer(lua, "shift_x", grid->shift_x);
    if (grid->shift_y) script_set_integer(lua, "shift_y", grid->shift_y);
    if (grid->mirrors_x) set_flag(lua, "mirrors_x");
    if (grid->distinct) set_flag(lua, "distinct");
}

void script_push_population(lua_State *lua, Population population) {
    if (population <= INT64_MAX)
        lua_pushinteger(lua, (lua_Integer)population);
    else
        lua_pushnumber(lua, (lua_Number)population);
}

void script_push_names(lua_State *lua, const char *const *names) {
    lua_newtable(lua);
    for (int i = 0; names[i]; i++) {
        lua_pushstring(lua, names[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}
