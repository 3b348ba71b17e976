// Lua states of our own: they allocate from the memory budget, can require "cellua", and end the user's code
// soon after a signal, whatever it catches.
#pragma once

#include "script/call.h"

// Use it on one thread, and end it with lua_close.
lua_State *script_state_create(Error *error);

// Names the state that script_notice_interrupt reaches, which then runs faster. Give NULL before closing it.
void script_set_main_state(lua_State *lua);

// After a signal the user's code may run on for a moment. This gives it one more, on this thread.
void script_renew_grace(void);
