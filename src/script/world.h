// The Lua type World.
#pragma once

#include "engine/world.h"
#include "script/handle.h"

// Raises unless the value is an open World that is not in the middle of a step.
World *script_world_check(lua_State *lua, int index);
// For a value that has passed the check: raise `pins` while holding its World across a call into Lua.
Handle *script_world_handle(lua_State *lua, int index);
// The same, and raises if the world is pinned, as it is while it runs.
Handle *script_world_check_idle(lua_State *lua, int index);
// Pushes a World that holds nothing yet.
Handle *script_world_new(lua_State *lua);

void script_world_register(lua_State *lua);
