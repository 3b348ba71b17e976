// Fails each allocation of a whole script in turn. Lua has its stock allocator here: it would only collect
// its garbage and try again.
#include <lualib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "script/call.h"
#include "script/module.h"

#include <cmocka.h>

static const char SCRIPT[] =
    "local cellua = require 'cellua'\n"
    "local world <close> = cellua.world { pattern = 'glider', grid = { width = 9, height = 9 } }\n"
    "world:put('block', 0, 0)\n"
    "world:clear { x = 0, y = 0, width = 2, height = 2 }\n"
    "for x, y in world:clone():step(4):cells() do assert(x > 3 and y > 3) end\n"
    "assert(cellua.advance(world:rows())[5][4] == 1)\n"
    "os.remove 'a.rle'\n"
    "local scenario = { pattern = world:pattern(), stats = 'a.csv', save = 'a.rle', save_every = 99,\n"
    "  stop = { cycle = true, generations = 2 }, on_step = function() return { name = 'x' } end }\n"
    "cellua.run(scenario)\n"
    "scenario.stop.generations = 9\n"
    "local result = require('cellua.run').execute(require('cellua.scenario').check(scenario), { resume = "
    "true })\n"
    "assert(result.generation == 4 and result.period == 4 and result.population == 5)\n";

static void every_allocation_may_fail(void **state) {
    (void)state;
    char folder[] = "/tmp/cellua-XXXXXX";
    assert_true(mkdtemp(folder) && chdir(folder) == 0);
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    script_install_modules(lua);
    assert_int_equal(luaL_loadstring(lua, SCRIPT), LUA_OK);
    size_t in_use = 0;
    long successes = -1;
    for (; !memory_failure_is_pending(); successes++) {
        Error error;
        lua_pushvalue(lua, -1);
        memory_inject_failure(successes);
        if (!script_call(lua, 0, 0, &error) && (successes < 0 || error.kind != ERROR_MEMORY))
            fail_msg("after %ld allocations: %s", successes, error.message);
        lua_gc(lua, LUA_GCCOLLECT);
        if (successes < 0) in_use = memory_in_use();
        assert_int_equal(memory_in_use(), in_use);
    }
    print_message("%ld allocations failed in turn\n", successes - 1);
    memory_inject_failure(-1);
    lua_close(lua);
    assert_true(unlink("a.rle") == 0 && unlink("a.csv") == 0 && rmdir(folder) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
