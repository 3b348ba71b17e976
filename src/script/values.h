// Plain values between Lua and C. Readers raise an error that uses `name`; none takes a string for a number.
#pragma once

#include "pattern/grid.h"
#include "script/call.h"

// A float with a whole value will do.
int64_t script_integer(lua_State *lua, int index, const char *name, int64_t least, int64_t most);
// Within COORDINATE_LIMIT.
int64_t script_coordinate(lua_State *lua, int index, const char *name);
// With no NUL inside, so that it is safe as a path. It lives as long as the value.
const char *script_string(lua_State *lua, int index, const char *name);

// Fields of a table that cellua.check has passed. Each gives `fallback` for an absent field.
int64_t script_integer_field(lua_State *lua, int table, const char *key, int64_t fallback);
double script_number_field(lua_State *lua, int table, const char *key, double fallback);
bool script_boolean_field(lua_State *lua, int table, const char *key, bool fallback);
// It lives as long as the field.
const char *script_string_field(lua_State *lua, int table, const char *key, const char *fallback);
// The index of the field's text in `names`, which ends in NULL.
int script_choice_field(lua_State *lua, int table, const char *key, const char *const *names, int fallback);

// In the table on top of the stack.
void script_set_integer(lua_State *lua, const char *key, int64_t value);

// {x=, y=, width=, height=}. An empty rectangle is pushed as nil.
Rect script_rect(lua_State *lua, int index, const char *name);
void script_push_rect(lua_State *lua, Rect rect);

// {width=, height=, edges=, distinct=, shift_x=, shift_y=, mirrors_x=}, where an endless side is absent.
// The reader takes nil for the plane, and raises for a grid that cannot exist.
Grid script_grid(lua_State *lua, int index);
void script_push_grid(lua_State *lua, const Grid *grid);

// An integer, or past 64 bits a float.
void script_push_population(lua_State *lua, Population population);

// A list of the strings in `names`, which ends in NULL.
void script_push_names(lua_State *lua, const char *const *names);
