#include "script/filming.h"

#include "run/extent.h"
#include "script/recorder.h"
#include "script/run.h"
#include "script/values.h"
#include "script/world.h"

// (recorder, world) -> whether it needs every step
static int native_watches_steps(lua_State *lua) {
    lua_pushboolean(lua, recorder_watches_steps(script_recorder_check(lua, 1), script_world_check(lua, 2)));
    return 1;
}

// If the run ahead runs out of memory so will the run, but that should still leave its frames and its `save`.
static bool look_ahead(lua_State *lua, Handle *world, const RunSpec *spec, int64_t most_steps, Rect *window) {
    Error error;
    world->pins++;
    world->is_busy = true;
    bool ok = run_extent(world->object, spec, most_steps, window, &error);
    world->is_busy = false;
    world->pins--;
    if (!ok && error.kind != ERROR_MEMORY) script_raise(lua, &error);
    if (!ok) warning("out of memory while looking ahead for the view, so the camera follows the pattern");
    return ok;
}

// (recorder, world, spec, {start, frames, is_certain, look_ahead}): `is_certain` if there cannot be fewer
// frames; `look_ahead` is the most steps to try, if any.
static int native_plan(lua_State *lua) {
    RunSpec spec = script_run_spec(lua, 3);
    RunPlan plan = {.start = script_integer_field(lua, 4, "start", 0),
                    .frames = script_integer_field(lua, 4, "frames", 0)};
    int64_t most_steps = script_integer_field(lua, 4, "look_ahead", 0);
    Handle *world = script_world_check_idle(lua, 2);
    Error error;
    if (script_boolean_field(lua, 4, "is_certain", false) &&
        !recorder_check_length(script_recorder_check(lua, 1), plan.frames, &error))
        script_raise(lua, &error);
    if (most_steps > 0 && recorder_wants_window(script_recorder_check(lua, 1), world->object))
        plan.has_window = look_ahead(lua, world, &spec, most_steps, &plan.window);
    recorder_plan(script_recorder_check(lua, 1), &plan);
    return 0;
}

// (recorder, world), and with a checkpoint's text after them it goes on from there.
static int native_resume(lua_State *lua) {
    Recorder *recorder = script_recorder_check(lua, 1);
    const char *state = luaL_optstring(lua, 3, NULL);
    Error error;
    if (!recorder_check_resumable(recorder, script_world_check(lua, 2), &error) ||
        (state && !recorder_resume(recorder, state, &error)))
        script_raise(lua, &error);
    return 0;
}

static int native_checkpoint(lua_State *lua) {
    char state[RECORDER_STATE_SIZE];
    Error error;
    if (!recorder_checkpoint(script_recorder_check(lua, 1), state, &error)) script_raise(lua, &error);
    lua_pushstring(lua, state);
    return 1;
}

// (recorder, is_interrupted) -> how many frames it made
static int native_finish(lua_State *lua) {
    int64_t count = recorder_frame_count(script_recorder_check(lua, 1));
    Error error;
    if (!script_recorder_close(lua, 1, lua_toboolean(lua, 2) ? ENDING_INTERRUPTED : ENDING_SUCCESS, &error))
        script_raise(lua, &error);
    lua_pushinteger(lua, count);
    return 1;
}

// The run has failed, and its own error is the one to tell.
static int native_abandon(lua_State *lua) {
    Error ignored;
    script_recorder_close(lua, 1, ENDING_FAILURE, &ignored);
    return 0;
}

void script_filming_register(lua_State *lua) {
    static const luaL_Reg functions[] = {{"watches_steps", native_watches_steps},
                                         {"plan", native_plan},
                                         {"resume", native_resume},
                                         {"checkpoint", native_checkpoint},
                                         {"finish", native_finish},
                                         {"abandon", native_abandon},
                                         {0}};
    luaL_newlib(lua, functions);
    script_set_integer(lua, "DEFAULT_LIMIT", FRAME_DEFAULT_LIMIT);
    lua_setfield(lua, -2, "filming");
}
