#include "run/fate/cells.h"

#include "run/compare.h"

bool cells_keep(Pattern **slot, Pattern *cells) {
    pattern_release(*slot);
    *slot = cells;
    return cells != NULL;
}

Pattern *cells_difference(const Pattern *a, const Pattern *b, Error *error) {
    Pattern *only_a = pattern_subtract(a, b, error);
    Pattern *only_b = only_a ? pattern_subtract(b, a, error) : NULL;
    Pattern *difference = only_b ? pattern_union(only_a, only_b, error) : NULL;
    pattern_release(only_a);
    pattern_release(only_b);
    return difference;
}

Pattern *cells_within(World *world, Rect area, Error *error) {
    Pattern *cells = world_snapshot(world, error);
    if (cells && !rect_contains(area, pattern_bounds(cells)))
        cells_keep(&cells, pattern_crop(cells, area, error));
    return cells;
}

World *cells_alone(World *model, const Pattern *cells, Error *error) {
    World *world = world_clone(model, error);
    if (world && world_erase(world, RECT_EVERYTHING, error) && (!cells || world_put(world, cells, error)))
        return world;
    world_destroy(world);
    return NULL;
}

Pattern *cells_after(World *model, const Pattern *cells, int64_t generations, Error *error) {
    World *world = cells_alone(model, cells, error);
    bool ok = world && advance_by(world, generations, error);
    Pattern *later = ok ? world_snapshot(world, error) : NULL;
    world_destroy(world);
    return later;
}

static void widen(int64_t *start, int64_t *length, int64_t side, int64_t margin) {
    if (side != GRID_ENDLESS) {
        *start = 0;
        *length = side;
        return;
    }
    Int128 first = (Int128)*start - margin, last = (Int128)*start + *length - 1 + margin;
    *start = first < -COORDINATE_LIMIT ? -COORDINATE_LIMIT : (int64_t)first;
    *length = (last > COORDINATE_LIMIT ? COORDINATE_LIMIT : (int64_t)last) - *start + 1;
}

Rect cells_surroundings(const World *world, Rect box, int64_t margin) {
    const Grid *grid = &world_spec(world)->grid;
    widen(&box.x, &box.width, grid->width, margin);
    widen(&box.y, &box.height, grid->height, margin);
    return box;
}
