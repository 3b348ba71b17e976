#include "script/save.h"

#include <string.h>

#include "format/format.h"
#include "format/placement.h"
#include "script/values.h"
#include "script/world.h"

static Format choose_format(lua_State *lua, const char *path, int name) {
    Format format = FORMAT_RLE;
    Error error;
    bool ok = !lua_isnoneornil(lua, name)
                  ? format_from_name(script_string(lua, name, "the format"), &format, &error)
                  : strcmp(path, "-") == 0 || format_from_path(path, &format, &error);
    if (!ok) script_raise(lua, &error);
    return format;
}

int script_save_world(lua_State *lua) {
    script_world_check(lua, 1);
    const char *path = script_string(lua, 2, "the path");
    Format format = choose_format(lua, path, 3);
    size_t size;
    const char *comments = luaL_optlstring(lua, 4, "", &size);
    Durability durability = lua_toboolean(lua, 5) ? OUTPUT_SYNCED : OUTPUT_CACHED;

    Error error;
    Document *document = placement_capture(script_world_check(lua, 1), &error);
    bool ok = document && (size == 0 || document_add_comment(document, comments, size, &error)) &&
              format_save(document, path, format, durability, &error);
    document_destroy(document);
    if (!ok) script_raise(lua, &error);
    return 0;
}

// (path, format?) -> whether such a file can be a checkpoint. Raises if it could not be written.
static int native_probe_save(lua_State *lua) {
    const char *path = script_string(lua, 1, "the path");
    Format format = choose_format(lua, path, 2);
    Error error;
    if (!output_probe(path, &error)) script_raise(lua, &error);
    lua_pushboolean(lua, format_keeps_everything(format) && strcmp(path, "-") != 0);
    return 1;
}

static int native_remove_leftovers(lua_State *lua) {
    output_remove_leftovers(script_string(lua, 1, "the path"));
    return 0;
}

void script_save_register(lua_State *lua) {
    static const luaL_Reg functions[] = {{"save_world", script_save_world},
                                         {"remove_leftovers", native_remove_leftovers},
                                         {"probe_save", native_probe_save},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
}
