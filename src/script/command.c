#include "script/command.h"

#include "script/recorder.h"
#include "script/signal.h"
#include "script/state.h"

static int console_write(lua_State *lua) {
    const Console *console = lua_touserdata(lua, lua_upvalueindex(1));
    size_t size;
    const char *data = luaL_checklstring(lua, 1, &size);
    Error error;
    if (!console->write(data, size, &error)) script_raise(lua, &error);
    return 0;
}

static int console_note(lua_State *lua) {
    const Console *console = lua_touserdata(lua, lua_upvalueindex(1));
    console->note(luaL_checkstring(lua, 1));
    return 0;
}

static int console_usage(lua_State *lua) {
    luaL_checkstring(lua, 1);
    lua_getfield(lua, 1, "format");
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    Error error;
    fail_as(&error, ERROR_USAGE, "%s", lua_tostring(lua, -1));
    script_raise(lua, &error);
}

static void open_console(lua_State *lua, int console) {
    static const luaL_Reg functions[] = {
        {"write", console_write}, {"note", console_note}, {"usage", console_usage}, {0}};
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(lua, -1, "cellua.console");
    lua_pushvalue(lua, console);
    luaL_setfuncs(lua, functions, 1);
    lua_pop(lua, 2);
}

static void append_string(lua_State *lua, const char *text) {
    lua_Integer count = luaL_len(lua, -1);
    lua_pushstring(lua, text);
    lua_rawseti(lua, -2, count + 1);
}

static void add_setting(lua_State *lua, const Setting *setting) {
    if (setting->repeats) {
        luaL_getsubtable(lua, -1, setting->name);
        append_string(lua, setting->value);
    } else if (setting->value) {
        lua_pushstring(lua, setting->value);
    } else {
        lua_pushboolean(lua, true);
    }
    lua_setfield(lua, -2, setting->name);
}

static void push_request(lua_State *lua, const Request *request) {
    lua_newtable(lua);
    lua_pushstring(lua, request->command);
    lua_setfield(lua, -2, "command");
    luaL_getsubtable(lua, -1, "operands");
    for (size_t i = 0; i < request->operand_count; i++) append_string(lua, request->operands[i]);
    luaL_getsubtable(lua, -2, "options");
    for (size_t i = 0; i < request->setting_count; i++) add_setting(lua, &request->settings[i]);
    lua_pop(lua, 2);
}

static int run_protected(lua_State *lua) {
    const Request *request = lua_touserdata(lua, 1);
    open_console(lua, 2);
    lua_getglobal(lua, "require");
    lua_pushfstring(lua, "cellua.command.%s", request->command);
    lua_call(lua, 1, 1);
    push_request(lua, request);
    lua_call(lua, 1, 0);
    return 0;
}

bool script_run_command(const Request *request, const Console *console, Error *error) {
    lua_State *lua = script_state_create(error);
    if (!lua) return false;
    lua_pushcfunction(lua, run_protected);
    lua_pushlightuserdata(lua, (void *)request);
    lua_pushlightuserdata(lua, (void *)console);
    bool ok = script_call(lua, 2, 0, error);
    // A recorder that the script left open writes its last frames now.
    script_set_winding_up(true);
    Error later;
    Ending ending = interrupt_signal() ? ENDING_INTERRUPTED : ok ? ENDING_SUCCESS : ENDING_FAILURE;
    ok &= script_close_recorders(lua, ending, ok ? error : &later);
    script_set_winding_up(false);
    script_state_destroy(lua);
    return ok;
}
