// Only a fingerprint of each step is kept. When one comes again, the earlier step is made anew from a clone
// of the world, and the cells are compared. If generations were skipped, the distance between the two steps
// is only a multiple of the period, and the earlier one only some point in the cycle: both are then narrowed
// down by running more clones.
#include "run/cycle.h"

#include "base/memory.h"
#include "run/compare.h"
#include "run/history.h"

enum {
    FIRST_LANDMARK = 1024, // looks; a shorter run is quicker to replay than to clone along the way
    SMALL_FACTORS = 4096,
};

typedef struct CycleWatcher {
    Watcher watcher;
    History history;
    World *origin;       // as first seen
    World *landmarks[2]; // the latest clones, newer first, so that most replays are short
    size_t next_landmark;
} CycleWatcher;

static World *replay(const CycleWatcher *cycle, int64_t generation, Error *error) {
    for (size_t i = 0; i < COUNT_OF(cycle->landmarks); i++)
        if (cycle->landmarks[i] && world_generation(cycle->landmarks[i]) <= generation)
            return clone_at(cycle->landmarks[i], generation, error);
    return clone_at(cycle->origin, generation, error);
}

// Makes `period` the one found, if `world` repeats after it.
static bool try_period(World *world, int64_t period, Recurrence *found, Error *error) {
    World *later = clone_at(world, world_generation(world) + period, error);
    Match match;
    bool ok = later && compare_worlds(world, later, &match, error);
    world_destroy(later);
    if (ok && match.is_found) *found = (Recurrence){period, match.dx, match.dy, .since = found->since};
    return ok;
}

// Takes prime factors out of the period for as long as `world` still repeats.
static bool shorten_period(World *world, Recurrence *found, Error *error) {
    int64_t unfactored = found->period;
    for (int64_t factor = 2; unfactored > 1; factor++) {
        if (factor > unfactored / factor) factor = unfactored;
        // Large factors are slow to find, and nearly always come from the step: try to do without them all.
        if (factor == SMALL_FACTORS) {
            int64_t period = found->period / unfactored;
            if (!try_period(world, period, found, error)) return false;
            if (found->period == period) return true;
        }
        for (bool is_spare = true; unfactored % factor == 0; unfactored /= factor) {
            int64_t period = found->period / factor;
            if (is_spare && !try_period(world, period, found, error)) return false;
            is_spare = found->period == period;
        }
        if (!interrupt_check(error)) return false;
    }
    return true;
}

// A world and the same world one period later.
typedef struct Pair {
    World *earlier, *later;
} Pair;

static void pair_destroy(Pair pair) {
    world_destroy(pair.earlier);
    world_destroy(pair.later);
}

// Bisects, since a world that repeats goes on repeating. `before` holds the latest pair known not to.
static bool find_since(World *origin, Recurrence *found, Error *error) {
    Pair before = {0};
    bool ok = true;
    for (int64_t least = world_generation(origin); ok && least < found->since;) {
        int64_t middle = before.earlier ? least + (found->since - least) / 2 : least;
        Pair pair = {.earlier = clone_at(before.earlier ? before.earlier : origin, middle, error)};
        if (pair.earlier)
            pair.later = clone_at(before.later ? before.later : origin, middle + found->period, error);
        Match match;
        ok = pair.later && compare_worlds(pair.earlier, pair.later, &match, error);
        if (ok && !match.is_found) {
            pair_destroy(before);
            before = pair;
            least = middle + 1;
        } else {
            pair_destroy(pair);
            found->since = middle;
        }
    }
    pair_destroy(before);
    return ok;
}

static bool confirm(const CycleWatcher *cycle, World *world, int64_t generation, Recurrence *found,
                    Error *error) {
    World *earlier = replay(cycle, generation, error);
    Match match;
    bool ok = earlier && compare_worlds(earlier, world, &match, error);
    if (ok && match.is_found) {
        int64_t now = world_generation(world);
        *found = (Recurrence){now - generation, match.dx, match.dy, .since = generation};
        bool has_skipped = now - world_generation(cycle->origin) != (int64_t)cycle->history.count;
        if (has_skipped)
            ok = shorten_period(earlier, found, error) && find_since(cycle->origin, found, error);
    }
    world_destroy(earlier);
    return ok;
}

static bool remember(CycleWatcher *cycle, World *world, uint64_t fingerprint, Error *error) {
    if (!cycle->origin) {
        cycle->origin = world_clone(world, error);
        if (!cycle->origin) return false;
    } else if (cycle->history.count == cycle->next_landmark) {
        world_destroy(cycle->landmarks[1]);
        cycle->landmarks[1] = cycle->landmarks[0];
        cycle->landmarks[0] = world_clone(world, error);
        if (!cycle->landmarks[0]) return false;
        cycle->next_landmark += cycle->next_landmark / 4;
    }
    return history_add(&cycle->history, fingerprint, world_generation(world), error);
}

static bool look(Watcher *watcher, World *world, bool is_last, Recurrence *found, Error *error) {
    (void)is_last;
    CycleWatcher *cycle = (CycleWatcher *)watcher;
    uint64_t fingerprint;
    if (!world_fingerprint(world, &fingerprint, error)) return false;
    if (fingerprint == 0 && stays_empty(world)) {
        Census census;
        if (!world_census(world, &census, error)) return false;
        if (census.population == 0) *found = (Recurrence){.period = 1, .since = world_generation(world)};
    }
    fingerprint += (uint64_t)world_background(world);
    int64_t generation;
    for (size_t cursor = 0;
         !found->period && history_find(&cycle->history, fingerprint, &cursor, &generation);)
        if (!confirm(cycle, world, generation, found, error)) return false;
    return found->period || remember(cycle, world, fingerprint, error);
}

static void destroy(Watcher *watcher) {
    CycleWatcher *cycle = (CycleWatcher *)watcher;
    history_destroy(&cycle->history);
    world_destroy(cycle->origin);
    for (size_t i = 0; i < COUNT_OF(cycle->landmarks); i++) world_destroy(cycle->landmarks[i]);
    memory_free(cycle);
}

Watcher *cycle_watcher_create(Error *error) {
    CycleWatcher *cycle = memory_new(1, sizeof *cycle, error);
    if (!cycle) return NULL;
    cycle->watcher = (Watcher){look, destroy};
    cycle->next_landmark = FIRST_LANDMARK;
    return &cycle->watcher;
}
