#include "script/surroundings.h"

#include <stdio.h>
#include <string.h>

#include "rule/notation/shape.h"
#include "script/values.h"

// In reading order.
static const char *const DIRECTIONS[] = {"nw", "n", "ne", "w", "", "e", "sw", "s", "se"};

// Keys run from 0 for counts, and from 1 for cells.
static lua_Integer last_key(const Surroundings *surroundings) {
    const Survey *survey = &surroundings->survey;
    return survey->by_count ? survey->states - 1 : (lua_Integer)survey->tap_count + survey->counts_itself;
}

// NULL for the cell itself.
static const Tap *tap_at(const Surroundings *surroundings, lua_Integer key) {
    size_t position = (size_t)key, own = surroundings->own_position;
    return position == own ? NULL : &surroundings->survey.taps[position - 1 - (own && position > own)];
}

// NULL unless the neighbourhood is a named one of range 1.
static const char *direction_at(const Surroundings *surroundings, lua_Integer key) {
    const Survey *survey = &surroundings->survey;
    if (survey->by_count || survey->shape == '@' || survey->tap_count > 8) return NULL;
    const Tap *tap = tap_at(surroundings, key);
    return DIRECTIONS[4 + 3 * tap->dy + tap->dx];
}

static int push_reading(lua_State *lua, Surroundings *surroundings, lua_Integer key) {
    const Survey *survey = &surroundings->survey;
    const Witness *witness = surroundings->witness;
    if (!witness) script_fail(lua, "a cell's neighbours can be read only while its rule is being called");
    const Tap *tap = survey->by_count ? NULL : tap_at(surroundings, key);
    int64_t value = survey->by_count ? survey_count(survey, witness, (int)key)
                    : tap            ? survey_cell(witness, (size_t)(tap - survey->taps))
                                     : survey_own_state(witness);
    if (surroundings->reading_count < SURROUNDINGS_MAX_NOTED)
        surroundings->readings[surroundings->reading_count++] = (Reading){key, value};
    lua_pushinteger(lua, value);
    return 1;
}

// The metamethods have two upvalues: the surroundings, and a table of the keys of their directions.
static Surroundings *own_surroundings(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int read_key(lua_State *lua) {
    Surroundings *surroundings = own_surroundings(lua);
    bool by_count = surroundings->survey.by_count;
    lua_pushvalue(lua, 2);
    if (lua_type(lua, 2) != LUA_TNUMBER && lua_rawget(lua, lua_upvalueindex(2)) == LUA_TNIL)
        script_fail(lua, by_count ? "count takes a state, not %s" : "this neighbourhood has no cell n.%s",
                    luaL_tolstring(lua, 2, NULL));
    int is_whole = 0;
    lua_Integer key = lua_tointegerx(lua, -1, &is_whole);
    return is_whole && key >= !by_count && key <= last_key(surroundings)
               ? push_reading(lua, surroundings, key)
               : 0;
}

static int refuse_change(lua_State *lua) {
    script_fail(lua, "a rule cannot change its neighbours; it returns the cell's next state");
}

static int give_length(lua_State *lua) {
    lua_pushinteger(lua, last_key(own_surroundings(lua)));
    return 1;
}

// Its second upvalue is the next key.
static int next_pair(lua_State *lua) {
    Surroundings *surroundings = own_surroundings(lua);
    lua_Integer key = lua_tointeger(lua, lua_upvalueindex(2));
    if (key > last_key(surroundings)) return 0;
    lua_pushinteger(lua, key + 1);
    lua_replace(lua, lua_upvalueindex(2));
    const char *direction = direction_at(surroundings, key);
    if (direction)
        lua_pushstring(lua, direction);
    else
        lua_pushinteger(lua, key);
    return 1 + push_reading(lua, surroundings, key);
}

static int start_pairs(lua_State *lua) {
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushinteger(lua, !own_surroundings(lua)->survey.by_count);
    lua_pushcclosure(lua, next_pair, 2);
    return 1;
}

static void push_directions(lua_State *lua, const Surroundings *surroundings) {
    lua_newtable(lua);
    for (lua_Integer key = 1; !surroundings->survey.by_count && key <= last_key(surroundings); key++) {
        const Tap *tap = tap_at(surroundings, key);
        if (!tap || tap->dx * tap->dx > 1 || tap->dy * tap->dy > 1) continue;
        lua_pushinteger(lua, key);
        lua_setfield(lua, -2, DIRECTIONS[4 + 3 * tap->dy + tap->dx]);
    }
}

static void set_metatable(lua_State *lua, const Surroundings *surroundings) {
    static const luaL_Reg METAMETHODS[] = {{"__index", read_key},
                                           {"__newindex", refuse_change},
                                           {"__len", give_length},
                                           {"__pairs", start_pairs},
                                           {0}};
    lua_newtable(lua);
    lua_pushliteral(lua, "neighbourhood");
    lua_setfield(lua, -2, "__metatable");
    lua_pushliteral(lua, "neighbourhood");
    lua_setfield(lua, -2, "__name");
    lua_pushvalue(lua, -2);
    push_directions(lua, surroundings);
    luaL_setfuncs(lua, METAMETHODS, 2);
    lua_setmetatable(lua, -2);
}

// The taps follow the struct in the same userdata.
static Surroundings *push_with_room(lua_State *lua, size_t taps) {
    Surroundings *surroundings =
        lua_newuserdatauv(lua, sizeof *surroundings + taps * sizeof(Tap), SURROUNDINGS_USER_VALUES);
    *surroundings = (Surroundings){.survey.taps = (Tap *)(surroundings + 1)};
    return surroundings;
}

static Surroundings *push_named(lua_State *lua, Shape shape) {
    Surroundings *surroundings = push_with_room(lua, shape_most_taps(&shape));
    surroundings->survey.shape = shape.letter;
    surroundings->survey.tap_count = shape_taps(&shape, surroundings->survey.taps);
    return surroundings;
}

static int16_t offset_part(lua_State *lua, int offsets, size_t position, int part) {
    lua_rawgeti(lua, offsets, (lua_Integer)position);
    lua_geti(lua, -1, part);
    int64_t offset = script_integer(lua, -1, "an offset", -RULE_MAX_RANGE, RULE_MAX_RANGE);
    lua_pop(lua, 2);
    return (int16_t)offset;
}

static Surroundings *push_listed(lua_State *lua, int offsets) {
    size_t count = lua_rawlen(lua, offsets);
    Surroundings *surroundings = push_with_room(lua, count);
    Survey *survey = &surroundings->survey;
    survey->shape = '@';
    for (size_t position = 1; position <= count; position++) {
        Tap tap = {offset_part(lua, offsets, position, 1), offset_part(lua, offsets, position, 2), 1};
        if (tap.dx || tap.dy)
            survey->taps[survey->tap_count++] = tap;
        else
            surroundings->own_position = position;
    }
    survey->counts_itself = surroundings->own_position != 0;
    return surroundings;
}

Surroundings *surroundings_push(lua_State *lua, int index) {
    bool by_count = script_boolean_field(lua, index, "by_count", false);
    Shape shape = {*script_string_field(lua, index, "shape", "M"),
                   (int)script_integer_field(lua, index, "range", 1),
                   {0}};
    bool is_listed = lua_getfield(lua, index, "offsets") == LUA_TTABLE;
    Surroundings *surroundings = is_listed ? push_listed(lua, lua_gettop(lua)) : push_named(lua, shape);
    lua_remove(lua, -2);
    surroundings->survey.states = (int)script_integer_field(lua, index, "states", 2);
    surroundings->survey.by_count = by_count;
    if (!by_count && surroundings->survey.tap_count > SURVEY_MAX_CELLS)
        script_fail(lua, "by_cells has a limit of %d neighbours, not %zu; by_count has none",
                    SURVEY_MAX_CELLS, surroundings->survey.tap_count);
    set_metatable(lua, surroundings);
    return surroundings;
}

static bool is_repeat(const Surroundings *surroundings, size_t index) {
    for (size_t i = 0; i < index; i++)
        if (surroundings->readings[i].key == surroundings->readings[index].key) return true;
    return false;
}

void surroundings_describe(const Surroundings *surroundings, char *text, size_t size) {
    text[0] = 0;
    for (size_t i = 0; i < surroundings->reading_count; i++) {
        if (is_repeat(surroundings, i)) continue;
        Reading reading = surroundings->readings[i];
        const char *before = i ? "," : " with", *direction = direction_at(surroundings, reading.key);
        size_t length = strlen(text);
        if (direction)
            snprintf(text + length, size - length, "%s n.%s = %d", before, direction, (int)reading.value);
        else
            snprintf(text + length, size - length, "%s %s[%d] = %d", before,
                     surroundings->survey.by_count ? "count" : "n", (int)reading.key, (int)reading.value);
    }
    size_t length = strlen(text);
    if (surroundings->reading_count == SURROUNDINGS_MAX_NOTED)
        snprintf(text + length, size - length, ", ...");
}
