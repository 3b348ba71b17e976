// The C half of cellua.identify.
#pragma once

#include <lua.h>

void script_identify_register(lua_State *lua);
