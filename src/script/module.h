// The module "cellua". Its Lua half is in scripts/cellua, and reaches the bindings as "cellua.native".
#pragma once

#include <lua.h>

__attribute__((visibility("default"))) int luaopen_cellua(lua_State *lua);

// Lets `require` find "cellua" and "cellua.*", each of which is compiled only when first asked for.
void script_install_modules(lua_State *lua);
