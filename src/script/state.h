// The program's own Lua state: it allocates from the memory budget, can require "cellua", and ends the user's
// code soon after a signal, whatever that code catches. There is one at a time, on the main thread.
#pragma once

#include "script/call.h"

lua_State *script_state_create(Error *error);
void script_state_destroy(lua_State *lua);

// After a signal the user's code may run on for a moment. This gives it one more.
void script_renew_grace(void);
