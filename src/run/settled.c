// A world that repeats as a whole is left to the cycle watcher. For the rest a survey is the proof, but a
// costly one, so it is tried only when the population has a period, and at ever longer intervals. How hard
// each try works depends on how much the run has done, so in the end any period is within reach.
#include "run/settled.h"

#include "base/memory.h"
#include "run/cycle.h"
#include "run/fate/rhythm.h"
#include "run/fate/ships.h"

enum {
    MOST_EFFORT_PER_LOOK = 1024, // a longer step may have cost little, under HashLife
    LEAST_PATIENCE = 32,
    LAST_LOOK_BOOST = 4,
    FIRST_BLIND_EFFORT = 256,
    // The next try comes when the run is longer by one part in so many.
    PARTS_AFTER_NO_BEAT = 32,
    PARTS_AFTER_NO_PROOF = 8,
    SMALL_POPULATION = 256,     // for which any test is cheap
    SPREADING_GENERATIONS = 64, // after the bounding box was last larger than ever
};

typedef struct SettledWatcher {
    Watcher watcher;
    Watcher *cycle;
    World *origin;
    Rhythm rhythm;
    uint64_t widest;           // the greatest width plus height so far
    Int128 spreads_until;      // a generation
    int64_t effort;            // generations that the run has worked through
    int64_t next_try;          // counted from the origin
    int64_t blind_effort;      // at which a survey is next tried with no beat
    uint64_t blind_population; // at the last such time
    Survey survey;
    Recurrence proved;
} SettledWatcher;

// The cycle watcher is spared a large world while that is spreading. It is exact whichever steps it sees.
static bool is_spreading(SettledWatcher *settled, Census census, int64_t now) {
    uint64_t size = (uint64_t)census.bounds.width + (uint64_t)census.bounds.height;
    if (size > settled->widest) {
        settled->spreads_until = (Int128)now + (settled->origin ? SPREADING_GENERATIONS : 0);
        settled->widest = size;
    }
    return census.population > SMALL_POPULATION && now < settled->spreads_until;
}

static bool take_cycle(SettledWatcher *settled, World *world, Recurrence *found, Error *error) {
    Motion motion = {found->period, found->dx, found->dy};
    survey_destroy(&settled->survey);
    return motion_is_still(motion) || (survey_of_cycle(&settled->survey, world, motion, error) &&
                                       ships_count(&settled->survey, &found->escaped, error));
}

static bool take_survey(SettledWatcher *settled, World *world, int64_t patience, Error *error) {
    Survey *survey = &settled->survey;
    survey_destroy(survey);
    if (!survey_take(survey, world, patience, error)) return false;
    if (survey->count == 0) return true;
    Motion motion = survey_motion(survey);
    Recurrence proved = {motion.period, motion.dx, motion.dy, .since = 0};
    if (!survey_since(survey, settled->origin, &proved.since, error) ||
        !ships_count(survey, &proved.escaped, error))
        return false;
    settled->proved = proved;
    return true;
}

// Ships of many periods can leave the population with none that is in reach. So each time the effort doubles,
// a world that has stopped growing gets a survey anyway.
static bool is_due_blind(SettledWatcher *settled) {
    if (settled->effort < settled->blind_effort) return false;
    uint64_t before = settled->blind_population;
    settled->blind_effort = max64(2 * settled->effort, FIRST_BLIND_EFFORT);
    settled->blind_population = rhythm_latest(&settled->rhythm);
    return settled->effort >= FIRST_BLIND_EFFORT && settled->blind_population <= before + before / 4;
}

static bool try_proof(SettledWatcher *settled, World *world, bool is_last, Error *error) {
    int64_t patience = (LEAST_PATIENCE + settled->effort / 16) * (is_last ? LAST_LOOK_BOOST : 1);
    bool has_skipped = settled->rhythm.count == 1;
    Rhythm ahead = {0};
    Beat beat;
    bool ok = (!has_skipped || rhythm_look_ahead(&ahead, world, patience, error)) &&
              rhythm_beat(has_skipped ? &ahead : &settled->rhythm, &beat, error);
    rhythm_destroy(&ahead);
    if (!ok) return false;

    bool is_steady = is_due_blind(settled) || (beat.period > 0 && beat.growth == 0) ||
                     (is_last && rhythm_latest(&settled->rhythm) <= SMALL_POPULATION);
    int64_t elapsed = world_generation(world) - world_generation(settled->origin);
    int64_t wait = elapsed / (is_steady || has_skipped ? PARTS_AFTER_NO_PROOF : PARTS_AFTER_NO_BEAT);
    settled->next_try = elapsed + min64(max64(wait, 4), INT64_MAX - elapsed);
    return !is_steady || take_survey(settled, world, patience + 4 * beat.period, error);
}

static bool look(Watcher *watcher, World *world, bool is_last, Recurrence *found, Error *error) {
    SettledWatcher *settled = (SettledWatcher *)watcher;
    Watcher *cycle = settled->cycle;
    if (grid_is_bounded(&world_spec(world)->grid)) return cycle->look(cycle, world, is_last, found, error);

    Census census;
    int64_t now = world_generation(world);
    if (!world_census(world, &census, error)) return false;
    if ((is_last || !is_spreading(settled, census, now)) && !cycle->look(cycle, world, is_last, found, error))
        return false;
    if (found->period) return take_cycle(settled, world, found, error);

    if (!settled->origin) {
        settled->origin = world_clone(world, error);
        return settled->origin && rhythm_note(&settled->rhythm, world, error);
    }
    if (!settled->proved.period) {
        settled->effort += min64(now - settled->rhythm.generation, MOST_EFFORT_PER_LOOK);
        bool is_due = is_last || now - world_generation(settled->origin) >= settled->next_try;
        if (!rhythm_note(&settled->rhythm, world, error) ||
            (is_due && !try_proof(settled, world, is_last, error)))
            return false;
    }
    // The proof looks ahead. As with a cycle, the run itself must have come round once.
    if (settled->proved.period && now - settled->proved.since >= survey_longest_period(&settled->survey))
        *found = settled->proved;
    return true;
}

static void destroy(Watcher *watcher) {
    SettledWatcher *settled = (SettledWatcher *)watcher;
    if (settled->cycle) settled->cycle->destroy(settled->cycle);
    world_destroy(settled->origin);
    rhythm_destroy(&settled->rhythm);
    survey_destroy(&settled->survey);
    memory_free(settled);
}

Watcher *settled_watcher_create(Error *error) {
    SettledWatcher *settled = memory_new(1, sizeof *settled, error);
    if (!settled) return NULL;
    settled->watcher = (Watcher){look, destroy};
    settled->cycle = cycle_watcher_create(error);
    if (settled->cycle) return &settled->watcher;
    destroy(&settled->watcher);
    return NULL;
}

const Survey *settled_survey(const Watcher *watcher) {
    return &((const SettledWatcher *)watcher)->survey;
}
