#include "run/identify/naming.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "format/apgcode.h"
#include "run/compare.h"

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

// Leaves `*best` NULL for a phase that is too large.
static bool consider_phase(World *world, int64_t period, char **best, Error *error) {
    Census census;
    if (!world_census(world, &census, error)) return false;
    if (max64(census.bounds.width, census.bounds.height) > LONGEST_CODED_SIDE ||
        census.population * (uint64_t)period > MOST_CODED_CELLS) {
        memory_free(*best);
        *best = NULL;
        return true;
    }
    Pattern *phase = world_snapshot(world, error);
    char *code = phase ? apgcode_encode(phase, error) : NULL;
    pattern_release(phase);
    if (!code) return false;
    bool is_better = !*best || apgcode_precedes(code, *best);
    memory_free(is_better ? *best : code);
    if (is_better) *best = code;
    return true;
}

static char *with_prefix(World *world, Recurrence recurrence, const char *code, Error *error) {
    Census census;
    size_t size = PREFIX_SIZE + strlen(code);
    char *text = world_census(world, &census, error) ? memory_new(size, 1, error) : NULL;
    if (!text) return NULL;
    const char *prefix = recurrence.dx || recurrence.dy ? "xq" : recurrence.period > 1 ? "xp" : "xs";
    int64_t number = prefix[1] == 's' ? (int64_t)census.population : recurrence.period;
    snprintf(text, size, "%s%" PRId64 "_%s", prefix, number, code);
    return text;
}

bool naming_apgcode(World *world, Recurrence recurrence, char **apgcode, Error *error) {
    if (world_spec(world)->rule->states > 2) return true;
    World *runner = world_clone(world, error);
    char *best = NULL;
    bool ok = runner != NULL;
    for (int64_t phase = 0; ok && phase < recurrence.period && (phase == 0 || best); phase++)
        ok = consider_phase(runner, recurrence.period, &best, error) && advance_by(runner, 1, error);
    if (ok && best) ok = (*apgcode = with_prefix(world, recurrence, best, error)) != NULL;
    memory_free(best);
    world_destroy(runner);
    return ok;
}
