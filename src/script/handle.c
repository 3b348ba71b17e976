#include "script/handle.h"

#include "base/memory.h"

enum { COLLECTION_MIN_GROWTH = 16 << 20 };

// The least memory seen in use since this thread last ran the collector.
static _Thread_local size_t low_water;

// Collects when memory has doubled, or has gone half of the way to the limit.
static void collect_if_grown(lua_State *lua) {
    size_t in_use = memory_in_use(), limit = memory_limit();
    if (in_use < low_water) low_water = in_use;
    size_t allowed = low_water > COLLECTION_MIN_GROWTH ? low_water : COLLECTION_MIN_GROWTH;
    size_t room = limit > low_water ? limit - low_water : 0;
    if (allowed > room / 2) allowed = room / 2;
    if (in_use - low_water <= allowed) return;
    lua_gc(lua, LUA_GCCOLLECT);
    low_water = memory_in_use();
}

static void release(Handle *handle, const HandleType *type) {
    void *object = handle->object;
    handle->object = NULL;
    if (object) type->release(object);
}

static int close_value(lua_State *lua) {
    handle_close(lua, 1, lua_touserdata(lua, lua_upvalueindex(1)));
    return 0;
}

// A pinned value is collected only when a hook calls os.exit.
static int collect_value(lua_State *lua) {
    const HandleType *type = lua_touserdata(lua, lua_upvalueindex(1));
    Handle *handle = handle_test(lua, 1, type);
    if (handle && !handle->pins) release(handle, type);
    return 0;
}

static void push_metatable(lua_State *lua, const HandleType *type) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, type) == LUA_TTABLE) return;
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushstring(lua, type->name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, type->name);
    lua_setfield(lua, -2, "__metatable");
    lua_pushlightuserdata(lua, (void *)type);
    luaL_setfuncs(lua, (const luaL_Reg[]){{"__gc", collect_value}, {"__close", close_value}, {0}}, 1);
    lua_newtable(lua);
    if (type->methods) luaL_setfuncs(lua, type->methods, 0);
    lua_setfield(lua, -2, "__index");
    if (type->metamethods) luaL_setfuncs(lua, type->metamethods, 0);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
}

Handle *handle_push(lua_State *lua, const HandleType *type) {
    collect_if_grown(lua);
    Handle *handle = lua_newuserdatauv(lua, sizeof *handle, type->user_values);
    *handle = (Handle){0};
    push_metatable(lua, type);
    lua_setmetatable(lua, -2);
    return handle;
}

Handle *handle_test(lua_State *lua, int index, const HandleType *type) {
    Handle *handle = lua_touserdata(lua, index);
    if (!handle || !lua_getmetatable(lua, index)) return NULL;
    lua_rawgetp(lua, LUA_REGISTRYINDEX, type);
    bool matches = lua_rawequal(lua, -1, -2);
    lua_pop(lua, 2);
    return matches ? handle : NULL;
}

static Handle *check_type(lua_State *lua, int index, const HandleType *type) {
    Handle *handle = handle_test(lua, index, type);
    if (handle) return handle;
    bool is_named = !lua_isnone(lua, index) && luaL_getmetafield(lua, index, "__name") == LUA_TSTRING;
    script_fail(lua, "expected a %s, not %s%s", type->name,
                is_named ? lua_tostring(lua, -1) : luaL_typename(lua, index),
                index == 1 && !is_named ? " (methods are called with a colon)" : "");
}

void *handle_check(lua_State *lua, int index, const HandleType *type) {
    Handle *handle = check_type(lua, index, type);
    if (!handle->object) script_fail(lua, "the %s is closed", type->name);
    if (handle->is_busy) script_fail(lua, "cannot use a %s that is in the middle of a step", type->name);
    return handle->object;
}

void handle_close(lua_State *lua, int index, const HandleType *type) {
    Handle *handle = check_type(lua, index, type);
    if (handle->pins) script_fail(lua, "cannot close a %s that is in use", type->name);
    release(handle, type);
}
