// Lua states of our own: they allocate from the memory budget, can require "cellua", and end the user's code
// soon after a signal, whatever it catches.
#pragma once

#include "script/call.h"

// Use it on one thread, and end it with lua_close.
lua_State *script_state_create(Error *error);
