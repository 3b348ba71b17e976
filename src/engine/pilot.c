#include "engine/pilot.h"

#include <math.h>

#include "base/memory.h"
#include "engine/hashlife/hashlife.h"
#include "engine/plane/plane_engine.h"

enum {
    MIN_ADVANCE_FOR_HASHLIFE = 64, // generations; it gains nothing on a run that is watched more closely
    FIRST_LEAP = 64,
    VAST_POPULATION = 1 << 21,
    TILE_BYTES_PER_CELL = 64, // for a sparse pattern
};

static const double MIN_STINT = 1e-3, MIN_TRIAL = 0.5e-3;
static const double STINT_SHARE = 0.25, LEAP_SHARE = 0.25; // of the time so far
static const double TILE_SECONDS_PER_CELL = 30e-9;         // to load and step once

// Shares of the time that trials may lose: as a rule, after a rout, and when the leader has no hope.
static const double USUAL_SHARE = 0.1, ROUTED_SHARE = 0.03, HOPELESS_SHARE = 1;
static const double ROUT = 20, HOPELESS_SECONDS = 1, HOPELESS_FACTOR = 100;

static Contender other_than(Contender contender) {
    return contender == CONTENDER_TILES ? CONTENDER_HASHLIFE : CONTENDER_TILES;
}

static void drop_resting_hashlife(Pilot *pilot) {
    engine_destroy(pilot->resting_hashlife);
    pilot->resting_hashlife = NULL;
}

void pilot_destroy(Pilot *pilot) {
    drop_resting_hashlife(pilot);
}

static Engine *empty_hashlife(Pilot *pilot, Kernel *kernel, Error *error) {
    Engine *engine = pilot->resting_hashlife;
    pilot->resting_hashlife = NULL;
    if (!engine) return hashlife_create(kernel, error);
    if (engine->methods->erase(engine, RECT_EVERYTHING, error)) return engine;
    engine_destroy(engine);
    return NULL;
}

// On failure the cells stay where they are.
static bool hand_over(Pilot *pilot, Engine **engine, Error *error) {
    bool to_hashlife = pilot->holder == CONTENDER_TILES;
    Engine *next = to_hashlife ? empty_hashlife(pilot, (*engine)->kernel, error)
                               : plane_engine_create((*engine)->kernel, error);
    if (!next || !engine_copy(next, *engine, error)) {
        engine_destroy(next);
        return false;
    }
    if (to_hashlife)
        engine_destroy(*engine);
    else
        pilot->resting_hashlife = *engine;
    *engine = next;
    pilot->holder = other_than(pilot->holder);
    pilot->leap_time = 0;
    return true;
}

bool pilot_expect(Pilot *pilot, Engine **engine, Population population, Error *error) {
    if (population < VAST_POPULATION) return true;
    pilot->is_on_trial = false;
    return pilot->holder == CONTENDER_HASHLIFE || hand_over(pilot, engine, error);
}

typedef struct Stint {
    const Poll *outer;
    double deadline;
    bool was_stopped; // by the outer poll
} Stint;

static bool stint_should_stop(void *context) {
    Stint *stint = context;
    stint->was_stopped = poll_should_stop(stint->outer);
    return stint->was_stopped || clock_seconds() > stint->deadline;
}

// A step that is cut short shows nothing for its time, and is taken up again from the cache. So HashLife's
// rate is that of its last step, or less if the one under way can no longer match it.
static void time_leap(Pilot *pilot, int64_t generations, bool is_whole, double seconds) {
    pilot->leap_time += seconds;
    double rate = (double)generations / pilot->leap_time, *known = &pilot->rates[CONTENDER_HASHLIFE];
    if (is_whole || rate < *known) *known = rate;
    if (!is_whole) return;
    bool was_quick = pilot->leap_time <
                     LEAP_SHARE * (pilot->is_on_trial ? pilot->stint_length : pilot->elapsed + MIN_STINT);
    if (was_quick && generations == pilot->leap && pilot->leap <= INT64_MAX / 2) pilot->leap *= 2;
    pilot->leap_time = 0;
}

static bool run(Pilot *pilot, Engine *engine, int64_t end, Stint *stint, Error *error) {
    int64_t first = engine->generation;
    if (pilot->holder == CONTENDER_HASHLIFE) {
        if (pilot->leap == 0) pilot->leap = FIRST_LEAP;
        end = first + min64(pilot->leap, end - first);
    }
    double start = clock_seconds();
    stint->deadline = start + pilot->stint_length - pilot->stint_time;
    bool ok = engine->methods->advance(engine, end, &(Poll){stint_should_stop, stint}, error);
    double seconds = clock_seconds() - start + 1e-9;
    pilot->elapsed += seconds;
    pilot->stint_time += seconds;
    pilot->stint_generations += (double)(engine->generation - first);
    if (pilot->holder == CONTENDER_HASHLIFE)
        time_leap(pilot, end - first, engine->generation == end, seconds);
    else
        pilot->rates[CONTENDER_TILES] = pilot->stint_generations / pilot->stint_time;
    return ok;
}

// Its time counts as lost. Failure is no error, since the run can go on as it is.
static bool try_hand_over(Pilot *pilot, Engine **engine) {
    Error ignored;
    double start = clock_seconds();
    bool is_done = hand_over(pilot, engine, &ignored);
    double seconds = clock_seconds() - start;
    pilot->lost += seconds;
    pilot->elapsed += seconds;
    return is_done;
}

static bool tiles_are_affordable(Engine *engine, double seconds) {
    Census census;
    Error ignored;
    return engine->methods->census(engine, &census, &ignored) &&
           (double)census.population * TILE_SECONDS_PER_CELL < seconds &&
           (double)census.population * TILE_BYTES_PER_CELL < (double)memory_limit() - (double)memory_in_use();
}

// How long the other engine may be tried now; 0 for not yet.
static double trial_length(const Pilot *pilot, Engine *engine, int64_t left, bool is_watched) {
    double rate = pilot->rates[pilot->holder], rival_rate = pilot->rates[other_than(pilot->holder)];
    double time_left = (double)left / rate;
    bool is_routed = rival_rate > 0 && rate > ROUT * rival_rate;
    if (pilot->holder == CONTENDER_HASHLIFE) {
        // Tiles show their rate at once, and do not improve with time.
        double allowed = (is_watched ? HOPELESS_SHARE : USUAL_SHARE) * pilot->elapsed - pilot->lost;
        bool is_promising = is_watched || (rate < 2 * rival_rate || rival_rate == 0);
        return is_promising && allowed > MIN_TRIAL && tiles_are_affordable(engine, allowed)
                   ? fmax(MIN_TRIAL, allowed / 4)
                   : 0;
    }
    bool is_hopeless = time_left > HOPELESS_SECONDS && time_left > HOPELESS_FACTOR * pilot->elapsed;
    double allowed = (is_hopeless ? HOPELESS_SHARE
                      : is_routed ? ROUTED_SHARE
                                  : USUAL_SHARE) *
                         pilot->elapsed -
                     pilot->lost;
    return allowed > fmax(MIN_TRIAL, 1.5 * pilot->last_trial) ? allowed : 0;
}

static void end_trial(Pilot *pilot, Engine **engine, bool is_watched) {
    double rate = pilot->rates[pilot->holder], rival_rate = pilot->rates[other_than(pilot->holder)];
    pilot->is_on_trial = false;
    if (rate > rival_rate || (is_watched && pilot->holder == CONTENDER_TILES)) return;
    pilot->lost += fmax(0, pilot->stint_time - pilot->stint_generations / rival_rate);
    if (pilot->holder == CONTENDER_HASHLIFE) {
        pilot->last_trial = pilot->stint_time;
        pilot->leap = max64(FIRST_LEAP, pilot->leap / 2);
        pilot->rates[CONTENDER_HASHLIFE] = fmax(rate, 1e-9);
    }
    try_hand_over(pilot, engine);
    if (pilot->holder == CONTENDER_TILES && rival_rate > ROUT * rate) drop_resting_hashlife(pilot);
}

static void start_stint(Pilot *pilot, Engine **engine, int64_t end, bool is_watched) {
    double trial = 0;
    if (pilot->is_on_trial)
        end_trial(pilot, engine, is_watched);
    else if (pilot->stint_time > 0)
        trial = trial_length(pilot, *engine, end - (*engine)->generation, is_watched);
    pilot->is_on_trial = trial > 0 && try_hand_over(pilot, engine);
    pilot->stint_length = pilot->is_on_trial ? trial : fmax(MIN_STINT, STINT_SHARE * pilot->elapsed);
    pilot->stint_time = pilot->stint_generations = 0;
}

// What one engine cannot do within the memory budget may yet be done without the other, or by it.
static bool recover_memory(Pilot *pilot, Engine **engine, bool *has_switched) {
    if (pilot->resting_hashlife) {
        drop_resting_hashlife(pilot);
        return true;
    }
    if (!pilot->is_on_trial || *has_switched || !try_hand_over(pilot, engine)) return false;
    *has_switched = true;
    pilot->is_on_trial = false;
    pilot->lost += pilot->elapsed;
    return true;
}

bool pilot_advance(Pilot *pilot, Engine **engine, int64_t end, const Poll *poll, Error *error) {
    bool is_watched = end - (*engine)->generation < MIN_ADVANCE_FOR_HASHLIFE, has_switched = false;
    if (is_watched && pilot->holder == CONTENDER_TILES) {
        drop_resting_hashlife(pilot);
        return (*engine)->methods->advance(*engine, end, poll, error);
    }
    Stint stint = {.outer = poll};
    while ((*engine)->generation < end) {
        if (pilot->stint_time >= pilot->stint_length) start_stint(pilot, engine, end, is_watched);
        if (!run(pilot, *engine, end, &stint, error) &&
            !(error->kind == ERROR_MEMORY && recover_memory(pilot, engine, &has_switched)))
            return false;
        if ((*engine)->generation < end && (stint.was_stopped || poll_should_stop(poll))) break;
    }
    return true;
}
