// What a run needs of its recorder besides `add`, for scripts/cellua/outputs.lua.
#pragma once

#include <lua.h>

void script_filming_register(lua_State *lua);
