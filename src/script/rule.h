// The Lua type Rule: a rule, and the grid that its text named, if any.
#pragma once

#include <lua.h>

#include "rule/parse.h"

typedef struct ScriptRule {
    Rule *rule; // released when the value is collected
    GridSuffix suffix;
} ScriptRule;

// Pushes a Rule that holds nothing yet: make it first, then store a reference in it.
ScriptRule *script_rule_new(lua_State *lua);
// Raises an error unless the value is a Rule or the user's rule text, which it replaces with a Rule.
// The result lives as long as the value.
const ScriptRule *script_rule_check(lua_State *lua, int index);

// Adds what cellua.rule needs to the table on top of the stack.
void script_rule_register(lua_State *lua);
