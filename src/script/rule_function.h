// A rule written as a Lua function.
#pragma once

#include "rule/rule.h"
#include "script/call.h"

// From the table at `index`, which cellua.rule has checked: { decide=, by_count=, states=, shape=, range=,
// offsets= }. It may raise before it has acquired anything.
Rule *rule_function_create(lua_State *lua, int index, Error *error);
