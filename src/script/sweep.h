// The C half of cellua.sweep.
#pragma once

#include <lua.h>

void script_sweep_register(lua_State *lua);
