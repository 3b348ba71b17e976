// Crossing between Error values and Lua errors. A Lua error unwinds the C stack, so whoever calls a function
// that raises must hold nothing that a Handle does not own.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#include "base/error.h"

// Whether a frame, described with "S", runs one of the embedded modules.
bool script_is_own_code(const lua_Debug *frame);

// Both raise a message that starts with the file and line of the nearest code that is the user's.
_Noreturn void script_raise(lua_State *lua, const Error *error);
_Noreturn void script_fail(lua_State *lua, const char *format, ...) PRINTF_LIKE(2);

// Raises ERROR_INTERRUPTED if a signal has come.
void script_check_interrupt(lua_State *lua);

// Sets the Error for an allocation of Lua's own, and returns false.
bool script_fail_for_memory(Error *error);

// Like lua_pcall, but a failure leaves nothing on the stack and becomes an Error, with a traceback of the
// user's code. An Error that was raised inside keeps its kind.
bool script_call(lua_State *lua, int arguments, int results, Error *error);

// Replaces the value at `index`, which is positive, with what a function of an embedded module makes of it.
void script_convert(lua_State *lua, int index, const char *module, const char *function);
