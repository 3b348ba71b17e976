#include "run/identify/rule_range.h"

#include "run/compare.h"
#include "run/fate/cells.h"

// A patch and the cells around it are a word wide.
enum { PATCH_SIDE = 62, FRAMED_SIDE = PATCH_SIDE + 2 };

typedef struct Scan {
    World *world;
    bool is_seen[MOORE_NEIGHBORHOODS];
} Scan;

static bool resolve(const Grid *grid, int64_t *x, int64_t *y) {
    if (grid_is_bounded(grid)) return grid_resolve(grid, x, y);
    if (grid->width != GRID_ENDLESS && grid_wraps_x(grid)) *x = floor_mod(*x, grid->width);
    if (grid->height != GRID_ENDLESS && grid_wraps_y(grid)) *y = floor_mod(*y, grid->height);
    return true;
}

// Fills in the frame where it lies past an edge of the grid.
static bool read_past_edges(World *world, Block *framed, int64_t left, int64_t top, Error *error) {
    const Grid *grid = &world_spec(world)->grid;
    Rect cells = grid_rect(grid);
    if (rect_contains(cells, (Rect){left, top, framed->width, framed->height})) return true;
    for (int64_t j = 0; j < framed->height; j++) {
        int64_t stride = j == 0 || j == framed->height - 1 ? 1 : framed->width - 1;
        for (int64_t i = 0; i < framed->width; i += stride) {
            int64_t x = left + i, y = top + j;
            int state;
            if (rect_contains(cells, (Rect){x, y, 1, 1}) || !resolve(grid, &x, &y)) continue;
            if (!world_get(world, x, y, &state, error)) return false;
            block_set(framed, i, j, state);
        }
    }
    return true;
}

// The bits of each row come out mirrored, which an isotropic rule cannot tell.
static bool scan_patch(Scan *scan, Rect patch, Error *error) {
    uint64_t rows[FRAMED_SIDE] = {0};
    Block framed = {rows, patch.width + 2, patch.height + 2, .planes = 1, .stride = 1};
    if (!world_read(scan->world, (Viewport){patch.x - 1, patch.y - 1, 1}, &framed, error) ||
        !read_past_edges(scan->world, &framed, patch.x - 1, patch.y - 1, error))
        return false;
    uint64_t background = world_background(scan->world) ? MOORE_NEIGHBORHOODS - 1 : 0;
    for (int64_t y = 0; y < patch.height; y++) {
        uint64_t live = rows[y] | rows[y + 1] | rows[y + 2];
        uint64_t busy = (live | live >> 1 | live >> 2) & low_bits(patch.width);
        if (busy != low_bits(patch.width)) scan->is_seen[background] = true;
        for (; busy; busy &= busy - 1) {
            int x = __builtin_ctzll(busy);
            uint64_t cells = (rows[y] >> x & 7) << 6 | (rows[y + 1] >> x & 7) << 3 | (rows[y + 2] >> x & 7);
            scan->is_seen[cells ^ background] = true;
        }
    }
    return true;
}

static bool scan_area(Scan *scan, Rect area, Error *error) {
    area = rect_intersection(area, grid_rect(&world_spec(scan->world)->grid));
    for (int64_t y = area.y; y < area.y + area.height; y += PATCH_SIDE)
        for (int64_t x = area.x; x < area.x + area.width; x += PATCH_SIDE)
            if (!scan_patch(scan, rect_intersection(area, (Rect){x, y, PATCH_SIDE, PATCH_SIDE}), error))
                return false;
    return true;
}

static bool scan_near_block(void *context, const Block *cells, int64_t x, int64_t y, Error *error) {
    Scan *scan = context;
    Rect live = block_bounds(cells);
    live.x += x;
    live.y += y;
    return rect_is_empty(live) || scan_area(scan, cells_surroundings(scan->world, live, 1), error);
}

static bool scan_world(Scan *scan, Error *error) {
    const Grid *grid = &world_spec(scan->world)->grid;
    if (grid_is_bounded(grid)) return scan_area(scan, grid_rect(grid), error);
    // B0 decides what the cells are shown against, even where the background is never seen dead.
    scan->is_seen[0] = true;
    scan->is_seen[MOORE_NEIGHBORHOODS - 1] |= world_background(scan->world) == 1;
    Pattern *cells = world_snapshot(scan->world, error);
    bool ok = cells && pattern_each_block(cells, scan_near_block, scan, error);
    pattern_release(cells);
    return ok;
}

static Isotropic unseen_classes(const Scan *scan) {
    Isotropic unseen = {low_bits(HENSEL_CLASSES), low_bits(HENSEL_CLASSES)};
    for (unsigned cells = 0; cells < MOORE_NEIGHBORHOODS; cells++)
        if (scan->is_seen[cells])
            *(cells & MOORE_CENTER ? &unseen.survival : &unseen.birth) &=
                ~((uint64_t)1 << hensel_class(cells));
    return unseen;
}

static void name_rule(uint64_t birth, uint64_t survival, char name[MOORE_NAME_SIZE]) {
    MooreTable table;
    isotropic_to_table((Isotropic){birth, survival}, &table);
    moore_name(&table, name);
}

bool rule_range_find(World *world, int64_t end, char lowest[MOORE_NAME_SIZE], char highest[MOORE_NAME_SIZE],
                     Error *error) {
    MooreTable table;
    Isotropic own;
    const WorldSpec *spec = world_spec(world);
    if (spec->grid.distinct || !moore_table_of_rule(spec->rule, &table) || !isotropic_of_table(&table, &own))
        return true;

    Scan scan = {.world = world_clone(world, error)};
    Isotropic unseen = unseen_classes(&scan);
    bool ok = scan.world != NULL;
    while (ok && world_generation(scan.world) < end && (unseen.birth || unseen.survival)) {
        ok = scan_world(&scan, error) && advance_by(scan.world, 1, error);
        unseen = unseen_classes(&scan);
    }
    world_destroy(scan.world);
    name_rule(own.birth & ~unseen.birth, own.survival & ~unseen.survival, lowest);
    name_rule(own.birth | unseen.birth, own.survival | unseen.survival, highest);
    return ok;
}
