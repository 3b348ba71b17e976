// A Lua value that owns a C object. It is made closed and only then given its object, so that no Lua error
// can leak one:
//
//     Handle *handle = handle_push(lua, &WORLD_TYPE);
//     handle->object = world_create(&spec, 0, &error);
//     if (!handle->object) script_raise(lua, &error);
#pragma once

#include "script/call.h"

typedef struct HandleType {
    const char *name;              // such as "world"
    void (*release)(void *object); // never given NULL
    const luaL_Reg *methods;       // may be NULL
    const luaL_Reg *metamethods;   // may be NULL; they replace the usual __index, __gc and __close
    int user_values;
} HandleType;

typedef struct Handle {
    void *object; // NULL when closed
    int pins;     // raise it while C uses the object across a call into Lua: closing is then an error
    bool is_busy; // the object is halfway through a change, so that any use of it is an error
} Handle;

// Lua's collector cannot see the size of C objects, so this runs it whenever they have grown much.
Handle *handle_push(lua_State *lua, const HandleType *type);
// NULL unless the value has this type. It may be closed.
Handle *handle_test(lua_State *lua, int index, const HandleType *type);
// The object. Raises unless the value has this type, is open and is not busy.
void *handle_check(lua_State *lua, int index, const HandleType *type);
// Closing twice is harmless.
void handle_close(lua_State *lua, int index, const HandleType *type);
