// Crossing between Error values and Lua errors. A Lua error unwinds the C stack, so whoever calls a function
// that raises must hold nothing that a Handle does not own.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/error.h"

// The chunk names of the embedded modules start with this.
#define SCRIPT_OWN_SOURCE "=cellua/"

// Both raise a message that starts with the file and line of the nearest code that is the user's.
_Noreturn void script_raise(lua_State *lua, const Error *error);
_Noreturn void script_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

// Raises ERROR_INTERRUPTED if a signal has come.
void script_check_interrupt(lua_State *lua);

// Like lua_pcall, but a failure leaves nothing on the stack and becomes an Error, with a traceback of the
// user's code. An Error that was raised inside keeps its kind.
bool script_call(lua_State *lua, int arguments, int results, Error *error);
