#include "script/run.h"

#include <inttypes.h>

#include "base/memory.h"
#include "run/settled.h"
#include "script/signal.h"
#include "script/state.h"
#include "script/stats.h"
#include "script/values.h"
#include "script/world.h"

// Where native_run keeps things on the stack. Hooks run with no protection of their own, so they only copy
// these and call through script_call.
typedef enum Slot {
    SLOT_WORLD = 1,
    SLOT_SPEC,
    SLOT_ON_STEP,
    SLOT_STEP,
    SLOT_SAVE,
    SLOT_RECORDER,
    SLOT_STATS,
    SLOT_PLOT,
    SLOT_RESUME,
    SLOT_ORIGIN,
    SLOT_WHEN,
    SLOT_ADD,    // the recorder's method
    SLOT_FIELDS, // what on_step last returned
} Slot;

static const char *const SLOT_KEYS[] = {"on_step", "step",   "save",   "recorder", "stats",
                                        "plot",    "resume", "origin", "when"};

enum { RESCUE_MIN_BYTES = 32 << 20 };

typedef struct Host {
    lua_State *lua;
    Handle *world;
    Logbook *stats;
    Plot *plot;
} Host;

static bool call(Host *host, int arguments, int results, Error *error) {
    host->world->is_busy = false;
    bool ok = script_call(host->lua, arguments, results, error);
    host->world->is_busy = true;
    return ok;
}

// Leaves one result.
static bool call_user(Host *host, Slot function, Error *error) {
    lua_pushvalue(host->lua, (int)function);
    lua_pushvalue(host->lua, SLOT_WORLD);
    bool was_winding_up = script_set_winding_up(false);
    bool ok = call(host, 1, 1, error);
    script_set_winding_up(was_winding_up);
    return ok;
}

static bool hook_on_step(void *context, World *world, Error *error) {
    (void)world;
    Host *host = context;
    if (!call_user(host, SLOT_ON_STEP, error)) return false;
    lua_replace(host->lua, SLOT_FIELDS);
    return true;
}

static bool hook_record(void *context, World *world, Error *error) {
    Host *host = context;
    lua_State *lua = host->lua;
    if (host->stats && !script_stats_add(lua, SLOT_FIELDS, host->stats, world, error)) return false;
    if (host->plot) {
        Census census;
        if (!world_census(world, &census, error)) return false;
        plot_add(host->plot, world_generation(world), census.population);
    }
    if (lua_isnil(lua, SLOT_RECORDER)) return true;
    lua_pushvalue(lua, SLOT_ADD);
    lua_pushvalue(lua, SLOT_RECORDER);
    lua_pushvalue(lua, SLOT_WORLD);
    return call(host, 2, 0, error);
}

static bool hook_when(void *context, World *world, bool *is_met, Error *error) {
    (void)world;
    Host *host = context;
    if (!call_user(host, SLOT_WHEN, error)) return false;
    *is_met = lua_toboolean(host->lua, -1);
    lua_pop(host->lua, 1);
    return true;
}

static bool hook_step(void *context, World *world, int64_t *generations, Error *error) {
    Host *host = context;
    lua_State *lua = host->lua;
    if (!call_user(host, SLOT_STEP, error)) return false;
    bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
    *generations = is_number ? lua_tointeger(lua, -1) : 0;
    char shown[32];
    if (*generations < 1) {
        if (is_number) (void)snprintf(shown, sizeof shown, "%.14g", lua_tonumber(lua, -1));
        fail(error, "at generation %" PRId64 " the step function gave %s, not a whole number of 1 or more",
             world_generation(world), is_number ? shown : luaL_typename(lua, -1));
    }
    lua_pop(lua, 1);
    return *generations >= 1;
}

static void push_position(lua_State *lua, const RunPosition *position) {
    lua_createtable(lua, 0, 5);
    script_set_integer(lua, "start", position->start);
    script_set_integer(lua, "step_end", position->step_end);
    lua_pushboolean(lua, position->is_recorded);
    lua_setfield(lua, -2, "is_recorded");
    lua_pushboolean(lua, position->is_edited);
    lua_setfield(lua, -2, "is_edited");
    lua_pushnumber(lua, position->seconds);
    lua_setfield(lua, -2, "seconds");
}

static RunPosition read_position(lua_State *lua, int index) {
    return (RunPosition){
        .start = script_integer_field(lua, index, "start", 0),
        .step_end = script_integer_field(lua, index, "step_end", 0),
        .is_recorded = script_boolean_field(lua, index, "is_recorded", false),
        .is_edited = script_boolean_field(lua, index, "is_edited", false),
        .seconds = script_number_field(lua, index, "seconds", 0),
    };
}

// (save, RunPosition * or NULL) -> whether it saved
static int save_protected(lua_State *lua) {
    const RunPosition *position = lua_touserdata(lua, 2);
    lua_settop(lua, 1);
    if (position) push_position(lua, position);
    lua_call(lua, position != NULL, 1);
    return 1;
}

static bool call_save(Host *host, const RunPosition *position, bool *is_saved, Error *error) {
    lua_pushcfunction(host->lua, save_protected);
    lua_pushvalue(host->lua, SLOT_SAVE);
    lua_pushlightuserdata(host->lua, (void *)position);
    if (!call(host, 2, 1, error)) return false;
    *is_saved = lua_toboolean(host->lua, -1);
    lua_pop(host->lua, 1);
    return true;
}

static bool hook_checkpoint(void *context, World *world, const RunPosition *position, Error *error) {
    (void)world;
    bool is_saved;
    return call_save(context, position, &is_saved, error);
}

// Saving takes a copy of the cells, for which the limit is doubled: the default is half of what there is.
static void rescue(Host *host, const RunResult *result, Error *error) {
    int64_t generation = world_generation(host->world->object);
    bool is_saved = false;
    if (!lua_isnil(host->lua, SLOT_SAVE)) {
        size_t limit = memory_limit(), more = limit > RESCUE_MIN_BYTES ? limit : RESCUE_MIN_BYTES;
        memory_set_limit(more > SIZE_MAX - limit ? SIZE_MAX : limit + more);
        Error failure;
        if (!call_save(host, result->is_torn ? NULL : &result->position, &is_saved, &failure))
            warning("%s", failure.message);
        memory_set_limit(limit);
    }
    fail_as(error, ERROR_MEMORY, "%s; the run got to generation %" PRId64 "%s", error->message, generation,
            is_saved ? ", which is saved" : "");
}

static Stop read_stop(lua_State *lua, int index) {
    return (Stop){
        .generations = script_integer_field(lua, index, "generations", STOP_UNSET),
        .population_above = script_integer_field(lua, index, "population_above", STOP_UNSET),
        .population_below = script_integer_field(lua, index, "population_below", STOP_UNSET),
        .size_above = script_integer_field(lua, index, "size_above", STOP_UNSET),
        .seconds = script_number_field(lua, index, "seconds", STOP_UNSET),
        .extinct = script_boolean_field(lua, index, "extinct", false),
        .cycle = script_boolean_field(lua, index, "cycle", false),
        .settled = script_boolean_field(lua, index, "settled", false) ? settled_watcher_create : NULL,
    };
}

RunSpec script_run_spec(lua_State *lua, int index) {
    luaL_checktype(lua, index, LUA_TTABLE);
    RunSpec spec = {.record_from = script_integer_field(lua, index, "record_from", 0),
                    .activity = script_boolean_field(lua, index, "shows_progress", false) ? "running" : NULL};
    spec.step =
        lua_getfield(lua, index, "step") == LUA_TNUMBER ? script_integer(lua, -1, "step", 1, INT64_MAX) : 1;
    lua_getfield(lua, index, "stop");
    spec.stop = read_stop(lua, -1);
    lua_pop(lua, 2);
    return spec;
}

static RunHooks choose_hooks(Host *host, bool has_checkpoints) {
    lua_State *lua = host->lua;
    return (RunHooks){
        .context = host,
        .on_step = lua_isnil(lua, SLOT_ON_STEP) ? NULL : hook_on_step,
        .record = host->stats || host->plot || !lua_isnil(lua, SLOT_RECORDER) ? hook_record : NULL,
        .when = lua_isnil(lua, SLOT_WHEN) ? NULL : hook_when,
        .step = lua_isfunction(lua, SLOT_STEP) ? hook_step : NULL,
        .checkpoint = has_checkpoints ? hook_checkpoint : NULL,
    };
}

static void push_outcome(lua_State *lua, const RunResult *result) {
    lua_newtable(lua);
    lua_pushstring(lua, REASON_NAMES[result->reason]);
    lua_setfield(lua, -2, "reason");
    lua_pushnumber(lua, result->position.seconds);
    lua_setfield(lua, -2, "seconds");
    const Recurrence *recurrence = &result->recurrence;
    if (!recurrence->period) return;
    script_set_integer(lua, "period", recurrence->period);
    script_set_integer(lua, "dx", recurrence->dx);
    script_set_integer(lua, "dy", recurrence->dy);
    script_set_integer(lua, "since", recurrence->since);
    script_set_integer(lua, "escaped", recurrence->escaped);
}

// (World, spec) -> the result so far, and the position unless a hook was cut short
static int native_run(lua_State *lua) {
    RunSpec spec = script_run_spec(lua, SLOT_SPEC);
    spec.checkpoint_seconds = script_number_field(lua, SLOT_SPEC, "save_every", -1);
    lua_settop(lua, SLOT_SPEC);
    for (size_t i = 0; i < COUNT_OF(SLOT_KEYS); i++) lua_getfield(lua, SLOT_SPEC, SLOT_KEYS[i]);
    if (!lua_isnil(lua, SLOT_RECORDER)) lua_getfield(lua, SLOT_RECORDER, "add");
    lua_settop(lua, SLOT_FIELDS);

    RunPosition resume;
    if (!lua_isnil(lua, SLOT_RESUME)) {
        resume = read_position(lua, SLOT_RESUME);
        spec.resume = &resume;
    }
    if (!lua_isnil(lua, SLOT_ORIGIN)) spec.origin = script_world_check(lua, SLOT_ORIGIN);
    Host host = {lua, script_world_check_idle(lua, SLOT_WORLD), script_stats_check(lua, SLOT_STATS),
                 script_plot_check(lua, SLOT_PLOT)};
    spec.hooks = choose_hooks(&host, spec.checkpoint_seconds >= 0);

    RunResult result;
    Error error;
    host.world->pins++;
    host.world->is_busy = true;
    bool ok = run_world(host.world->object, &spec, &result, &error);
    if (!ok && error.kind == ERROR_MEMORY) rescue(&host, &result, &error);
    host.world->is_busy = false;
    host.world->pins--;
    if (!ok) script_raise(lua, &error);

    script_renew_grace(); // for on_finish
    push_outcome(lua, &result);
    if (result.is_torn) return 1;
    push_position(lua, &result.position);
    return 2;
}

static int native_check_interrupt(lua_State *lua) {
    script_check_interrupt(lua);
    return 0;
}

static int native_set_winding_up(lua_State *lua) {
    lua_pushboolean(lua, script_set_winding_up(lua_toboolean(lua, 1)));
    return 1;
}

void script_run_register(lua_State *lua) {
    static const luaL_Reg functions[] = {{"run", native_run},
                                         {"check_interrupt", native_check_interrupt},
                                         {"set_winding_up", native_set_winding_up},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
    script_push_names(lua, REASON_NAMES + 1);
    lua_setfield(lua, -2, "REASONS");
}
