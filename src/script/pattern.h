// The Lua type Pattern, which soups share. Every function here may raise.
#pragma once

#include "engine/world.h"
#include "format/document.h"
#include "script/handle.h"

// The cells of the Pattern at `index`. They live as long as the value, which is never closed.
Pattern *script_pattern_check(lua_State *lua, int index);

// Fills a new world, made at the pattern's generation. With `is_fitted` its grid has the pattern's size.
void script_pattern_start(lua_State *lua, int index, World *world, bool is_fitted);
// Pastes the live cells, with the top-left corner of the pattern's own rows and columns at (x, y).
void script_pattern_put(lua_State *lua, int index, World *world, int64_t x, int64_t y);
// Pushes the cells and rule of the World at `index`: all of them, if `area` is NULL.
void script_push_world_pattern(lua_State *lua, int index, const Rect *area);

// Pushes a table of rows, and an iterator over x, y and state.
void script_push_rows(lua_State *lua, const Pattern *pattern, Rect area);
void script_push_cells(lua_State *lua, Pattern *pattern);

void script_pattern_register(lua_State *lua);
