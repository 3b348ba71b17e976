#include "script/rule_function.h"

#include <lualib.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "script/chance.h"
#include "script/surroundings.h"

enum { FUNCTION_VALUE = 1, GENERATOR_VALUE = 2 }; // user values of the surroundings
enum { GENERATOR_MAX_SIZE = 64, STACK_NEEDED = 8 };

typedef struct RuleFunction {
    lua_State *lua; // the main thread, where signals can end a call
    int reference;  // keeps the surroundings, and through them the rest
    Surroundings *surroundings;
    const void *generator; // the state of math.random: any use of it shows there, under whatever name
    size_t generator_size;
} RuleFunction;

static bool read_result(const RuleFunction *function, Outcome *outcome, Error *error) {
    lua_State *lua = function->lua;
    int states = function->surroundings->survey.states;
    char shown[64];
    if (script_to_outcome(lua, -1, outcome)) {
        size_t i = 0;
        while (i < outcome->count && outcome->branches[i].next < (Decision)states) i++;
        if (i == outcome->count) return true;
        snprintf(shown, sizeof shown, "%u", outcome->branches[i].next);
    } else if (lua_type(lua, -1) == LUA_TNUMBER) {
        snprintf(shown, sizeof shown, "%.14g", lua_tonumber(lua, -1));
    } else if (lua_isboolean(lua, -1)) {
        snprintf(shown, sizeof shown, "%s", lua_toboolean(lua, -1) ? "true" : "false");
    } else {
        snprintf(shown, sizeof shown, "%s%s", lua_isnil(lua, -1) ? "" : "a ", luaL_typename(lua, -1));
    }
    return fail(error, "it returned %s, not a state from 0 to %d", shown, states - 1);
}

static bool call_function(const RuleFunction *function, int state, Outcome *outcome, Error *error) {
    lua_State *lua = function->lua;
    if (!lua_checkstack(lua, STACK_NEEDED)) return fail_as(error, ERROR_MEMORY, "out of memory in Lua");
    unsigned char generator[GENERATOR_MAX_SIZE];
    memcpy(generator, function->generator, function->generator_size);
    int top = lua_gettop(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function->reference);
    lua_getiuservalue(lua, -1, FUNCTION_VALUE);
    lua_pushinteger(lua, state);
    lua_pushvalue(lua, -3);
    bool ok = script_call(lua, 2, 1, error);
    if (ok && memcmp(generator, function->generator, function->generator_size) != 0)
        ok = fail(error, "a rule cannot call math.random; return cellua.chance(p, a, b) instead");
    ok = ok && read_result(function, outcome, error);
    lua_settop(lua, top);
    return ok;
}

static bool decide(void *context, const Witness *witness, Outcome *outcome, Error *error) {
    const RuleFunction *function = context;
    Surroundings *surroundings = function->surroundings;
    if (surroundings->witness) return fail(error, "a rule cannot run itself");
    int state = survey_own_state(witness);
    surroundings->witness = witness;
    surroundings->reading_count = 0;
    bool ok = call_function(function, state, outcome, error);
    surroundings->witness = NULL;
    if (ok || error->kind != ERROR_FAILED) return ok;
    char readings[ERROR_MESSAGE_SIZE / 2];
    surroundings_describe(surroundings, readings, sizeof readings);
    return fail_at(error, "the rule failed for state %d%s: ", state, readings);
}

static void release(void *context) {
    RuleFunction *function = context;
    if (lua_checkstack(function->lua, STACK_NEEDED))
        luaL_unref(function->lua, LUA_REGISTRYINDEX, function->reference);
    memory_free(function);
}

// Leaves the generator, or nil, on the stack.
static void push_generator(lua_State *lua, RuleFunction *function) {
    int top = lua_gettop(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    bool is_found = lua_getfield(lua, -1, LUA_MATHLIBNAME) == LUA_TTABLE &&
                    lua_getfield(lua, -1, "random") == LUA_TFUNCTION && lua_getupvalue(lua, -1, 1) &&
                    lua_type(lua, -1) == LUA_TUSERDATA && lua_rawlen(lua, -1) <= GENERATOR_MAX_SIZE;
    if (!is_found) lua_pushnil(lua);
    function->generator = is_found ? lua_touserdata(lua, -1) : "";
    function->generator_size = lua_rawlen(lua, -1);
    lua_replace(lua, top + 1);
    lua_settop(lua, top + 1);
}

Rule *rule_function_create(lua_State *lua, int index, Error *error) {
    index = lua_absindex(lua, index);
    RuleFunction function = {.surroundings = surroundings_push(lua, index)};
    lua_getfield(lua, index, "decide");
    lua_setiuservalue(lua, -2, FUNCTION_VALUE);
    push_generator(lua, &function);
    lua_setiuservalue(lua, -2, GENERATOR_VALUE);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    function.lua = lua_tothread(lua, -1);
    lua_pop(lua, 1);
    // The copy on the stack keeps the survey when the oracle is released.
    lua_pushvalue(lua, -1);
    function.reference = luaL_ref(lua, LUA_REGISTRYINDEX);

    RuleFunction *kept = memory_new(1, sizeof *kept, error);
    Rule *rule = NULL;
    if (kept) {
        *kept = function;
        rule = survey_create_rule(&function.surroundings->survey, (Oracle){decide, release, kept}, error);
    } else {
        luaL_unref(lua, LUA_REGISTRYINDEX, function.reference);
    }
    lua_pop(lua, 1);
    return rule;
}
