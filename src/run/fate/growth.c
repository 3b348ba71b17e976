#include "run/fate/growth.h"

#include <stdlib.h>

#include "pattern/runs.h"
#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/fate/convoy.h"
#include "run/fate/islands.h"

enum {
    MOST_BEATS = 12,    // in a period: the population may repeat sooner than the cells do
    CLEARING_LAPS = 12, // periods that fronts get to leave their source and each other
};

typedef struct Trial {
    World *world;            // at the first snapshot
    Pattern *snapshots[3];   // a period apart; the third only suggests where the fronts go
    Pattern *differences[2]; // between neighbouring snapshots
    Growth *growth;          // its fronts have no margins until the proof is done
    int64_t period, horizon; // P and R
    bool holds;
} Trial;

static bool take_snapshots(Trial *trial, Error *error) {
    World *later = world_clone(trial->world, error);
    bool ok = later != NULL;
    for (int i = 0; ok && i < 3; i++)
        ok = (i == 0 || advance_by(later, trial->period, error)) &&
             (trial->snapshots[i] = world_snapshot(later, error)) &&
             (i == 0 || (trial->differences[i - 1] =
                             cells_difference(trial->snapshots[i - 1], trial->snapshots[i], error)));
    world_destroy(later);
    return ok;
}

static bool is_allowed_step(const World *world, Motion step) {
    const WorldSpec *spec = world_spec(world);
    return !motion_is_still(step) && (spec->grid.width == GRID_ENDLESS || step.dx == 0) &&
           (spec->grid.height == GRID_ENDLESS || step.dy == 0) &&
           (spec->rule->lattice != LATTICE_TRIANGULAR || (step.dx + step.dy) % 2 == 0) &&
           (spec->rule->background != BACKGROUND_STROBING || step.period % 2 == 0);
}

// Fronts with one step may follow each other, so they are taken as one.
static bool add_front(Growth *growth, Course front) {
    for (Course *other = growth->fronts; other < growth->fronts + growth->front_count; other++)
        if (motion_same_velocity(other->motion, front.motion)) {
            other->box = rect_union(other->box, front.box);
            return true;
        }
    if (growth->front_count == GROWTH_MAX_FRONTS) return false;
    growth->fronts[growth->front_count++] = front;
    return true;
}

static bool guess_fronts(Trial *trial, Error *error) {
    Islands islands;
    Pattern *next = NULL;
    const Grid *grid = &world_spec(trial->world)->grid;
    bool ok = islands_find(&islands, trial->differences[0], grid, 2 * trial->horizon, error);
    for (size_t i = 0; ok && trial->holds && i < islands.count; i++) {
        Rect box = islands_bounds(&islands, i), near = cells_surroundings(trial->world, box, trial->horizon);
        ok = cells_keep(&next, pattern_crop(trial->differences[1], near, error));
        Rect moved = ok ? pattern_bounds(next) : (Rect){0};
        trial->holds = moved.width == box.width && moved.height == box.height;
        if (!trial->holds) break;
        Course front = {box, {trial->period, moved.x - box.x, moved.y - box.y}};
        trial->holds = is_allowed_step(trial->world, front.motion) && add_front(trial->growth, front);
    }
    pattern_release(next);
    islands_destroy(&islands);
    return ok;
}

// With this many horizons and steps around it.
static Course widened(const Trial *trial, Course front, int64_t horizons, int64_t steps) {
    int64_t step = max64(llabs(front.motion.dx), llabs(front.motion.dy));
    front.box = cells_surroundings(trial->world, front.box, horizons * trial->horizon + steps * step);
    return front;
}

static bool check_path(Trial *trial, Course path, Error *error) {
    Pattern *cells = pattern_translate(trial->snapshots[1], -path.motion.dx, -path.motion.dy, error);
    RunReader *misfits = NULL;
    bool ok = cells && cells_keep(&cells, cells_difference(cells, trial->snapshots[0], error)) &&
              (misfits = runs_open(cells, error));
    for (CellRun run; ok && trial->holds && (ok = runs_next(misfits, &run, error)) && run.length > 0;)
        trial->holds = course_paths_apart(path, (Course){{run.x, run.y, run.length, 1}, MOTION_STILL});
    runs_close(misfits);
    pattern_release(cells);
    return ok;
}

static bool check_fronts(Trial *trial, Error *error) {
    const Growth *growth = trial->growth;
    for (size_t i = 0; trial->holds && i < growth->front_count; i++) {
        Course path = widened(trial, growth->fronts[i], 2, 1);
        for (size_t j = 0; j < i; j++)
            trial->holds &= course_paths_apart(path, widened(trial, growth->fronts[j], 2, 1));
        if (!check_path(trial, path, error)) return false;
    }
    return true;
}

// What the second snapshot has besides the islands that stayed where they were. In a gun, those are the gun
// and its stream, and what is left is the head of the stream and any strays.
static Pattern *what_moved(const Trial *trial, Error *error) {
    Islands islands;
    Pattern *moved = pattern_retain(trial->snapshots[1]), *island = NULL, *lost = NULL;
    bool ok = islands_find(&islands, trial->snapshots[0], &world_spec(trial->world)->grid,
                           cells_reach(trial->world), error);
    for (size_t i = 0; ok && i < islands.count; i++)
        ok = cells_keep(&island, islands_pattern(&islands, i, error)) &&
             cells_keep(&lost, pattern_subtract(island, moved, error)) &&
             (pattern_population(lost) > 0 || cells_keep(&moved, pattern_subtract(moved, island, error)));
    pattern_release(island);
    pattern_release(lost);
    islands_destroy(&islands);
    if (!ok) cells_keep(&moved, NULL);
    return moved;
}

static bool fronts_are_ships(const Trial *trial, bool *are_ships, Error *error) {
    Pattern *moved = what_moved(trial, error), *ships = NULL;
    bool ok = moved != NULL;
    *are_ships = true;
    for (size_t i = 0; ok && *are_ships && i < trial->growth->front_count; i++) {
        Course front = widened(trial, trial->growth->fronts[i], 1, 1);
        ok = cells_keep(&ships, pattern_crop(moved, front.box, error)) &&
             convoy_follows(trial->world, ships, front.motion, are_ships, error);
    }
    pattern_release(moved);
    pattern_release(ships);
    return ok;
}

// The gun's own period is the first time that all but the fronts is back.
static bool find_gun_period(Trial *trial, Error *error) {
    Growth *growth = trial->growth;
    World *later = world_clone(trial->world, error);
    Pattern *changes = NULL;
    bool ok = later != NULL;
    for (int64_t time = 1; ok && growth->gun_period == 0 && time <= trial->period; time++) {
        ok = advance_by(later, 1, error);
        if (trial->period % time != 0 || world_background(later) != world_background(trial->world)) continue;
        ok = ok && cells_keep(&changes, world_snapshot(later, error)) &&
             cells_keep(&changes, cells_difference(changes, trial->snapshots[0], error));
        for (size_t i = 0; ok && i < growth->front_count; i++)
            ok = cells_keep(&changes,
                            pattern_erase(changes, widened(trial, growth->fronts[i], 1, 0).box, error));
        if (ok && pattern_population(changes) == 0) growth->gun_period = time;
    }
    pattern_release(changes);
    world_destroy(later);
    return ok;
}

static bool conclude(Trial *trial, Error *error) {
    Growth *growth = trial->growth;
    bool is_gun;
    if (!fronts_are_ships(trial, &is_gun, error) || (is_gun && !find_gun_period(trial, error))) return false;
    growth->generation = world_generation(trial->world);
    growth->period = trial->period;
    for (size_t i = 0; i < growth->front_count; i++)
        growth->fronts[i] = widened(trial, growth->fronts[i], 1, 1);
    return true;
}

static bool try_period(Growth *growth, World *world, int64_t period, Error *error) {
    Trial trial = {.world = world, .growth = growth, .period = period, .holds = true};
    trial.horizon = period * world_spec(world)->rule->range;
    growth->front_count = 0;
    bool ok = take_snapshots(&trial, error) && guess_fronts(&trial, error) && check_fronts(&trial, error) &&
              (!trial.holds || conclude(&trial, error));
    for (size_t i = 0; i < COUNT_OF(trial.snapshots); i++) pattern_release(trial.snapshots[i]);
    for (size_t i = 0; i < COUNT_OF(trial.differences); i++) pattern_release(trial.differences[i]);
    return ok;
}

static bool run_on(World *scout, Beat beat, bool *keeps_beat, Error *error) {
    Census before, after;
    for (int lap = 0; *keeps_beat && lap < CLEARING_LAPS; lap++) {
        if (!world_census(scout, &before, error) || !advance_by(scout, beat.period, error) ||
            !world_census(scout, &after, error))
            return false;
        *keeps_beat = after.population == before.population + (uint64_t)beat.growth &&
                      after.population <= FATE_MAX_POPULATION;
    }
    return true;
}

bool growth_prove(Growth *growth, World *world, Beat beat, int64_t patience, Error *error) {
    *growth = (Growth){0};
    if (beat.growth <= 0) return true;
    int64_t most_beats = min64(MOST_BEATS, patience / CLEARING_LAPS / beat.period);
    World *scout = world_clone(world, error);
    bool ok = scout != NULL, keeps_beat = true;
    for (int beats = 1; ok && keeps_beat && growth->period == 0 && beats <= most_beats; beats++)
        ok = run_on(scout, beat, &keeps_beat, error) &&
             (!keeps_beat || try_period(growth, scout, beats * beat.period, error));
    world_destroy(scout);
    return ok;
}
