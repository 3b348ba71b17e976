#include "script/module.h"

#include <lualib.h>
#include <string.h>

#include "base/spelling.h"
#include "base/utf8.h"
#include "script/embedded.h"
#include "script/filming.h"
#include "script/identify.h"
#include "script/ledger.h"
#include "script/pattern.h"
#include "script/recorder.h"
#include "script/rule.h"
#include "script/run.h"
#include "script/save.h"
#include "script/stats.h"
#include "script/sweep.h"
#include "script/values.h"
#include "script/world.h"

// Each adds its functions to the table on top of the stack.
static void (*const BINDINGS[])(lua_State *lua) = {
    script_pattern_register,  script_recorder_register, script_rule_register,  script_world_register,
    script_run_register,      script_save_register,     script_stats_register, script_filming_register,
    script_identify_register, script_ledger_register,   script_sweep_register, NULL,
};

static const EmbeddedFile *find_embedded(const char *path) {
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++)
        if (strcmp(file->path, path) == 0) return file;
    return NULL;
}

static int native_embedded(lua_State *lua) {
    const EmbeddedFile *file = find_embedded(luaL_checkstring(lua, 1));
    if (!file) return 0;
    lua_pushlstring(lua, file->bytes, file->size);
    return 1;
}

static int native_fail(lua_State *lua) {
    script_fail(lua, "%s", luaL_checkstring(lua, 1));
}

static int native_warning(lua_State *lua) {
    warning("%s", luaL_checkstring(lua, 1));
    return 0;
}

static int native_nearest(lua_State *lua) {
    const char *word = luaL_checkstring(lua, 1);
    int least = SPELLING_UNLIKE;
    lua_settop(lua, 2);
    lua_pushnil(lua);
    for (lua_Integer i = 1; lua_geti(lua, 2, i) == LUA_TSTRING; i++) {
        int distance = spelling_distance(word, lua_tostring(lua, -1));
        if (distance < least) {
            least = distance;
            lua_copy(lua, -1, 3);
        }
        lua_pop(lua, 1);
    }
    lua_settop(lua, 3);
    return 1;
}

static int native_json_string(lua_State *lua) {
    size_t size;
    const char *text = luaL_checklstring(lua, 1, &size);
    luaL_Buffer buffer;
    char *quoted = luaL_buffinitsize(lua, &buffer, json_quoted_size(size));
    luaL_pushresultsize(&buffer, json_quote(text, size, quoted));
    return 1;
}

static int open_native(lua_State *lua) {
    static const luaL_Reg functions[] = {{"embedded", native_embedded},       {"fail", native_fail},
                                         {"json_string", native_json_string}, {"nearest", native_nearest},
                                         {"warning", native_warning},         {0}};
    luaL_newlib(lua, functions);
    lua_pushliteral(lua, CELLUA_VERSION);
    lua_setfield(lua, -2, "version");
    for (size_t i = 0; BINDINGS[i]; i++) BINDINGS[i](lua);
    return 1;
}

// Pushes the compiled module, if there is one of that name.
static bool push_module(lua_State *lua, const char *name) {
    const char *stem = strcmp(name, "cellua") == 0 ? "cellua/init" : luaL_gsub(lua, name, ".", "/");
    const char *chunk_name = lua_pushfstring(lua, "=%s.lua", stem);
    const EmbeddedFile *file = find_embedded(chunk_name + 1);
    if (file && luaL_loadbufferx(lua, file->bytes, file->size, chunk_name, "t") != LUA_OK) lua_error(lua);
    return file != NULL;
}

static int search_embedded(lua_State *lua) {
    return push_module(lua, luaL_checkstring(lua, 1)) ? 1 : 0;
}

// The searcher goes first, so that no file on the user's path can stand in for a part of the module.
void script_install_modules(lua_State *lua) {
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_pushcfunction(lua, open_native);
    lua_setfield(lua, -2, "cellua.native");
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(lua, -1, LUA_LOADLIBNAME);
    luaL_getsubtable(lua, -1, "searchers");
    for (lua_Integer i = luaL_len(lua, -1); i >= 1; i--) {
        lua_rawgeti(lua, -1, i);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushcfunction(lua, search_embedded);
    lua_rawseti(lua, -2, 1);
    lua_pop(lua, 4);
}

int luaopen_cellua(lua_State *lua) {
    script_install_modules(lua);
    push_module(lua, "cellua");
    lua_call(lua, 0, 1);
    return 1;
}
