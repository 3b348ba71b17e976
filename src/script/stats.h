// A run's `stats` and `plot` as Lua values, for scripts/cellua/outputs.lua.
#pragma once

#include "engine/world.h"
#include "frame/plot.h"
#include "run/logbook/logbook.h"
#include "script/handle.h"

// NULL for nil.
Logbook *script_stats_check(lua_State *lua, int index);
Plot *script_plot_check(lua_State *lua, int index);

// Adds the world's row, and to it the fields of the value at `fields` if that is a table. It never raises.
bool script_stats_add(lua_State *lua, int fields, Logbook *stats, World *world, Error *error);

void script_stats_register(lua_State *lua);
