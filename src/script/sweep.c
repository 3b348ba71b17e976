#include "script/sweep.h"

#include "base/memory.h"
#include "run/sweep/sweep.h"
#include "script/ledger.h"
#include "script/pattern.h"
#include "script/rule.h"
#include "script/run.h"
#include "script/values.h"
#include "script/world.h"

static void release_plan(void *plan) {
    plan_destroy(plan);
    memory_free(plan);
}

// Its user value is the list of rules, whose spellings the plan borrows.
static const HandleType PLAN_TYPE = {"plan", release_plan, .user_values = 1};

// On top of the stack is {rule, spelling} or {lowest, highest}.
static bool add_rules(lua_State *lua, Plan *plan, Error *error) {
    int entry = lua_gettop(lua);
    if (lua_getfield(lua, entry, "rule") != LUA_TNIL)
        return plan_add_rule(plan, script_rule_check(lua, entry + 1)->rule,
                             script_string_field(lua, entry, "spelling", NULL), error);
    lua_getfield(lua, entry, "lowest");
    lua_getfield(lua, entry, "highest");
    return plan_add_rule_range(plan, script_rule_check(lua, entry + 2)->rule,
                               script_rule_check(lua, entry + 3)->rule, error);
}

// (a list of rules and ranges, a list of {first, last}) -> the plan, and how many runs it has
static int native_plan(lua_State *lua) {
    lua_settop(lua, 2);
    Handle *handle = handle_push(lua, &PLAN_TYPE);
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, 3, 1);
    Error error;
    Plan *plan = handle->object = memory_new(1, sizeof *plan, &error);
    bool ok = plan != NULL;
    for (lua_Integer i = 1; ok && lua_geti(lua, 1, i) == LUA_TTABLE; i++, lua_settop(lua, 3))
        ok = add_rules(lua, plan, &error);
    for (lua_Integer i = 1; ok && lua_geti(lua, 2, i) == LUA_TTABLE; i++, lua_settop(lua, 3))
        ok = plan_add_seeds(plan, script_integer_field(lua, lua_gettop(lua), "first", 0),
                            script_integer_field(lua, lua_gettop(lua), "last", 0), &error);
    if (!ok) script_raise(lua, &error);
    lua_settop(lua, 3);
    lua_pushinteger(lua, plan_runs(plan));
    return 2;
}

// Where native_sweep keeps things on the stack.
typedef enum Slot {
    SLOT_PLAN = 1,
    SLOT_LEDGER,
    SLOT_SPEC,
    SLOT_WORLD,
    SLOT_PATTERN,
    SLOT_PLAY,
    SLOT_SEE_ROW
} Slot;

typedef struct Host {
    lua_State *lua;
    // For runs that need no Lua code.
    WorldSpec world;
    int64_t generation;
    bool is_fitted;
    RunSpec run;
    // Of the call under way.
    const PlannedRun *planned;
    Trial *trial;
    const Row *row;
} Host;

// Calls function(host, the value in `slot`) where it may raise.
static bool protect(Host *host, lua_CFunction function, Slot slot, Error *error) {
    lua_pushcfunction(host->lua, function);
    lua_pushlightuserdata(host->lua, host);
    lua_pushvalue(host->lua, (int)slot);
    return script_call(host->lua, 2, 0, error);
}

static int put_pattern(lua_State *lua) {
    const Host *host = lua_touserdata(lua, 1);
    if (!lua_isnil(lua, 2)) script_pattern_start(lua, 2, host->trial->world, host->is_fitted);
    return 0;
}

static bool play_in_c(void *context, const PlannedRun *run, Trial *trial, Error *error) {
    Host *host = context;
    host->trial = trial;
    host->world.rule = run->rule;
    host->world.seed = (uint64_t)run->seed;
    trial->world = world_create(&host->world, host->generation, error);
    return trial->world && protect(host, put_pattern, SLOT_PATTERN, error) &&
           trial_run(trial, host->run, error);
}

static int note_step(lua_State *lua) {
    Error error;
    if (!curve_note_step(lua_touserdata(lua, lua_upvalueindex(1)), script_world_check(lua, 1), &error))
        script_raise(lua, &error);
    return 0;
}

// play(entry, rule, seed, note_step) gives the result, and a world that nothing else refers to.
static int call_play(lua_State *lua) {
    const Host *host = lua_touserdata(lua, 1);
    Trial *trial = host->trial;
    lua_pushinteger(lua, (lua_Integer)host->planned->entry + 1);
    ScriptRule *rule = script_rule_new(lua);
    rule->rule = rule_retain(host->planned->rule);
    lua_pushinteger(lua, host->planned->seed);
    lua_pushlightuserdata(lua, &trial->curve);
    lua_pushcclosure(lua, note_step, 1);
    lua_call(lua, 4, 2);

    trial->result = (RunResult){
        .reason = (Reason)script_choice_field(lua, 2, "reason", REASON_NAMES, REASON_NONE),
        .recurrence = {script_integer_field(lua, 2, "period", 0), script_integer_field(lua, 2, "dx", 0),
                       script_integer_field(lua, 2, "dy", 0), script_integer_field(lua, 2, "since", 0),
                       script_integer_field(lua, 2, "escaped", 0)},
        .position = {host->generation, .step_end = script_integer_field(lua, 2, "generation", 0)},
    };
    trial->world = script_world_check(lua, 3);
    script_world_handle(lua, 3)->object = NULL;
    return 0;
}

static bool play_in_lua(void *context, const PlannedRun *run, Trial *trial, Error *error) {
    Host *host = context;
    host->planned = run;
    host->trial = trial;
    return protect(host, call_play, SLOT_PLAY, error);
}

static int call_see_row(lua_State *lua) {
    const Host *host = lua_touserdata(lua, 1);
    lua_createtable(lua, FIELD_COUNT, 0);
    for (int i = 0; i < FIELD_COUNT; i++) {
        lua_pushstring(lua, host->row->fields[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_call(lua, 1, 0);
    return 0;
}

static bool see_row(void *context, const Row *row, Error *error) {
    Host *host = context;
    host->row = row;
    return protect(host, call_see_row, SLOT_SEE_ROW, error);
}

static Host read_host(lua_State *lua) {
    Host host = {.lua = lua, .run = script_run_spec(lua, SLOT_SPEC)};
    lua_getfield(lua, SLOT_WORLD, "grid");
    host.world.grid = script_grid(lua, lua_gettop(lua));
    lua_pop(lua, 1);
    host.world.engine =
        (EngineChoice)script_choice_field(lua, SLOT_WORLD, "engine", ENGINE_NAMES, ENGINE_AUTO);
    host.generation = script_integer_field(lua, SLOT_WORLD, "generation", 0);
    host.is_fitted = script_boolean_field(lua, SLOT_WORLD, "is_fitted", false);
    return host;
}

// (plan, Ledger, {world, step, stop, play, see_row, and the plain fields of SweepSpec})
static int native_sweep(lua_State *lua) {
    lua_settop(lua, SLOT_SPEC);
    lua_getfield(lua, SLOT_SPEC, "world");
    lua_getfield(lua, SLOT_WORLD, "pattern");
    lua_getfield(lua, SLOT_SPEC, "play");
    lua_getfield(lua, SLOT_SPEC, "see_row");
    Host host = read_host(lua);
    SweepSpec spec = {
        .plan = handle_check(lua, SLOT_PLAN, &PLAN_TYPE),
        .shard = script_integer_field(lua, SLOT_SPEC, "shard", 1) - 1,
        .shards = script_integer_field(lua, SLOT_SPEC, "shards", 1),
        .done = script_integer_field(lua, SLOT_SPEC, "done", 0),
        .id = script_string_field(lua, SLOT_SPEC, "id", ""),
        .command = script_string_field(lua, SLOT_SPEC, "command", NULL),
        .grid = host.world.grid,
        .stop = host.run.stop,
        .isolates = script_boolean_field(lua, SLOT_SPEC, "isolates", false),
        .context = &host,
        .play = lua_isnil(lua, SLOT_PLAY) ? play_in_c : play_in_lua,
        .see_row = lua_isnil(lua, SLOT_SEE_ROW) ? NULL : see_row,
    };
    // A worker must not be the one to finalise what is garbage already, such as a recorder left open.
    lua_gc(lua, LUA_GCCOLLECT);
    Error error;
    if (!sweep_run(&spec, script_ledger_check(lua, SLOT_LEDGER), &error)) script_raise(lua, &error);
    return 0;
}

// (Pattern) -> an integer that tells its cells from nearly all others
static int native_pattern_digest(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)pattern_digest(script_pattern_check(lua, 1)));
    return 1;
}

void script_sweep_register(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"plan", native_plan}, {"sweep", native_sweep}, {"pattern_digest", native_pattern_digest}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
