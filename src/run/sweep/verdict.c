#include "run/sweep/verdict.h"

#include "pattern/bits.h"
#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/fate/rhythm.h"
#include "run/settled.h"

enum { PROBE_GENERATIONS = 64, MOST_CELLS_READ_WHOLE = 1 << 24 };

static double area_of(Rect rect) {
    return (double)rect.width * (double)rect.height;
}

static uint64_t count_differences(const Block *a, const Block *b) {
    uint64_t count = 0;
    for (int64_t y = 0; y < a->height; y++)
        for (int64_t word = 0; word * 64 < a->width; word++) {
            uint64_t differs = 0;
            for (int plane = 0; plane < a->planes; plane++)
                differs |= block_row(a, plane, y)[word] ^ block_row(b, plane, y)[word];
            count += bits_count(differs & low_bits(a->width - word * 64));
        }
    return count;
}

static bool step_small_grid(World *world, Population *changes, Error *error) {
    const WorldSpec *spec = world_spec(world);
    int planes = planes_for_states(spec->rule->states);
    Block before = {0}, after = {0};
    bool ok = block_create(&before, spec->grid.width, spec->grid.height, planes, error) &&
              block_create(&after, spec->grid.width, spec->grid.height, planes, error) &&
              world_read(world, (Viewport){0, 0, 1}, &before, error) && advance_by(world, 1, error) &&
              world_read(world, (Viewport){0, 0, 1}, &after, error);
    if (ok) *changes = count_differences(&before, &after);
    block_destroy(&before);
    block_destroy(&after);
    return ok;
}

static bool step_any_grid(World *world, Population *changes, Error *error) {
    Pattern *before = world_snapshot(world, error), *after = NULL;
    bool ok = before && advance_by(world, 1, error) && cells_keep(&after, world_snapshot(world, error)) &&
              cells_keep(&after, cells_difference(before, after, error));
    if (ok) *changes = pattern_population(after);
    pattern_release(before);
    pattern_release(after);
    return ok;
}

// Takes the world one generation on.
static bool measure(Verdict *verdict, World *world, Census census, Error *error) {
    const Grid *grid = &world_spec(world)->grid;
    bool is_bounded = grid_is_bounded(grid);
    Rect area = is_bounded ? grid_rect(grid) : census.bounds;
    if (rect_is_empty(area)) return true;
    verdict->density = (double)census.population / area_of(area);

    Population changes;
    bool is_small = is_bounded && area_of(area) <= MOST_CELLS_READ_WHOLE;
    if (!(is_small ? step_small_grid : step_any_grid)(world, &changes, error) ||
        (!is_bounded && !world_census(world, &census, error)))
        return false;
    verdict->activity = (double)changes / area_of(is_bounded ? area : rect_union(area, census.bounds));
    return true;
}

// What a few more generations show, for a run that was not watched for it.
typedef struct Probe {
    Recurrence recurrence;
    Beat beat;
} Probe;

static bool watch_on(World *world, Watcher *watcher, Rhythm *rhythm, Probe *probe, Error *error) {
    int64_t start = world_generation(world);
    for (int64_t time = 0;; time++) {
        if (!rhythm_note(rhythm, world, error) ||
            !watcher->look(watcher, world, time == PROBE_GENERATIONS, &probe->recurrence, error))
            return false;
        bool is_swelling = rhythm->populations[time] > 2 * rhythm->populations[0] + PROBE_GENERATIONS;
        if (probe->recurrence.period || is_swelling || time == PROBE_GENERATIONS) break;
        if (!advance_by(world, 1, error)) return false;
    }
    if (probe->recurrence.since != start) probe->recurrence = (Recurrence){0};
    return rhythm_beat(rhythm, &probe->beat, error);
}

static bool run_probe(World *world, Probe *probe, Error *error) {
    Rhythm rhythm = {0};
    World *scout = world_clone(world, error);
    Watcher *watcher = scout ? settled_watcher_create(error) : NULL;
    bool ok = watcher && watch_on(scout, watcher, &rhythm, probe, error);
    if (watcher) watcher->destroy(watcher);
    world_destroy(scout);
    rhythm_destroy(&rhythm);
    return ok;
}

static Class class_of(Population population, const Probe *probe, const Curve *curve) {
    const Recurrence *recurrence = &probe->recurrence;
    if (recurrence->period > 1 || recurrence->escaped || recurrence->dx || recurrence->dy)
        return CLASS_PERIODIC;
    if (recurrence->period == 1) return CLASS_STILL;
    bool has_surged =
        population > 0 && population >= 2 * curve->points[0] && 2 * population >= 3 * curve_middle(curve);
    return has_surged || probe->beat.growth > 0 ? CLASS_GROWS : CLASS_CHAOTIC;
}

bool verdict_reach(Verdict *verdict, World *world, const Stop *stop, const RunResult *result,
                   const Curve *curve, Error *error) {
    *verdict = (Verdict){0};
    Census census;
    if (!world_census(world, &census, error)) return false;

    Probe probe = {.recurrence = result->recurrence};
    bool is_too_large = result->reason == REASON_POPULATION_ABOVE || result->reason == REASON_SIZE_ABOVE;
    bool was_watched = grid_is_bounded(&world_spec(world)->grid) && (stop->cycle || stop->settled);
    bool is_dead = census.population == 0 && stays_empty(world);
    bool is_known = is_dead || probe.recurrence.period || is_too_large || was_watched;
    if (!is_known && !world_has_chance(world) && !run_probe(world, &probe, error)) return false;
    verdict->class = is_dead        ? CLASS_DIES
                     : is_too_large ? CLASS_GROWS
                                    : class_of(census.population, &probe, curve);
    return measure(verdict, world, census, error);
}
