// The inside of the Lua type Pattern, for the files that make up its binding.
#pragma once

#include "script/pattern.h"

// A soup stays a recipe until its cells are asked for, so that it can fill a vast grid without a copy.
typedef struct SoupRecipe {
    Soup soup;
    bool has_width, has_height, has_seed;
} SoupRecipe;

typedef struct PatternValue {
    Document *source;  // as it was given, for a world, which may have another grid; NULL for a soup
    Document *settled; // on its own grid, for the methods; made on first use
    SoupRecipe recipe;
} PatternValue;

// Pushes a Pattern that holds nothing yet.
PatternValue *pattern_value_push(lua_State *lua);
// NULL unless the value is a Pattern; the second raises instead.
PatternValue *pattern_value_test(lua_State *lua, int index);
PatternValue *pattern_value_check(lua_State *lua, int index);
// Raises for a soup that only a world can complete.
const Document *pattern_value_settled(lua_State *lua, int index);
// Gives a new value its document, or raises the error if that is NULL. Returns 1, for the value.
int pattern_value_finish(lua_State *lua, PatternValue *value, Document *source, const Error *error);

extern const luaL_Reg PATTERN_METAMETHODS[];
