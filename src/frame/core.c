#include "frame/core.h"

#include "frame/framing.h"

enum {
    LARGEST_SHIP = 48, // cells a side
    LONGEST_PERIOD = 64,
    FEW_SHIPS = 24,
    MOST_SHIPS = 512,
    SIDES = 4,
};

typedef struct Side {
    int dx, dy; // outwards
} Side;

static const Side ALL_SIDES[SIDES] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

typedef struct Peeling {
    World *world;
    World *probe; // where islands run alone
    Pattern *rest;
    Rect vicinity; // a small island that is not all inside has left, whatever it is
} Peeling;

// `rest` is NULL after a failure.
static bool replace_rest(Peeling *peeling, Pattern *rest) {
    pattern_release(peeling->rest);
    peeling->rest = rest;
    return rest != NULL;
}

static bool bounds_within(const Pattern *pattern, Rect area, Rect *bounds, Error *error) {
    Pattern *part = pattern_crop(pattern, area, error);
    if (part) *bounds = pattern_bounds(part);
    pattern_release(part);
    return part != NULL;
}

// A live cell on that side of the bounds.
static bool find_outermost(const Pattern *pattern, Side side, Rect *cell, Error *error) {
    Rect edge = pattern_bounds(pattern);
    if (side.dx > 0) edge.x += edge.width - 1;
    if (side.dy > 0) edge.y += edge.height - 1;
    if (side.dx) edge.width = 1;
    if (side.dy) edge.height = 1;
    if (!bounds_within(pattern, edge, cell, error)) return false;
    cell->width = cell->height = 1;
    return true;
}

// Grows `island` until a moat of dead cells surrounds it. It ends up empty if it is too large for a ship.
static bool grow_island(const Pattern *pattern, int64_t moat, Rect *island, Error *error) {
    for (Rect before = {0}; !rect_equal(before, *island);) {
        before = *island;
        if (!bounds_within(pattern, rect_widened(before, moat), island, error)) return false;
        if (max64(island->width, island->height) > LARGEST_SHIP) *island = before = (Rect){0};
    }
    return true;
}

static bool start_probe(Peeling *peeling, Rect island, Error *error) {
    World *probe = peeling->probe;
    bool is_out_of_phase = (world_generation(probe) ^ world_generation(peeling->world)) & 1; // matters to B0
    Pattern *cells = pattern_crop(peeling->rest, island, error);
    bool started = cells && world_erase(probe, RECT_EVERYTHING, error) &&
                   world_advance(probe, is_out_of_phase, NULL, error) && world_put(probe, cells, error);
    pattern_release(cells);
    return started;
}

static bool test_escape(Peeling *peeling, Rect island, Side side, bool *escapes, Error *error) {
    World *probe = peeling->probe;
    uint64_t first, now;
    if (!start_probe(peeling, island, error) || !world_fingerprint(probe, &first, error)) return false;
    for (int age = 0; age < LONGEST_PERIOD; age++) {
        Census census;
        if (!world_advance(probe, 1, NULL, error) || !world_census(probe, &census, error)) return false;
        Rect bounds = census.bounds;
        if (!census.population || max64(bounds.width, bounds.height) > 2 * LARGEST_SHIP) break;
        if (bounds.width != island.width || bounds.height != island.height) continue;
        if (!world_fingerprint(probe, &now, error)) return false;
        if (now != first) continue;
        *escapes = (bounds.x - island.x) * side.dx + (bounds.y - island.y) * side.dy > 0;
        break;
    }
    return true;
}

static bool peel_ship(Peeling *peeling, Side side, bool *peeled, Error *error) {
    Rect island;
    *peeled = false;
    if (!find_outermost(peeling->rest, side, &island, error) ||
        !grow_island(peeling->rest, 2 * world_spec(peeling->world)->rule->range + 1, &island, error))
        return false;
    if (rect_is_empty(island)) return true;
    *peeled = !rect_contains(peeling->vicinity, island);
    if (!*peeled && !test_escape(peeling, island, side, peeled, error)) return false;
    return !*peeled || replace_rest(peeling, pattern_erase(peeling->rest, island, error));
}

// It gives up, with `*core` as it was, after `most` ships.
static bool peel_ships(Peeling *peeling, int most, Rect *core, bool *is_found, Error *error) {
    Rect whole = pattern_bounds(peeling->rest);
    *is_found = false;
    for (int side = 0, firm_sides = 0; firm_sides < SIDES && pattern_population(peeling->rest);) {
        bool peeled;
        if (!peel_ship(peeling, ALL_SIDES[side], &peeled, error)) return false;
        if (peeled && !most--) return true;
        firm_sides = peeled ? 0 : firm_sides + 1;
        if (!peeled) side = (side + 1) % SIDES;
    }
    *core = pattern_population(peeling->rest) ? pattern_bounds(peeling->rest) : whole;
    *is_found = true;
    return true;
}

static bool search(Peeling *peeling, int64_t generations, Rect *core, Error *error) {
    bool is_found, is_first = rect_is_empty(*core);
    if (is_first) *core = pattern_bounds(peeling->rest);
    if (!peel_ships(peeling, is_first ? MOST_SHIPS : FEW_SHIPS, core, &is_found, error)) return false;
    if (is_found || is_first) return true;

    int64_t range = world_spec(peeling->world)->rule->range;
    int64_t growth = min64(max64(generations, 1), COORDINATE_LIMIT / range) * range;
    peeling->vicinity = rect_widened(*core, max64(growth, LARGEST_SHIP));
    return replace_rest(peeling,
                        pattern_crop(peeling->rest, rect_widened(peeling->vicinity, LARGEST_SHIP), error)) &&
           peel_ships(peeling, MOST_SHIPS, core, &is_found, error);
}

// Nothing escapes from a bounded grid, and chance leaves no ships.
static bool can_have_ships(const World *world) {
    return !grid_is_bounded(&world_spec(world)->grid) && !world_has_chance(world);
}

bool core_find(World *world, int64_t generations, Rect *core, Error *error) {
    if (!can_have_ships(world)) {
        Census census;
        if (!world_census(world, &census, error)) return false;
        *core = census.bounds;
        return true;
    }
    WorldSpec spec = *world_spec(world);
    spec.engine = ENGINE_DIRECT;
    Peeling peeling = {world, world_create(&spec, 0, error), NULL, RECT_EVERYTHING};
    if (peeling.probe) peeling.rest = world_snapshot(world, error);
    bool found = peeling.rest && search(&peeling, generations, core, error);
    pattern_release(peeling.rest);
    world_destroy(peeling.probe);
    return found;
}
