#include "script/ledger.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "script/handle.h"
#include "script/values.h"

static const HandleType LEDGER_TYPE;

Ledger *script_ledger_check(lua_State *lua, int index) {
    return handle_check(lua, index, &LEDGER_TYPE);
}

// (Ledger, packed row)
static int method_add(lua_State *lua) {
    size_t size;
    const char *packed = luaL_checklstring(lua, 2, &size);
    Row row;
    Error error;
    luaL_argcheck(lua, size > 0 && row_unpack(packed, size, &row) == size, 2, "not a row");
    if (!ledger_add(script_ledger_check(lua, 1), &row, &error)) script_raise(lua, &error);
    return 0;
}

// (Ledger, the end of the page) -> {rows, errors, first_error, and a count for each class}
static int method_finish(lua_State *lua) {
    Ledger *ledger = script_ledger_check(lua, 1);
    Error error;
    if (!ledger_finish(ledger, luaL_optstring(lua, 2, ""), &error)) script_raise(lua, &error);
    const Tally *tally = ledger_tally(ledger);
    lua_newtable(lua);
    script_set_integer(lua, "rows", tally->rows);
    script_set_integer(lua, "errors", tally->errors);
    for (int i = 0; i < CLASS_COUNT; i++) script_set_integer(lua, CLASS_NAMES[i], tally->classes[i]);
    lua_pushstring(lua, tally->first_error.message);
    lua_setfield(lua, -2, "first_error");
    return 1;
}

static void release_ledger(void *ledger) {
    ledger_destroy(ledger);
}

static const luaL_Reg METHODS[] = {{"add", method_add}, {"finish", method_finish}, {0}};
static const HandleType LEDGER_TYPE = {"ledger", release_ledger, .methods = METHODS};

// ({table, kept_rows, page, page_head}) -> Ledger
static int native_ledger(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    LedgerSpec spec = {
        .table_path = script_string_field(lua, 1, "table", NULL),
        .kept_rows = script_integer_field(lua, 1, "kept_rows", 0),
        .page_path = script_string_field(lua, 1, "page", NULL),
        .page_head = script_string_field(lua, 1, "page_head", ""),
    };
    Handle *handle = handle_push(lua, &LEDGER_TYPE);
    Error error;
    handle->object = ledger_create(&spec, &error);
    if (!handle->object) script_raise(lua, &error);
    return 1;
}

// (path) -> the file as UTF-8 with plain line ends, however it was saved
static int native_read_text(lua_State *lua) {
    static const HandleType text_type = {"text", .release = memory_free};
    const char *path = script_string(lua, 1, "the path");
    Handle *handle = handle_push(lua, &text_type);
    Bytes text = {0};
    Error error;
    bool ok = bytes_read_file(&text, path, &error) && encoding_to_text(&text, &error);
    handle->object = text.data;
    if (!ok) {
        fail_at(&error, "%s: ", path);
        script_raise(lua, &error);
    }
    lua_pushlstring(lua, text.data, text.size);
    handle_close(lua, -2, &text_type);
    return 1;
}

void script_ledger_register(lua_State *lua) {
    static const luaL_Reg functions[] = {{"ledger", native_ledger}, {"read_text", native_read_text}, {0}};
    luaL_setfuncs(lua, functions, 0);
    script_push_names(lua, CLASS_NAMES);
    lua_setfield(lua, -2, "CLASSES");
    lua_newtable(lua);
    for (int i = 0; i < FIELD_COUNT; i++) {
        lua_newtable(lua);
        lua_pushstring(lua, FIELDS[i].name);
        lua_setfield(lua, -2, "name");
        lua_pushboolean(lua, FIELDS[i].is_number);
        lua_setfield(lua, -2, "is_number");
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, -2, "FIELDS");
}
