#include "run/compare.h"

#include <string.h>

enum { STRIP_CELLS = 1 << 22 };

bool advance_by(World *world, int64_t generations, Error *error) {
    int64_t start = world_generation(world);
    if (!interrupt_check(error) || !world_advance(world, generations, NULL, error)) return false;
    return world_generation(world) - start == generations || fail_as(error, ERROR_INTERRUPTED, "interrupted");
}

bool advance_fully(World *world, int64_t generation, Error *error) {
    return advance_by(world, generation - world_generation(world), error);
}

World *clone_at(World *world, int64_t generation, Error *error) {
    World *clone = world_clone(world, error);
    if (!clone || advance_fully(clone, generation, error)) return clone;
    world_destroy(clone);
    return NULL;
}

bool stays_empty(const World *world) {
    const WorldSpec *spec = world_spec(world);
    return spec->rule->background == BACKGROUND_DEAD || !grid_is_bounded(&spec->grid);
}

static bool blocks_equal(const Block *a, const Block *b) {
    for (int plane = 0; plane < a->planes; plane++) {
        for (int64_t y = 0; y < a->height; y++) {
            const uint64_t *row_a = block_row(a, plane, y), *row_b = block_row(b, plane, y);
            int64_t last = (a->width - 1) / 64;
            if (memcmp(row_a, row_b, (size_t)last * sizeof *row_a) != 0) return false;
            if ((row_a[last] ^ row_b[last]) & low_bits(a->width - 64 * last)) return false;
        }
    }
    return true;
}

static bool compare_strips(World *earlier, World *later, Rect bounds, Match *match, Error *error) {
    int planes = planes_for_states(world_spec(earlier)->rule->states);
    int64_t rows = min64(bounds.height, ceil_div(STRIP_CELLS, bounds.width));
    Block a = {0}, b = {0};
    bool ok = block_create(&a, bounds.width, rows, planes, error) &&
              block_create(&b, bounds.width, rows, planes, error);
    match->is_found = true;
    for (int64_t y = bounds.y; ok && match->is_found && y < bounds.y + bounds.height; y += rows) {
        ok = world_read(earlier, (Viewport){bounds.x, y, 1}, &a, error) &&
             world_read(later, (Viewport){bounds.x + match->dx, y + match->dy, 1}, &b, error);
        match->is_found = ok && blocks_equal(&a, &b);
    }
    block_destroy(&a);
    block_destroy(&b);
    return ok;
}

static bool compare_snapshots(World *earlier, World *later, Match *match, Error *error) {
    Pattern *before = world_snapshot(earlier, error);
    Pattern *moved = before ? pattern_translate(before, match->dx, match->dy, error) : NULL;
    pattern_release(before);
    Pattern *after = moved ? world_snapshot(later, error) : NULL;
    bool ok = after && pattern_equal(moved, after, &match->is_found, error);
    pattern_release(moved);
    pattern_release(after);
    return ok;
}

// Whether a world evolves the same after the move. Triangles point up or down by the parity of x + y.
static bool is_symmetry(const WorldSpec *spec, int64_t dx, int64_t dy) {
    if (spec->rule->lattice == LATTICE_TRIANGULAR && ((dx ^ dy) & 1)) return false;
    return (dx == 0 || spec->grid.width == GRID_ENDLESS) && (dy == 0 || spec->grid.height == GRID_ENDLESS);
}

bool compare_worlds(World *earlier, World *later, Match *match, Error *error) {
    Census a, b;
    if (!world_census(earlier, &a, error) || !world_census(later, &b, error)) return false;
    *match = (Match){.dx = b.bounds.x - a.bounds.x, .dy = b.bounds.y - a.bounds.y};
    if (a.population != b.population || a.bounds.width != b.bounds.width ||
        a.bounds.height != b.bounds.height || world_background(earlier) != world_background(later) ||
        !is_symmetry(world_spec(earlier), match->dx, match->dy))
        return true;
    if (a.population == 0) {
        match->is_found = true;
        return true;
    }
    bool is_compact = (Int128)a.bounds.width * a.bounds.height <= STRIP_CELLS;
    if (is_compact || grid_is_bounded(&world_spec(earlier)->grid))
        return compare_strips(earlier, later, a.bounds, match, error);
    return compare_snapshots(earlier, later, match, error);
}
