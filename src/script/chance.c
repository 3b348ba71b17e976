#include "script/chance.h"

#include <math.h>
#include <string.h>

#define CHANCE_TYPE "chance"
#define ALL_DRAWS ((int64_t)1 << 32)

// The userdata is the array of an Outcome's branches. Shares are whole numbers, so every machine agrees.

bool script_to_outcome(lua_State *lua, int index, Outcome *outcome) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
        int is_whole = 0;
        lua_Integer state = lua_tointegerx(lua, index, &is_whole);
        outcome->count = 1;
        outcome->branches[0] = (Branch){INT64_MAX, (Decision)state};
        return is_whole && state >= 0 && state < MAX_STATES;
    }
    const Branch *branches = luaL_testudata(lua, index, CHANCE_TYPE);
    if (!branches) return false;
    outcome->count = lua_rawlen(lua, index) / sizeof *branches;
    memcpy(outcome->branches, branches, outcome->count * sizeof *branches);
    return true;
}

// While shares are being collected, `up_to` holds a state's own share.
static void add_share(Outcome *shares, Decision state, int64_t share) {
    if (share == 0) return;
    size_t i = 0;
    while (i < shares->count && shares->branches[i].next != state) i++;
    if (i == shares->count) shares->branches[shares->count++] = (Branch){0, state};
    shares->branches[i].up_to += share;
}

// Deals out `draws` as the argument at `index` deals out all of them.
static void add_argument(lua_State *lua, int index, int64_t draws, Outcome *shares) {
    Outcome outcome;
    if (!script_to_outcome(lua, index, &outcome))
        script_fail(lua, "cellua.chance chooses between states or other chances, not %s",
                    lua_isnone(lua, index) ? "nil" : luaL_tolstring(lua, index, NULL));
    int64_t dealt = 0;
    for (size_t i = 0; i < outcome.count; i++) {
        int64_t end =
            (int64_t)((Int128)draws * (min64(outcome.branches[i].up_to, ALL_DRAWS - 1) + 1) / ALL_DRAWS);
        add_share(shares, outcome.branches[i].next, end - dealt);
        dealt = end;
    }
}

int script_chance(lua_State *lua) {
    double probability = lua_type(lua, 1) == LUA_TNUMBER ? lua_tonumber(lua, 1) : NAN;
    if (!(probability >= 0 && probability <= 1))
        script_fail(lua, "cellua.chance takes a probability from 0 to 1, not %s",
                    lua_isnone(lua, 1) ? "nil" : luaL_tolstring(lua, 1, NULL));
    if (lua_gettop(lua) > 3) script_fail(lua, "cellua.chance chooses between two values; nest it for more");
    int64_t draws = llround(probability * (double)ALL_DRAWS);
    Outcome shares;
    shares.count = 0;
    add_argument(lua, 2, draws, &shares);
    add_argument(lua, 3, ALL_DRAWS - draws, &shares);

    Branch *branches = lua_newuserdatauv(lua, shares.count * sizeof *branches, 0);
    int64_t last_draw = -1;
    for (size_t i = 0; i < shares.count; i++) {
        last_draw += shares.branches[i].up_to;
        branches[i] = (Branch){i + 1 < shares.count ? last_draw : INT64_MAX, shares.branches[i].next};
    }
    if (luaL_newmetatable(lua, CHANCE_TYPE)) {
        lua_pushliteral(lua, CHANCE_TYPE);
        lua_setfield(lua, -2, "__metatable");
    }
    lua_setmetatable(lua, -2);
    return 1;
}
