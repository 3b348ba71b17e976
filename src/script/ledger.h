// The Lua type that writes a sweep's rows, and what Lua needs to read them back.
#pragma once

#include <lua.h>

#include "run/sweep/ledger.h"

Ledger *script_ledger_check(lua_State *lua, int index);

void script_ledger_register(lua_State *lua);
