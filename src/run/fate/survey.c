#include "run/fate/survey.h"

#include "base/memory.h"
#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/fate/islands.h"

// A convoy's period is a common multiple of its islands' periods, so it gets more time than they do.
enum { CONVOY_PATIENCE = 8 };

static void drop_convoys(Survey *survey) {
    while (survey->count > 0) convoy_destroy(&survey->convoys[--survey->count]);
}

void survey_destroy(Survey *survey) {
    drop_convoys(survey);
    memory_free(survey->convoys);
    world_destroy(survey->stage);
    *survey = (Survey){0};
}

static bool enlist(Survey *survey, Pattern *cells, Motion motion, Error *error) {
    for (Convoy *convoy = survey->convoys; convoy && convoy < survey->convoys + survey->count; convoy++)
        if (motion_same_velocity(convoy->motion, motion))
            return cells_keep(&convoy->cells, pattern_union(convoy->cells, cells, error));
    if (!RESERVE(survey->convoys, survey->capacity, survey->count + 1, error)) return false;
    survey->convoys[survey->count++] = (Convoy){.cells = pattern_retain(cells), .motion = motion};
    return true;
}

// This and the next leave no convoys when they find that the guess will not do.
static bool guess_convoys(Survey *survey, const Islands *islands, int64_t patience, Error *error) {
    Pattern *cells = NULL;
    Motion motion = MOTION_STILL;
    bool ok = true;
    for (size_t i = 0; ok && motion.period > 0 && i < islands->count; i++)
        ok = cells_keep(&cells, islands_pattern(islands, i, error)) &&
             convoy_watch(survey->stage, cells, patience, &motion, error) &&
             (motion.period == 0 || enlist(survey, cells, motion, error));
    pattern_release(cells);
    if (motion.period == 0) drop_convoys(survey);
    return ok;
}

static bool confirm_convoys(Survey *survey, int64_t patience, Error *error) {
    for (size_t i = 0; i < survey->count; i++) {
        Convoy *convoy = &survey->convoys[i];
        Motion motion;
        if (!convoy_watch(survey->stage, convoy->cells, patience, &motion, error)) return false;
        if (motion.period == 0 || !motion_same_velocity(motion, convoy->motion)) {
            drop_convoys(survey);
            break;
        }
        convoy->motion = motion;
        if (!convoy_trace(convoy, survey->stage, error)) return false;
    }
    return true;
}

static int64_t next_contact(const Survey *survey, int64_t from) {
    int64_t first = INT64_MAX, reach = cells_reach(survey->stage);
    for (size_t i = 0; i < survey->count; i++)
        for (size_t j = 0; j < i; j++) {
            // Taking the ships one by one lets most be cleared against the bounds of all the ash.
            const Convoy *a = &survey->convoys[i], *b = &survey->convoys[j];
            bool a_is_ash = motion_is_still(a->motion);
            first = min64(first, convoy_next_contact(a_is_ash ? b : a, a_is_ash ? a : b, reach, from));
        }
    return first;
}

static bool try_islands(Survey *survey, const Islands *islands, int64_t patience, Error *error) {
    if (!guess_convoys(survey, islands, patience, error) ||
        !confirm_convoys(survey, CONVOY_PATIENCE * patience, error))
        return false;
    if (next_contact(survey, 0) < INT64_MAX) drop_convoys(survey);
    return true;
}

// One object may be several islands, as a shuttle and its blocks are, so ever coarser ones are tried.
static bool try_grains(Survey *survey, Pattern *cells, int64_t patience, Error *error) {
    size_t last_count = SIZE_MAX;
    bool ok = true;
    for (int64_t grain = cells_reach(survey->stage); ok && survey->count == 0 && last_count > 1; grain *= 2) {
        Islands islands;
        ok = islands_find(&islands, cells, &world_spec(survey->stage)->grid, grain, error) &&
             (islands.count == last_count || try_islands(survey, &islands, patience, error));
        last_count = islands.count;
        islands_destroy(&islands);
        if (grain > COORDINATE_LIMIT) break;
    }
    return ok;
}

bool survey_take(Survey *survey, World *world, int64_t patience, Error *error) {
    Census census;
    if (!world_census(world, &census, error)) return false;
    if (census.population > FATE_MAX_POPULATION) return true;
    Pattern *cells = world_snapshot(world, error);
    bool ok = cells && (survey->stage = cells_alone(world, NULL, error)) &&
              try_grains(survey, cells, patience, error);
    pattern_release(cells);
    return ok;
}

bool survey_of_cycle(Survey *survey, World *world, Motion motion, Error *error) {
    Pattern *cells = world_snapshot(world, error);
    bool ok = cells && (survey->stage = cells_alone(world, NULL, error)) &&
              enlist(survey, cells, motion, error) && convoy_trace(survey->convoys, survey->stage, error);
    pattern_release(cells);
    return ok;
}

static int64_t time_of(const Survey *survey, const World *world) {
    return world_generation(world) - world_generation(survey->stage);
}

// Whether `world` holds just the convoys, run back to its generation, with none on top of another.
static bool is_convoys(const Survey *survey, World *world, bool *is, Error *error) {
    Pattern *rest = world_snapshot(world, error), *cells = NULL;
    bool ok = rest != NULL;
    *is = true;
    for (size_t i = 0; ok && *is && i < survey->count; i++) {
        Population before = pattern_population(rest);
        ok = cells_keep(&cells,
                        convoy_cells_at(&survey->convoys[i], survey->stage, time_of(survey, world), error)) &&
             cells_keep(&rest, pattern_subtract(rest, cells, error));
        *is = ok && pattern_population(rest) + pattern_population(cells) == before;
    }
    *is = *is && ok && pattern_population(rest) == 0;
    pattern_release(rest);
    pattern_release(cells);
    return ok;
}

// Runs `world` on for as long as it is the convoys. It can stop being them only where they are in contact.
static bool follow_convoys(const Survey *survey, World *world, bool *is_for_ever, Error *error) {
    while (is_convoys(survey, world, is_for_ever, error)) {
        int64_t time = time_of(survey, world);
        int64_t contact = *is_for_ever ? next_contact(survey, time) : INT64_MAX;
        if (contact == INT64_MAX) return true;
        if (!advance_by(world, contact + 1 - time, error)) break;
    }
    return false;
}

// Takes a world that is not the convoys on to a generation at which it has just become them.
static bool bisect(const Survey *survey, World **world, Error *error) {
    int64_t high = world_generation(survey->stage);
    for (int64_t gap; (gap = high - world_generation(*world)) > 1;) {
        World *probe = clone_at(*world, high - gap / 2, error);
        bool is = false;
        bool ok = probe && is_convoys(survey, probe, &is, error);
        if (is) high -= gap / 2;
        world_destroy(is || !ok ? probe : *world);
        if (!ok) return false;
        if (!is) *world = probe;
    }
    return advance_fully(*world, high, error);
}

// Being the convoys once is not enough: a ship may pass through something and leave both as they were.
bool survey_since(const Survey *survey, World *origin, int64_t *since, Error *error) {
    World *world = world_clone(origin, error);
    bool ok = world != NULL, is_for_ever = false;
    while (ok && !is_for_ever) {
        *since = world_generation(world);
        ok = follow_convoys(survey, world, &is_for_ever, error) &&
             (is_for_ever || bisect(survey, &world, error));
    }
    world_destroy(world);
    return ok;
}

int64_t survey_longest_period(const Survey *survey) {
    int64_t longest = 1;
    for (size_t i = 0; i < survey->count; i++) longest = max64(longest, survey->convoys[i].motion.period);
    return longest;
}

Motion survey_motion(const Survey *survey) {
    for (size_t i = 0; i < survey->count; i++)
        if (survey->count == 1 || motion_is_still(survey->convoys[i].motion))
            return survey->convoys[i].motion;
    return MOTION_STILL;
}
