// A hook ends the user's code after a signal. Any hook slows Lua down, so the main thread gets its own only
// when the signal comes; coroutines, which a signal handler cannot find, carry one from birth. The hook
// leaves the embedded modules alone: they still have files to finish.
#include "script/state.h"

#include <lualib.h>
#include <signal.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/poll.h"
#include "script/module.h"
#include "script/signal.h"

enum { HOOK_INSTRUCTIONS = 1000 };
// Long enough for an ordinary on_step to return, so that the run ends between two steps.
static const double GRACE_SECONDS = 0.15;

static lua_State *_Atomic main_state;
static _Thread_local double grace_end;
static _Thread_local volatile sig_atomic_t winding_up;

static void end_user_code(lua_State *lua, lua_Debug *frame) {
    if (!interrupt_signal()) return;
    lua_getinfo(lua, "S", frame);
    if (script_is_own_code(frame)) return;
    if (grace_end == 0) grace_end = clock_seconds() + GRACE_SECONDS;
    if (clock_seconds() < grace_end) return;
    // From now on at every instruction, which gets past any pcall.
    lua_sethook(lua, end_user_code, LUA_MASKCOUNT, 1);
    script_check_interrupt(lua);
}

static void set_hook(lua_State *lua) {
    lua_sethook(lua, end_user_code, LUA_MASKCOUNT, HOOK_INSTRUCTIONS);
}

void script_notice_interrupt(void) {
    lua_State *lua = main_state;
    if (lua) set_hook(lua);
}

void script_renew_grace(void) {
    grace_end = 0;
}

bool script_is_winding_up(void) {
    return winding_up;
}

bool script_set_winding_up(bool is_winding_up) {
    bool before = winding_up;
    winding_up = is_winding_up;
    return before;
}

static int call_original(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, 1);
    return 1;
}

// Stands in for coroutine.create, and for coroutine.wrap, whose function has the coroutine as its upvalue.
static int make_hooked_coroutine(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    call_original(lua);
    if (!lua_isthread(lua, 1)) lua_getupvalue(lua, 1, 1);
    if (lua_isthread(lua, -1)) set_hook(lua_tothread(lua, -1));
    lua_settop(lua, 1);
    return 1;
}

// Stands in for os.exit, so that queued frames are written and temporary files removed.
static int close_and_exit(lua_State *lua) {
    lua_settop(lua, 1);
    lua_pushboolean(lua, true);
    return call_original(lua);
}

static void wrap_function(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper) {
    lua_getglobal(lua, library);
    lua_getfield(lua, -1, name);
    lua_pushcclosure(lua, wrapper, 1);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

static int open_libraries(lua_State *lua) {
    luaL_openlibs(lua);
    script_install_modules(lua);
    wrap_function(lua, LUA_COLIBNAME, "create", make_hooked_coroutine);
    wrap_function(lua, LUA_COLIBNAME, "wrap", make_hooked_coroutine);
    wrap_function(lua, LUA_OSLIBNAME, "exit", close_and_exit);
    return 0;
}

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    (void)old_size;
    if (size == 0) {
        memory_free(block);
        return NULL;
    }
    Error ignored;
    return memory_resize(block, size, 1, &ignored);
}

lua_State *script_state_create(Error *error) {
    lua_State *lua = lua_newstate(allocate, NULL);
    if (!lua) {
        script_fail_for_memory(error);
        return NULL;
    }
    lua_pushcfunction(lua, open_libraries);
    if (!script_call(lua, 0, 0, error)) {
        lua_close(lua);
        return NULL;
    }
    main_state = lua;
    if (interrupt_signal()) set_hook(lua);
    return lua;
}

void script_state_destroy(lua_State *lua) {
    main_state = NULL;
    lua_close(lua);
}
