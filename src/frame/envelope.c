#include "frame/envelope.h"

#include "frame/framing.h"

enum {
    MOST_CELLS = 10000,
    LONGEST_PERIOD = 256,
    LONGEST_REACH = 64, // cells past the first phase's bounds
};

// A wrong match of fingerprints would cost only a wider view.
static bool watch_period(World *probe, Census first, Rect *bounds, Error *error) {
    uint64_t first_print, print;
    if (!world_fingerprint(probe, &first_print, error)) return false;
    Rect covered = first.bounds, reach = rect_widened(first.bounds, LONGEST_REACH);
    for (int age = 0; age < LONGEST_PERIOD; age++) {
        Census census;
        if (!world_advance(probe, 1, NULL, error) || !world_census(probe, &census, error)) return false;
        if (!census.population || census.population > MOST_CELLS || !rect_contains(reach, census.bounds))
            break;
        covered = rect_union(covered, census.bounds);
        if (census.population != first.population || !rect_equal(census.bounds, first.bounds)) continue;
        if (!world_fingerprint(probe, &print, error)) return false;
        if (print != first_print) continue;
        *bounds = rect_union(*bounds, covered);
        break;
    }
    return true;
}

bool envelope_widen(World *world, Rect *bounds, Error *error) {
    Census census;
    if (!world_census(world, &census, error)) return false;
    if (!census.population || census.population > MOST_CELLS || grid_is_bounded(&world_spec(world)->grid))
        return true;
    World *probe = world_clone(world, error);
    bool watched = probe && watch_period(probe, census, bounds, error);
    world_destroy(probe);
    return watched;
}
