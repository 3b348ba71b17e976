#include "pattern/grid.h"

#include <inttypes.h>
#include <stddef.h>

const char *const EDGES_NAMES[] = {"dead", "torus", "wrap-x", "wrap-y", "klein", "cross", "sphere", NULL};

static bool is_side(int64_t side) {
    return side == GRID_ENDLESS || (side >= 0 && side <= GRID_MAX_SIDE);
}

bool grid_check(const Grid *grid, Error *error) {
    bool is_shifted = grid->shift_x || grid->shift_y;
    if (!is_side(grid->width) || !is_side(grid->height))
        return fail(error, "a grid's sides must be from 0 to the limit of %" PRId64, GRID_MAX_SIDE);
    if (grid->edges >= EDGES_KLEIN && !grid_is_bounded(grid))
        return fail(error, "a grid with %s edges cannot have an infinite side", EDGES_NAMES[grid->edges]);
    if (grid->edges == EDGES_SPHERE && grid->width != grid->height)
        return fail(error, "a sphere must be square, not %" PRId64 " x %" PRId64, grid->width, grid->height);
    if (is_shifted && (!grid_is_bounded(grid) || (grid->edges != EDGES_TORUS && grid->edges != EDGES_KLEIN)))
        return fail(error, "only a finite torus or Klein bottle can have a shift");
    if (grid->shift_x && grid->shift_y) return fail(error, "only one side of a grid can have a shift");
    if (grid->distinct && !grid_wraps_x(grid) && !grid_wraps_y(grid))
        return fail(error, "distinct needs edges that wrap: torus, wrap-x or wrap-y");
    return true;
}

bool grid_equal(const Grid *a, const Grid *b) {
    if (a->width != b->width || a->height != b->height) return false;
    return grid_is_plane(a) ||
           (a->edges == b->edges && a->shift_x == b->shift_x && a->shift_y == b->shift_y &&
            a->distinct == b->distinct && (a->edges != EDGES_KLEIN || a->mirrors_x == b->mirrors_x));
}

Rect grid_rect(const Grid *grid) {
    Rect rect = RECT_EVERYTHING;
    if (grid->width != GRID_ENDLESS) rect.x = 0, rect.width = grid->width;
    if (grid->height != GRID_ENDLESS) rect.y = 0, rect.height = grid->height;
    return rect;
}

bool grid_wraps_x(const Grid *grid) {
    if (grid->width == GRID_ENDLESS || grid->shift_y) return false;
    return grid->edges == EDGES_TORUS || grid->edges == EDGES_WRAP_X ||
           (grid->edges == EDGES_KLEIN && grid->mirrors_x);
}

bool grid_wraps_y(const Grid *grid) {
    if (grid->height == GRID_ENDLESS || grid->shift_x) return false;
    return grid->edges == EDGES_TORUS || grid->edges == EDGES_WRAP_Y ||
           (grid->edges == EDGES_KLEIN && !grid->mirrors_x);
}

// Mirrors `along` for each time that the other axis has been crossed. Golly takes any shift of a
// Klein bottle's even side as 1, and of an odd side as 0.
static int64_t twist(int64_t along, int64_t length, int64_t shift, int64_t crossings) {
    return crossings % 2 ? length - 1 - along - (length % 2 == 0 && shift % length != 0) : along;
}

// The top edge meets the left, and the bottom the right.
static void fold_sphere(int64_t side, int64_t *x, int64_t *y) {
    int64_t u = *x, v = *y;
    *x = v < 0 ? -1 - v : v >= side ? 2 * side - 1 - v : v;
    *y = u < 0 ? -1 - u : u >= side ? 2 * side - 1 - u : u;
}

bool grid_resolve(const Grid *grid, int64_t *x, int64_t *y) {
    int64_t width = grid->width, height = grid->height;
    if (width == 0 || height == 0) return false;
    int64_t x_crossings = floor_div(*x, width), y_crossings = floor_div(*y, height);
    if (!x_crossings && !y_crossings) return true;
    if (grid->edges >= EDGES_CROSS && x_crossings && y_crossings) {
        *x = x_crossings < 0 ? 0 : width - 1;
        *y = y_crossings < 0 ? 0 : height - 1;
        return true;
    }
    switch (grid->edges) {
    case EDGES_DEAD: return false;
    case EDGES_WRAP_X:
        if (y_crossings) return false;
        break;
    case EDGES_WRAP_Y:
        if (x_crossings) return false;
        break;
    case EDGES_TORUS:
        *x += grid->shift_x % width * y_crossings;
        *y += grid->shift_y % height * x_crossings;
        break;
    case EDGES_KLEIN:
        if (grid->mirrors_x)
            *x = twist(*x, width, grid->shift_x, y_crossings);
        else
            *y = twist(*y, height, grid->shift_y, x_crossings);
        break;
    case EDGES_CROSS:
        *x = twist(*x, width, 0, y_crossings);
        *y = twist(*y, height, 0, x_crossings);
        break;
    case EDGES_SPHERE: fold_sphere(width, x, y); break;
    }
    *x = floor_mod(*x, width);
    *y = floor_mod(*y, height);
    return true;
}
