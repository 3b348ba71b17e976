#include "script/identify.h"

#include "base/memory.h"
#include "run/identify/identify.h"
#include "script/values.h"
#include "script/world.h"

static void set_text(lua_State *lua, const char *key, const char *text) {
    if (!text || !*text) return;
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void push_identity(lua_State *lua, const Identity *identity) {
    const Recurrence *recurrence = &identity->recurrence;
    lua_newtable(lua);
    set_text(lua, "kind", KIND_NAMES[identity->kind]);
    set_text(lua, "speed", identity->speed);
    set_text(lua, "apgcode", identity->apgcode);
    set_text(lua, "min_rule", identity->min_rule);
    set_text(lua, "max_rule", identity->max_rule);
    if (recurrence->period) {
        script_set_integer(lua, "period", recurrence->period);
        script_set_integer(lua, "dx", recurrence->dx);
        script_set_integer(lua, "dy", recurrence->dy);
    }
    if (identity->kind == KIND_SETTLES) script_set_integer(lua, "escaped", recurrence->escaped);
    if (identity->kind == KIND_GROWS) {
        lua_pushboolean(lua, identity->is_growth_proved);
        lua_setfield(lua, -2, "proved");
    }
    if (!identity->has_since) return;
    script_set_integer(lua, "since", recurrence->since);
    script_push_population(lua, identity->population);
    lua_setfield(lua, -2, "population");
}

// (World, limit, rect or nil) -> the identity
static int native_identify(lua_State *lua) {
    static const HandleType text_type = {"text", .release = memory_free};
    IdentifySpec spec = {.limit = script_integer(lua, 2, "limit", 0, INT64_MAX)};
    Rect within;
    if (!lua_isnoneornil(lua, 3)) {
        within = script_rect(lua, 3, "within");
        spec.within = &within;
    }
    Handle *apgcode = handle_push(lua, &text_type);
    Identity identity;
    Error error;
    bool ok = identify(script_world_check(lua, 1), &spec, &identity, &error);
    apgcode->object = identity.apgcode;
    if (!ok) script_raise(lua, &error);
    push_identity(lua, &identity);
    return 1;
}

void script_identify_register(lua_State *lua) {
    lua_pushcfunction(lua, native_identify);
    lua_setfield(lua, -2, "identify");
}
