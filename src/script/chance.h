// The Lua value of cellua.chance: next states, each with its share of the draws.
#pragma once

#include "rule/oracle.h"
#include "script/call.h"

// cellua.chance(p, a, b)
int script_chance(lua_State *lua);

// False unless the value is a chance, or a whole number that some rule has as a state. Raises nothing.
bool script_to_outcome(lua_State *lua, int index, Outcome *outcome);
