#include "engine/leap.h"

enum {
    LOOK_INTERVAL = 1680, // generations between hashes: even, for B0, and a multiple of the common periods
    MIN_LOOKS_AHEAD = 8,  // a shorter run is not worth watching
};

// Runs one lap, and if the cells are then the same, skips every whole lap that is left.
static bool try_lap(Engine *engine, int64_t lap, int64_t end, const Poll *poll, Error *error) {
    int64_t lap_end = engine->generation + lap;
    Error ignored; // without memory for the comparison, the run goes on the long way
    Pattern *before = engine->methods->snapshot(engine, &ignored);
    bool ok = engine->methods->advance(engine, lap_end, poll, error), is_same = false;
    Pattern *after =
        ok && before && engine->generation == lap_end ? engine->methods->snapshot(engine, &ignored) : NULL;
    if (after && pattern_equal(before, after, &is_same, &ignored) && is_same &&
        !kernel_traits(engine->kernel)->has_chance)
        engine->generation = end - (end - lap_end) % lap;
    pattern_release(before);
    pattern_release(after);
    return ok;
}

// Brent's method, on hashes: compare each look with one earlier look, which moves up at doubling intervals.
bool leap_advance(Engine *engine, int64_t end, const Poll *poll, Error *error) {
    Digest marked = 0;
    int64_t marked_at = 0, looks = 0;
    while ((end - engine->generation) / LOOK_INTERVAL >= MIN_LOOKS_AHEAD &&
           !kernel_traits(engine->kernel)->has_chance) {
        int64_t look_at = engine->generation + LOOK_INTERVAL;
        Digest hash;
        if (!engine->methods->advance(engine, look_at, poll, error) ||
            !engine->methods->digest(engine, &hash, error))
            return false;
        if (engine->generation < look_at || poll_should_stop(poll)) return true;

        int64_t lap = look_at - marked_at;
        if (looks > 0 && hash == marked && lap <= (end - look_at) / 2) {
            if (!try_lap(engine, lap, end, poll, error)) return false;
            if (engine->generation < look_at + lap) return true;
            break;
        }
        looks++;
        if ((looks & (looks - 1)) == 0) marked = hash, marked_at = look_at;
    }
    return engine->methods->advance(engine, end, poll, error);
}
