#include "frame/spacetime.h"

// Replaces a pattern by one made from it, which is NULL after a failure.
static bool replace(Pattern **pattern, Pattern *next) {
    pattern_release(*pattern);
    *pattern = next;
    return next != NULL;
}

static Rect rows_from(int64_t y, int64_t count) {
    return (Rect){RECT_EVERYTHING.x, y, RECT_EVERYTHING.width, count};
}

bool spacetime_add(Spacetime *stack, World *world, int64_t kept, Error *error) {
    Pattern *cells = world_snapshot(world, error);
    bool added = cells && replace(&cells, pattern_crop(cells, rows_from(stack->y, 1), error)) &&
                 replace(&cells, pattern_translate(cells, 0, stack->count - stack->y, error)) &&
                 (!stack->rows || replace(&cells, pattern_union(stack->rows, cells, error))) &&
                 (stack->count < kept ||
                  replace(&cells, pattern_erase(cells, rows_from(0, stack->count + 1 - kept), error)));
    if (!added) return false;
    stack->count++;
    return replace(&stack->rows, cells);
}

Rect spacetime_view(const Spacetime *stack, Rect columns, int64_t height) {
    return (Rect){columns.x, max64(stack->count - height, 0), columns.width, height};
}

void spacetime_destroy(Spacetime *stack) {
    pattern_release(stack->rows);
    *stack = (Spacetime){0};
}
