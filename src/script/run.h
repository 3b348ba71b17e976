// Runs the step loop with a scenario's functions and outputs as its hooks, for scripts/cellua/run.lua.
#pragma once

#include <lua.h>

#include "run/run.h"

// Reads `step` and `stop` as a checked scenario has them, and `record_from` and `shows_progress`. No hooks.
RunSpec script_run_spec(lua_State *lua, int index);

void script_run_register(lua_State *lua);
