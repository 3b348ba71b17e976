#include "script/recorder.h"

#include "frame/layout.h"
#include "frame/palette.h"
#include "script/values.h"
#include "script/world.h"

// The user value: function(worlds) that gives a list of their views and a list of their labels.
enum { DESCRIBER = 1 };

static const HandleType RECORDER_TYPE;
static const char ALL_RECORDERS; // its address is the registry's key for a weak set of them

Recorder *script_recorder_check(lua_State *lua, int index) {
    return handle_check(lua, index, &RECORDER_TYPE);
}

bool script_recorder_close(lua_State *lua, int index, Ending ending, Error *error) {
    Handle *handle = handle_test(lua, index, &RECORDER_TYPE);
    if (!handle || !handle->object) return true;
    Recorder *recorder = handle->object;
    handle->object = NULL;
    return recorder_close(recorder, ending, error);
}

bool script_close_recorders(lua_State *lua, Ending ending, Error *error) {
    bool closed = true;
    Error later;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &ALL_RECORDERS) == LUA_TTABLE)
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
            closed &= script_recorder_close(lua, lua_gettop(lua) - 1, ending, closed ? error : &later);
    lua_pop(lua, 1);
    return closed;
}

// Of the recorder on top of the stack.
static void keep_track(lua_State *lua) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &ALL_RECORDERS) != LUA_TTABLE) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_newtable(lua);
        lua_pushliteral(lua, "k");
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
        lua_pushvalue(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &ALL_RECORDERS);
    }
    lua_pushvalue(lua, -2);
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

// A recorder that is dropped without being closed still gives its pictures.
static void release_recorder(void *recorder) {
    Error error;
    if (!recorder_close(recorder, ENDING_INTERRUPTED, &error)) warning("%s", error.message);
}

// Leaves a list of the worlds at `index`: a copy, so that no callback can change it.
static size_t list_worlds(lua_State *lua, int index) {
    bool is_list = lua_istable(lua, index);
    size_t count = is_list ? lua_rawlen(lua, index) : 1;
    if (count < 1 || count > FRAME_MAX_PANELS)
        script_fail(lua, "a frame must have from 1 to %d worlds, not %zu", FRAME_MAX_PANELS, count);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer place = 1; place <= (lua_Integer)count; place++) {
        if (is_list) lua_rawgeti(lua, index, place);
        if (!is_list) lua_pushvalue(lua, index);
        script_world_check(lua, lua_gettop(lua));
        lua_rawseti(lua, -2, place);
    }
    lua_replace(lua, index);
    return count;
}

// The worlds, views and labels are in lists on the stack, which keep them alive.
static Panel read_panel(lua_State *lua, int lists, lua_Integer place) {
    Panel panel = {0};
    int top = lua_gettop(lua);
    lua_rawgeti(lua, lists, place);
    panel.world = script_world_check(lua, top + 1);
    if (lua_rawgeti(lua, lists + 1, place) != LUA_TNIL) panel.view = script_rect(lua, top + 2, "frames.view");
    if (lua_rawgeti(lua, lists + 2, place) == LUA_TSTRING) panel.label = lua_tostring(lua, -1);
    lua_settop(lua, top);
    return panel;
}

// Callbacks may close the recorder or a world, so nothing is held until the last of them has returned.
static int recorder_method_add(lua_State *lua) {
    enum { SELF = 1, WORLDS };
    script_recorder_check(lua, SELF);
    lua_settop(lua, WORLDS);
    size_t count = list_worlds(lua, WORLDS);
    lua_rawgeti(lua, WORLDS, 1);
    if (!recorder_is_due(script_recorder_check(lua, SELF), script_world_check(lua, WORLDS + 1))) return 0;
    lua_settop(lua, WORLDS);
    lua_getiuservalue(lua, SELF, DESCRIBER);
    lua_pushvalue(lua, WORLDS);
    lua_call(lua, 1, 2);

    Panel *panels = lua_newuserdatauv(lua, count * sizeof *panels, 0);
    for (size_t index = 0; index < count; index++)
        panels[index] = read_panel(lua, WORLDS, (lua_Integer)index + 1);
    Error error;
    if (!recorder_add(script_recorder_check(lua, SELF), panels, count, &error)) script_raise(lua, &error);
    return 0;
}

static int recorder_method_close(lua_State *lua) {
    Error error;
    if (!script_recorder_close(lua, 1, ENDING_SUCCESS, &error)) script_raise(lua, &error);
    handle_close(lua, 1, &RECORDER_TYPE); // refuses any other type
    return 0;
}

// An error that is passing through is the one to report.
static int recorder_leave_scope(lua_State *lua) {
    if (lua_isnoneornil(lua, 2)) return recorder_method_close(lua);
    Error unused;
    script_recorder_close(lua, 1, interrupt_signal() ? ENDING_INTERRUPTED : ENDING_FAILURE, &unused);
    return 0;
}

static const HandleType RECORDER_TYPE = {
    .name = "recorder",
    .release = release_recorder,
    .methods = (const luaL_Reg[]){{"add", recorder_method_add}, {"close", recorder_method_close}, {0}},
    .metamethods = (const luaL_Reg[]){{"__close", recorder_leave_scope}, {0}},
    .user_values = 1,
};

// Colours come from Lua as 0xRRGGBBAA.
static Color color_of(lua_Integer bits) {
    return (Color){(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits};
}

static void read_color_list(lua_State *lua, int table, const char *key, Color *colors, int count) {
    lua_getfield(lua, table, key);
    for (int index = 0; index < count; index++) {
        lua_geti(lua, -1, index + 1);
        colors[index] = color_of(lua_tointeger(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

void script_theme_check(lua_State *lua, int index, Theme *theme) {
    index = lua_absindex(lua, index);
    theme->background = color_of(script_integer_field(lua, index, "background", 0));
    theme->live = color_of(script_integer_field(lua, index, "live", 0));
    theme->text = color_of(script_integer_field(lua, index, "text", 0));
    read_color_list(lua, index, "ramp", theme->ramp, THEME_RAMP_STOPS);
    read_color_list(lua, index, "accents", theme->accents, THEME_ACCENTS);
}

static void read_state_colors(lua_State *lua, int table, Colors *colors) {
    for (int state = 0; state < MAX_STATES; state++) {
        colors->is_set[state] = lua_geti(lua, table, state) != LUA_TNIL;
        colors->of_state[state] = color_of(lua_tointeger(lua, -1));
        lua_pop(lua, 1);
    }
}

static ViewKind read_view_kind(lua_State *lua, int table) {
    static const char *const NAMES[] = {"auto", "follow", "core", NULL};
    int type = lua_getfield(lua, table, "view");
    if (type == LUA_TTABLE) script_rect(lua, lua_gettop(lua), "frames.view");
    lua_pop(lua, 1);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) return VIEW_GIVEN;
    return (ViewKind)script_choice_field(lua, table, "view", NAMES, VIEW_AUTO);
}

static void read_options(lua_State *lua, int table, FrameOptions *options) {
    static const char *const COLOR_BYS[] = {"state", "age", "trail", NULL};
    static const char *const COMPRESSIONS[] = {"fast", "small", NULL};
    *options = (FrameOptions){
        .from = script_integer_field(lua, table, "from", 0),
        .cell = script_number_field(lua, table, "cell", 0),
        .view = read_view_kind(lua, table),
        .colors.theme_is_chosen = script_string_field(lua, table, "theme", NULL) != NULL,
        .color_by = (ColorBy)script_choice_field(lua, table, "color_by", COLOR_BYS, COLOR_BY_STATE),
        .gridlines = script_boolean_field(lua, table, "gridlines", false),
        .columns = script_integer_field(lua, table, "columns", 0),
        .spacetime = script_integer_field(lua, table, "spacetime", 0),
        .fps = script_number_field(lua, table, "fps", FRAME_DEFAULT_FPS),
        .loop = script_boolean_field(lua, table, "loop", true),
        .compression =
            (Compression)script_choice_field(lua, table, "compression", COMPRESSIONS, COMPRESSION_FAST),
        .limit = script_integer_field(lua, table, "limit", FRAME_DEFAULT_LIMIT),
    };
    if (lua_getfield(lua, table, "size") == LUA_TTABLE) {
        options->width = script_integer_field(lua, lua_gettop(lua), "width", 0);
        options->height = script_integer_field(lua, lua_gettop(lua), "height", 0);
    }
    lua_pop(lua, 1);
}

// native.recorder(checked frames, theme, colours by state, describer)
static int native_recorder(lua_State *lua) {
    enum { FRAMES = 1, THEME, COLORS, FUNCTION, OUTPUTS };
    FrameOptions options;
    lua_settop(lua, FUNCTION);
    read_options(lua, FRAMES, &options);
    script_theme_check(lua, THEME, &options.colors.theme);
    read_state_colors(lua, COLORS, &options.colors);

    lua_getfield(lua, FRAMES, "output");
    size_t count = lua_rawlen(lua, OUTPUTS);
    const char **paths = lua_newuserdatauv(lua, count * sizeof *paths, 0);
    for (size_t index = 0; index < count; index++) {
        lua_rawgeti(lua, OUTPUTS, (lua_Integer)index + 1);
        paths[index] = script_string(lua, lua_gettop(lua), "frames.output");
        lua_pop(lua, 1);
    }
    Handle *handle = handle_push(lua, &RECORDER_TYPE);
    lua_pushvalue(lua, FUNCTION);
    lua_setiuservalue(lua, -2, DESCRIBER);
    keep_track(lua);
    Error error;
    handle->object = recorder_create(&options, paths, count, &error);
    if (!handle->object) script_raise(lua, &error);
    return 1;
}

void script_recorder_register(lua_State *lua) {
    luaL_setfuncs(lua, (const luaL_Reg[]){{"recorder", native_recorder}, {0}}, 0);
    script_set_integer(lua, "frame_max_side", FRAME_MAX_SIDE);
    script_set_integer(lua, "frame_memory", max64(AGE_SHADES, TRAIL_SHADES));
}
