// Saves worlds as pattern files.
#pragma once

#include <lua.h>

// (World, path, format?, comments?, syncs?). Without a format the path's extension decides.
int script_save_world(lua_State *lua);

void script_save_register(lua_State *lua);
