#include "run/fate/convoy.h"

#include "base/memory.h"
#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/fate/islands.h"

enum {
    // Part of a pattern may explode without the rest, so watching ends when it has swollen this much.
    SWELLING = 8,
    MOST_TRACED_CELLS = 1 << 28, // over all phases
};

void convoy_destroy(Convoy *convoy) {
    pattern_release(convoy->cells);
    pattern_release(convoy->envelope);
    memory_free(convoy->boxes);
    *convoy = (Convoy){0};
}

static bool watch_return(World *start, World *runner, int64_t patience, Motion *motion, Error *error) {
    Census first, now;
    uint64_t first_print, print;
    if (!world_census(start, &first, error) || !world_fingerprint(start, &first_print, error)) return false;
    for (int64_t time = 1; time <= patience; time++) {
        if (!advance_by(runner, 1, error) || !world_census(runner, &now, error)) return false;
        if (now.population == 0 || now.population / SWELLING > first.population + (uint64_t)patience) break;
        if (now.population != first.population) continue;
        Match match = {0};
        if (!world_fingerprint(runner, &print, error)) return false;
        if (print == first_print && !compare_worlds(start, runner, &match, error)) return false;
        if (match.is_found) {
            *motion = (Motion){time, match.dx, match.dy};
            break;
        }
    }
    return true;
}

bool convoy_watch(World *stage, const Pattern *cells, int64_t patience, Motion *motion, Error *error) {
    *motion = (Motion){0};
    World *start = cells_alone(stage, cells, error);
    World *runner = start ? world_clone(start, error) : NULL;
    bool ok = runner && watch_return(start, runner, patience, motion, error);
    world_destroy(start);
    world_destroy(runner);
    return ok;
}

bool convoy_follows(World *stage, const Pattern *cells, Motion motion, bool *follows, Error *error) {
    Motion own;
    if (!convoy_watch(stage, cells, motion.period, &own, error)) return false;
    *follows = own.period > 0 && motion.period % own.period == 0 && motion_same_velocity(own, motion);
    return true;
}

// The convoy's own cells go on top, so that they keep their states.
static bool gather_phases(Convoy *convoy, World *stage, Error *error) {
    Motion motion = convoy->motion;
    World *world = cells_alone(stage, convoy->cells, error);
    Pattern *phase = NULL;
    convoy->envelope = pattern_retain(convoy->cells);
    bool ok = world != NULL;
    for (int64_t time = 1; ok && time < motion.period; time++) {
        int64_t dx = floor_div(time * motion.dx, motion.period),
                dy = floor_div(time * motion.dy, motion.period);
        ok = advance_by(world, 1, error) && cells_keep(&phase, world_snapshot(world, error)) &&
             cells_keep(&phase, pattern_translate(phase, -dx, -dy, error)) &&
             cells_keep(&convoy->envelope, pattern_union(phase, convoy->envelope, error));
    }
    pattern_release(phase);
    world_destroy(world);
    return ok;
}

static bool box_islands(Convoy *convoy, World *stage, Error *error) {
    Islands islands;
    bool ok = islands_find(&islands, convoy->envelope, &world_spec(stage)->grid, cells_reach(stage), error) &&
              (convoy->boxes = memory_new(islands.count, sizeof(Rect), error));
    for (size_t i = 0; ok && i < islands.count; i++) {
        convoy->boxes[convoy->box_count++] = cells_surroundings(stage, islands_bounds(&islands, i), 0);
        convoy->bounds = rect_union(convoy->bounds, convoy->boxes[i]);
    }
    islands_destroy(&islands);
    return ok;
}

// In one period nothing strays from the course by more than light and the convoy both travel.
static bool box_roughly(Convoy *convoy, World *stage, Error *error) {
    int64_t reach = cells_reach(stage), period = convoy->motion.period;
    int64_t margin = period < INT64_MAX / reach ? period * reach : INT64_MAX;
    convoy->boxes = memory_new(1, sizeof(Rect), error);
    if (!convoy->boxes) return false;
    convoy->bounds = cells_surroundings(stage, pattern_bounds(convoy->cells), margin);
    convoy->boxes[convoy->box_count++] = convoy->bounds;
    return true;
}

bool convoy_trace(Convoy *convoy, World *stage, Error *error) {
    Population population = pattern_population(convoy->cells);
    if (population > FATE_MAX_POPULATION || population * (uint64_t)convoy->motion.period > MOST_TRACED_CELLS)
        return box_roughly(convoy, stage, error);
    return gather_phases(convoy, stage, error) && box_islands(convoy, stage, error);
}

Pattern *convoy_cells_at(const Convoy *convoy, World *stage, int64_t time, Error *error) {
    Motion motion = convoy->motion;
    Int128 laps = floor_div(time, motion.period), dx = laps * motion.dx, dy = laps * motion.dy;
    if (!coordinates_check(dx, dy, error)) return NULL;
    Pattern *cells = cells_after(stage, convoy->cells, floor_mod(time, motion.period), error);
    if (cells) cells_keep(&cells, pattern_translate(cells, (int64_t)dx, (int64_t)dy, error));
    return cells;
}

// A contact too far off to have a time still counts as one.
static int64_t next_contact(Course a, Course b, int64_t reach, int64_t from) {
    Span span = course_contact(a, b, reach);
    return span.last < from || span.first > span.last ? INT64_MAX
                                                      : min64(max64(span.first, from), INT64_MAX - 1);
}

int64_t convoy_next_contact(const Convoy *a, const Convoy *b, int64_t reach, int64_t from) {
    int64_t first = INT64_MAX;
    for (size_t i = 0; i < a->box_count; i++) {
        Course course = {a->boxes[i], a->motion};
        if (next_contact(course, (Course){b->bounds, b->motion}, reach, from) >= first) continue;
        for (size_t j = 0; j < b->box_count; j++)
            first = min64(first, next_contact(course, (Course){b->boxes[j], b->motion}, reach, from));
    }
    return first;
}
