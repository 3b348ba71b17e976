#include "script/call.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/poll.h"

#define OWN_SOURCE "=cellua/"
#define TRACEBACK_HEADING "\nstack traceback:"

enum { TRACEBACK_MAX_LINES = 10 };

// Scripts expect errors to be strings, so the kind travels beside the message.
static _Thread_local Error last_raised;

static ErrorKind kind_of(const char *message) {
    return strstr(message, last_raised.message) ? last_raised.kind : ERROR_FAILED;
}

bool script_is_own_code(const lua_Debug *frame) {
    return strncmp(frame->source, OWN_SOURCE, strlen(OWN_SOURCE)) == 0;
}

// Describes the first frame of the user's code from `*level` on, and moves past it.
static bool next_user_frame(lua_State *lua, int *level, lua_Debug *frame) {
    while (lua_getstack(lua, (*level)++, frame)) {
        lua_getinfo(lua, "Sln", frame);
        if (frame->currentline > 0 && !script_is_own_code(frame)) return true;
    }
    return false;
}

// Lua's own short name drops the start of a long path.
static const char *file_of(const lua_Debug *frame) {
    return frame->source[0] == '@' ? frame->source + 1 : frame->short_src;
}

void script_raise(lua_State *lua, const Error *error) {
    last_raised = *error;
    luaL_checkstack(lua, 2, NULL);
    int level = 0;
    lua_Debug frame;
    if (!strstr(error->message, TRACEBACK_HEADING) && next_user_frame(lua, &level, &frame))
        lua_pushfstring(lua, "%s:%d: %s", file_of(&frame), frame.currentline, error->message);
    else
        lua_pushstring(lua, error->message);
    lua_error(lua);
    abort();
}

void script_fail(lua_State *lua, const char *format, ...) {
    Error error = {.kind = ERROR_FAILED};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    script_raise(lua, &error);
}

void script_check_interrupt(lua_State *lua) {
    Error error;
    if (!interrupt_check(&error)) script_raise(lua, &error);
}

static void push_traceback_line(lua_State *lua, const lua_Debug *frame) {
    const char *file = file_of(frame);
    if (strcmp(frame->what, "main") == 0)
        lua_pushfstring(lua, "\n\t%s:%d: in main chunk", file, frame->currentline);
    else if (frame->name)
        lua_pushfstring(lua, "\n\t%s:%d: in function '%s'", file, frame->currentline, frame->name);
    else
        lua_pushfstring(lua, "\n\t%s:%d: in the function of line %d", file, frame->currentline,
                        frame->linedefined);
}

static int add_traceback(lua_State *lua) {
    const char *message = luaL_tolstring(lua, 1, NULL);
    if (strstr(message, TRACEBACK_HEADING) || kind_of(message) != ERROR_FAILED) return 1;
    int level = 1;
    lua_Debug frame;
    for (int lines = 0; lines < TRACEBACK_MAX_LINES && next_user_frame(lua, &level, &frame); lines++) {
        lua_pushstring(lua, lines == 0 ? TRACEBACK_HEADING : "");
        push_traceback_line(lua, &frame);
        lua_concat(lua, 3);
    }
    return 1;
}

bool script_fail_for_memory(Error *error) {
    return fail_as(error, ERROR_MEMORY, "out of memory in Lua: the limit is %.6g MiB (see --memory)",
                   (double)memory_limit() / (1 << 20));
}

bool script_call(lua_State *lua, int arguments, int results, Error *error) {
    int handler = lua_gettop(lua) - arguments;
    if (!lua_checkstack(lua, 1)) {
        lua_settop(lua, handler - 1);
        return script_fail_for_memory(error);
    }
    lua_pushcfunction(lua, add_traceback);
    lua_insert(lua, handler);
    int status = lua_pcall(lua, arguments, results, handler);
    lua_remove(lua, handler);
    if (status == LUA_OK) return true;

    const char *message = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "error in Lua";
    if (status == LUA_ERRMEM)
        script_fail_for_memory(error);
    else
        fail_as(error, kind_of(message), "%s", message);
    lua_pop(lua, 1);
    return false;
}

void script_convert(lua_State *lua, int index, const char *module, const char *function) {
    lua_getglobal(lua, "require");
    lua_pushstring(lua, module);
    lua_call(lua, 1, 1);
    lua_getfield(lua, -1, function);
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 1);
    lua_replace(lua, index);
    lua_pop(lua, 1);
}
