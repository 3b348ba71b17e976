#include "run/identify/echo.h"

#include "run/compare.h"
#include "run/fate/cells.h"

static bool comes_again(World *earlier, World *later, Echo echo, bool *does, Error *error) {
    Pattern *before = cells_within(earlier, echo.area, error);
    Pattern *after = before ? cells_within(later, echo.area, error) : NULL;
    Pattern *lost = after ? pattern_subtract(before, after, error) : NULL;
    *does = lost && pattern_population(lost) == 0 && world_background(earlier) == world_background(later) &&
            (echo.allows_more || pattern_population(after) == pattern_population(before));
    bool ok = lost != NULL;
    pattern_release(before);
    pattern_release(after);
    pattern_release(lost);
    return ok;
}

bool echo_since(World *world, Echo echo, int64_t end, int64_t enough, int64_t *since, Error *error) {
    int64_t start = *since = world_generation(world);
    World *earlier = world_clone(world, error);
    World *later = earlier ? clone_at(world, start + echo.delay, error) : NULL;
    bool ok = later != NULL;
    for (int64_t now = start; ok && now < end && now - *since < enough; now++) {
        bool does;
        ok = comes_again(earlier, later, echo, &does, error) && advance_by(earlier, 1, error) &&
             advance_by(later, 1, error);
        if (!does) *since = now + 1;
    }
    world_destroy(earlier);
    world_destroy(later);
    return ok;
}

// Most wrong delays fail at once, so one generation is tried before all.
bool echo_shorten(World *world, Echo *echo, Error *error) {
    int64_t start = world_generation(world), since;
    for (Echo shorter = {echo->area, 1, echo->allows_more}; shorter.delay < echo->delay; shorter.delay++) {
        if (echo->delay % shorter.delay != 0) continue;
        if (!echo_since(world, shorter, start + 1, 1, &since, error) ||
            (since == start && !echo_since(world, shorter, start + echo->delay, echo->delay, &since, error)))
            return false;
        if (since == start) *echo = shorter;
    }
    return true;
}
