// The Lua type Recorder. scripts/cellua/frames.lua checks its options and works out views and labels.
#pragma once

#include "frame/recorder.h"
#include "script/handle.h"

// Raises unless the value is an open Recorder.
Recorder *script_recorder_check(lua_State *lua, int index);
// Never raises. Closing twice is harmless.
bool script_recorder_close(lua_State *lua, int index, Ending ending, Error *error);
// Closes every recorder that the script has left open, and gives the first failure. Never raises.
bool script_close_recorders(lua_State *lua, Ending ending, Error *error);
// From a table that cellua.frames.theme has given.
void script_theme_check(lua_State *lua, int index, Theme *theme);

void script_recorder_register(lua_State *lua);
