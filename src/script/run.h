// Runs the step loop with a scenario's functions and outputs as its hooks, for scripts/cellua/run.lua.
#pragma once

#include <lua.h>

#include "run/run.h"

// From a `stop` table that has been checked. `when` is no part of it.
Stop script_stop(lua_State *lua, int index);
// The step, stop conditions and record_from of a table with the first two of a checked scenario, and no hooks.
RunSpec script_run_spec(lua_State *lua, int index);

void script_run_register(lua_State *lua);
