#include "frame/aging.h"

#include <string.h>

#include "base/memory.h"
#include "frame/palette.h"

// Which of `count` old dots holds a new dot's first cell, or -1.
static int32_t old_dot(int64_t start, int64_t scale, int64_t dot, int64_t old_start, int64_t old_scale,
                       int64_t count) {
    Int128 cells = (Int128)start + (Int128)dot * scale - old_start;
    return cells < 0 || cells >= (Int128)count * old_scale ? -1 : (int32_t)(cells / old_scale);
}

static bool move_to(Aging *aging, Viewport to, Extent size, Error *error) {
    Canvas moved = {0};
    int32_t *columns = memory_new((size_t)size.width, sizeof *columns, error);
    bool has_memory = columns && canvas_resize(&moved, size, error);
    if (has_memory) {
        Viewport from = aging->viewport;
        Extent old = aging->shades.size;
        memset(moved.pixels, 0, canvas_area(&moved));
        for (int64_t x = 0; x < size.width; x++)
            columns[x] = old_dot(to.x, to.scale, x, from.x, from.scale, old.width);
        for (int64_t y = 0; y < size.height; y++) {
            int32_t row = old_dot(to.y, to.scale, y, from.y, from.scale, old.height);
            for (int64_t x = 0; x < size.width && row >= 0; x++)
                if (columns[x] >= 0) canvas_row(&moved, y)[x] = canvas_row(&aging->shades, row)[columns[x]];
        }
        canvas_destroy(&aging->shades);
        aging->shades = moved;
        aging->viewport = to;
    }
    memory_free(columns);
    return has_memory;
}

// The next shade, by whether the dot is alive and by its last shade. In a trail the state is added to it.
static void make_table(uint8_t next[2][MAX_STATES], ColorBy color_by, int states) {
    int count = palette_shade_count(color_by, states);
    memset(next, 0, 2 * sizeof *next);
    for (int shade = 0; shade < count; shade++) {
        int later = (int)max64(shade + 1, states);
        if (color_by == COLOR_BY_AGE) next[true][shade] = (uint8_t)min64(shade + 1, count - 1);
        if (color_by == COLOR_BY_TRAIL && shade > 0 && later < count) next[false][shade] = (uint8_t)later;
    }
}

static bool is_in_place(const Aging *aging, Viewport viewport, Extent size) {
    return aging->viewport.x == viewport.x && aging->viewport.y == viewport.y &&
           aging->viewport.scale == viewport.scale && extent_equal(aging->shades.size, size);
}

bool aging_apply(Aging *aging, ColorBy color_by, int states, Viewport viewport, Block *dots, Error *error) {
    if (aging->states != states) aging_destroy(aging);
    aging->states = states;
    Extent size = {dots->width, dots->height};
    if (!is_in_place(aging, viewport, size) && !move_to(aging, viewport, size, error)) return false;
    uint8_t *row = memory_new((size_t)size.width, 1, error);
    if (!row) return false;

    uint8_t next[2][MAX_STATES], kept = color_by == COLOR_BY_TRAIL ? 0xff : 0;
    make_table(next, color_by, states);
    Block state_planes = *dots;
    state_planes.planes = planes_for_states(states);
    for (int64_t y = 0; y < size.height; y++) {
        uint8_t *shades = canvas_row(&aging->shades, y);
        block_unpack_row(&state_planes, y, row);
        for (int64_t x = 0; x < size.width; x++) shades[x] = next[row[x] != 0][shades[x]] | (row[x] & kept);
        block_pack_row(dots, y, shades);
    }
    memory_free(row);
    return true;
}

void aging_destroy(Aging *aging) {
    canvas_destroy(&aging->shades);
    *aging = (Aging){0};
}
