#include "script/rule.h"

#include <string.h>

#include "base/memory.h"
#include "rule/file/rule_file.h"
#include "rule/named.h"
#include "script/chance.h"
#include "script/handle.h"
#include "script/rule_function.h"
#include "script/values.h"

static void release_rule(void *object) {
    ScriptRule *held = object;
    rule_release(held->rule);
    memory_free(held);
}

static const HandleType RULE_TYPE;

static const ScriptRule *check_rule(lua_State *lua, int index) {
    const ScriptRule *held = handle_check(lua, index, &RULE_TYPE);
    if (!held->rule) script_fail(lua, "the rule is closed");
    return held;
}

static void push_suffix(lua_State *lua, const ScriptRule *held) {
    char text[SUFFIX_TEXT_SIZE];
    suffix_format(&held->suffix.grid, text);
    lua_pushstring(lua, text);
}

static int rule_tostring(lua_State *lua) {
    const ScriptRule *held = check_rule(lua, 1);
    lua_pushstring(lua, held->rule->name);
    push_suffix(lua, held);
    lua_concat(lua, 2);
    return 1;
}

static int rule_equals(lua_State *lua) {
    bool are_equal = handle_test(lua, 1, &RULE_TYPE) && handle_test(lua, 2, &RULE_TYPE);
    if (are_equal) {
        const ScriptRule *a = check_rule(lua, 1), *b = check_rule(lua, 2);
        are_equal = strcmp(a->rule->name, b->rule->name) == 0 &&
                    grid_equal(&a->suffix.grid, &b->suffix.grid) &&
                    (!a->rule->source || !b->rule->source || strcmp(a->rule->source, b->rule->source) == 0);
    }
    lua_pushboolean(lua, are_equal);
    return 1;
}

static int rule_field(lua_State *lua) {
    static const char *const LATTICE_NAMES[] = {"square", "hexagonal", "triangular"};
    const ScriptRule *held = check_rule(lua, 1);
    const Rule *rule = held->rule;
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (strcmp(key, "name") == 0)
        lua_pushstring(lua, rule->name);
    else if (strcmp(key, "suffix") == 0 && held->suffix.is_present)
        push_suffix(lua, held);
    else if (strcmp(key, "states") == 0)
        lua_pushinteger(lua, rule->states);
    else if (strcmp(key, "range") == 0)
        lua_pushinteger(lua, rule->range);
    else if (strcmp(key, "has_chance") == 0)
        lua_pushboolean(lua, rule->has_chance);
    else if (strcmp(key, "is_one_dimensional") == 0)
        lua_pushboolean(lua, rule->is_one_dimensional);
    else if (strcmp(key, "lattice") == 0)
        lua_pushstring(lua, LATTICE_NAMES[rule->lattice]);
    else
        lua_pushnil(lua);
    return 1;
}

static const HandleType RULE_TYPE = {
    .name = "rule",
    .release = release_rule,
    .metamethods =
        (const luaL_Reg[]){
            {"__index", rule_field}, {"__tostring", rule_tostring}, {"__eq", rule_equals}, {0}},
};

ScriptRule *script_rule_new(lua_State *lua) {
    Handle *handle = handle_push(lua, &RULE_TYPE);
    Error error;
    ScriptRule *held = handle->object = memory_new(1, sizeof *held, &error);
    if (!held) script_raise(lua, &error);
    held->suffix.grid = GRID_PLANE;
    return held;
}

// Text goes by way of Lua, which knows the script's folder.
const ScriptRule *script_rule_check(lua_State *lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_type(lua, index) == LUA_TSTRING) script_convert(lua, index, "cellua.rule", "new");
    return check_rule(lua, index);
}

static int native_rule_from_text(lua_State *lua) {
    const char *text = script_string(lua, 1, "a rule");
    RuleOrigin origin = {.folder = luaL_optstring(lua, 2, NULL), .allows_paths = true};
    ScriptRule *held = script_rule_new(lua);
    Error error;
    if (!(held->rule = rule_parse(text, &origin, &held->suffix, &error))) script_raise(lua, &error);
    return 1;
}

static int native_rule_from_function(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    ScriptRule *held = script_rule_new(lua);
    Error error;
    if (!(held->rule = rule_function_create(lua, 1, &error))) script_raise(lua, &error);
    return 1;
}

static int native_named_rules(lua_State *lua) {
    lua_createtable(lua, (int)NAMED_RULE_COUNT, 0);
    for (size_t i = 0; i < NAMED_RULE_COUNT; i++) {
        lua_newtable(lua);
        lua_pushstring(lua, NAMED_RULES[i].name);
        lua_setfield(lua, -2, "name");
        Span definition = span_of(NAMED_RULES[i].definition);
        if (span_first(definition) == '@') definition = rule_file_name(definition);
        lua_pushlstring(lua, definition.at, span_size(definition));
        lua_setfield(lua, -2, "rule");
        lua_pushstring(lua, NAMED_RULES[i].description);
        lua_setfield(lua, -2, "description");
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

void script_rule_register(lua_State *lua) {
    static const luaL_Reg FUNCTIONS[] = {{"chance", script_chance},
                                         {"named_rules", native_named_rules},
                                         {"rule_from_function", native_rule_from_function},
                                         {"rule_from_text", native_rule_from_text},
                                         {0}};
    luaL_setfuncs(lua, FUNCTIONS, 0);
}
