#include "run/identify/naming.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "format/apgcode.h"
#include "run/compare.h"
#include "run/fate/cells.h"
#include "run/fate/convoy.h"

enum { LONGEST_CODED_SIDE = 1024, MOST_CODED_CELLS = 1 << 24, PREFIX_SIZE = 24 };

static int64_t common_divisor(int64_t a, int64_t b) {
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

void naming_speed(Recurrence recurrence, char text[SPEED_TEXT_SIZE]) {
    int64_t dx = llabs(recurrence.dx), dy = llabs(recurrence.dy);
    int64_t divisor = common_divisor(common_divisor(dx, dy), recurrence.period);
    int64_t major = max64(dx, dy) / divisor, minor = min64(dx, dy) / divisor;
    int64_t period = recurrence.period / divisor;
    const char *direction = minor == 0 ? " orthogonal" : minor == major ? " diagonal" : "";
    char distance[44] = "", time[22] = "";
    if (!*direction)
        snprintf(distance, sizeof distance, "(%" PRId64 ",%" PRId64 ")", major, minor);
    else if (major > 1)
        snprintf(distance, sizeof distance, "%" PRId64, major);
    if (period > 1) snprintf(time, sizeof time, "/%" PRId64, period);
    snprintf(text, SPEED_TEXT_SIZE, "%sc%s%s", distance, time, direction);
}

static bool is_codable(Rect bounds, Population population, int64_t period) {
    return max64(bounds.width, bounds.height) <= LONGEST_CODED_SIDE &&
           population * (uint64_t)period <= MOST_CODED_CELLS;
}

// A code says nothing of edges or of which way is up, so the cells must do the same on the plane in all eight
// orientations.
static bool needs_only_cells(World *plane, Pattern *cells, Recurrence recurrence, bool *does, Error *error) {
    Pattern *turned = pattern_retain(cells);
    bool ok = true, is_still = !recurrence.dx && !recurrence.dy;
    for (int turn = 0; ok && *does && turn < 8; turn++) {
        Motion motion;
        ok = convoy_watch(plane, turned, recurrence.period, &motion, error) &&
             cells_keep(&turned, turn == 3 ? pattern_flip(turned, FLIP_LEFT_RIGHT, error)
                                           : pattern_rotate(turned, 1, error));
        *does = ok && motion.period == recurrence.period && motion_is_still(motion) == is_still;
    }
    pattern_release(turned);
    return ok;
}

static bool consider_phase(World *world, char **best, Error *error) {
    Pattern *phase = world_snapshot(world, error);
    char *code = phase ? apgcode_encode(phase, error) : NULL;
    pattern_release(phase);
    if (!code) return false;
    bool is_better = !*best || apgcode_precedes(code, *best);
    memory_free(is_better ? *best : code);
    if (is_better) *best = code;
    return true;
}

// Under a strobing background, only the even generations would do the same when read back.
static bool find_best_code(World *world, int64_t period, char **best, bool *has_code, Error *error) {
    int first_background = rule_background_at(world_spec(world)->rule, 0);
    for (int64_t phase = 0; *has_code && phase < period; phase++) {
        Census census;
        if (!world_census(world, &census, error)) return false;
        *has_code = is_codable(census.bounds, census.population, period);
        bool counts = *has_code && world_background(world) == first_background;
        if ((counts && !consider_phase(world, best, error)) || !advance_by(world, 1, error)) return false;
    }
    return true;
}

static char *with_prefix(const Pattern *cells, Recurrence recurrence, const char *code, Error *error) {
    size_t size = PREFIX_SIZE + strlen(code);
    char *text = memory_new(size, 1, error);
    if (!text) return NULL;
    const char *prefix = recurrence.dx || recurrence.dy ? "xq" : recurrence.period > 1 ? "xp" : "xs";
    int64_t number = prefix[1] == 's' ? (int64_t)pattern_population(cells) : recurrence.period;
    snprintf(text, size, "%s%" PRId64 "_%s", prefix, number, code);
    return text;
}

bool naming_apgcode(World *world, Recurrence recurrence, char **apgcode, Error *error) {
    Rule *rule = world_spec(world)->rule;
    if (rule->states > 2) return true;
    Pattern *cells = world_snapshot(world, error);
    if (!cells) return false;
    World *plane =
        world_create(&(WorldSpec){.rule = rule, .grid = GRID_PLANE}, world_generation(world), error);
    char *best = NULL;
    bool has_code = is_codable(pattern_bounds(cells), pattern_population(cells), recurrence.period);
    bool ok = plane && needs_only_cells(plane, cells, recurrence, &has_code, error) &&
              (!has_code || world_put(plane, cells, error)) &&
              find_best_code(plane, recurrence.period, &best, &has_code, error);
    if (ok && has_code && best) ok = (*apgcode = with_prefix(cells, recurrence, best, error)) != NULL;
    memory_free(best);
    world_destroy(plane);
    pattern_release(cells);
    return ok;
}
