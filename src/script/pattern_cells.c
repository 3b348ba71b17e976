// Cells as Lua sees them, in a Pattern or a World: a table of rows, or an iterator.
#include <inttypes.h>

#include "pattern/runs.h"
#include "script/pattern.h"

#define ROWS_MAX_CELLS ((int64_t)1 << 28)

enum { PIECE_WORDS = 16, PIECE_CELLS = PIECE_WORDS * 64 };

// The piece lives on the stack, since making a table may raise.
static void push_row(lua_State *lua, const Pattern *pattern, Rect row) {
    uint64_t words[MAX_PLANES * PIECE_WORDS];
    uint8_t states[PIECE_CELLS];
    Block piece = {words,       0,          1, planes_for_states(pattern_highest_state(pattern) + 1),
                   PIECE_WORDS, PIECE_WORDS};
    lua_createtable(lua, (int)row.width, 0);
    for (int64_t x = 0; x < row.width; x += PIECE_CELLS) {
        piece.width = min64(PIECE_CELLS, row.width - x);
        pattern_read(pattern, (Viewport){row.x + x, row.y, 1}, &piece);
        block_unpack_row(&piece, 0, states);
        for (int64_t i = 0; i < piece.width; i++) {
            lua_pushinteger(lua, states[i]);
            lua_rawseti(lua, -2, x + i + 1);
        }
    }
}

void script_push_rows(lua_State *lua, const Pattern *pattern, Rect area) {
    if ((Int128)max64(area.width, 1) * area.height > ROWS_MAX_CELLS)
        script_fail(lua,
                    "%" PRId64 " x %" PRId64 " cells are too many for rows: the limit is %" PRId64
                    "; use :cells()",
                    area.width, area.height, ROWS_MAX_CELLS);
    lua_createtable(lua, (int)area.height, 0);
    for (int64_t y = 0; y < area.height; y++) {
        script_check_interrupt(lua);
        push_row(lua, pattern, (Rect){area.x, area.y + y, area.width, 1});
        lua_rawseti(lua, -2, y + 1);
    }
}

static void release_reader(void *reader) {
    runs_close(reader);
}

static const HandleType READER_TYPE = {.name = "cell iterator", .release = release_reader};

// The upvalues are the reader, which is closed at the end, and what is left of its last run.
static int next_cell(lua_State *lua) {
    Handle *handle = handle_test(lua, lua_upvalueindex(1), &READER_TYPE);
    CellRun *run = lua_touserdata(lua, lua_upvalueindex(2));
    if (!handle || !handle->object) return 0;
    Error error;
    if (run->length == 0 && !runs_next(handle->object, run, &error)) script_raise(lua, &error);
    if (run->length == 0) {
        handle_close(lua, lua_upvalueindex(1), &READER_TYPE);
        return 0;
    }
    run->length--;
    lua_pushinteger(lua, run->x++);
    lua_pushinteger(lua, run->y);
    lua_pushinteger(lua, run->state);
    return 3;
}

void script_push_cells(lua_State *lua, Pattern *pattern) {
    Handle *handle = handle_push(lua, &READER_TYPE);
    Error error;
    handle->object = runs_open(pattern, &error);
    if (!handle->object) script_raise(lua, &error);
    CellRun *run = lua_newuserdatauv(lua, sizeof *run, 0);
    *run = (CellRun){0};
    lua_pushcclosure(lua, next_cell, 2);
}
