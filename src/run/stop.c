#include "run/stop.h"

#include "run/cycle.h"

const char *const REASON_NAMES[] = {
    "",           "extinct", "cycle", "settled",     "population_above", "population_below",
    "size_above", "seconds", "when",  "generations", "interrupted",      NULL};

static bool needs_census(const Stop *stop) {
    return stop->extinct || stop->population_above != STOP_UNSET || stop->population_below != STOP_UNSET ||
           stop->size_above != STOP_UNSET;
}

bool stop_watches_cells(const Stop *stop) {
    return stop->cycle || stop->settled || needs_census(stop);
}

bool stop_check(const Stop *stop, const World *world, Error *error) {
    if (!(stop->cycle || stop->settled) || !world_has_chance(world)) return true;
    return fail(error, "stop.%s cannot be used with a chance rule, whose past does not fix its future",
                stop->cycle ? "cycle" : "settled");
}

void stop_forget(StopTester *tester) {
    if (tester->cycle) tester->cycle->destroy(tester->cycle);
    if (tester->settled) tester->settled->destroy(tester->settled);
    tester->cycle = tester->settled = NULL;
}

static bool look(Watcher **watcher, WatcherCreate *create, World *world, bool is_last, Recurrence *found,
                 Error *error) {
    if (!*watcher) *watcher = create(error);
    return *watcher && (*watcher)->look(*watcher, world, is_last, found, error);
}

static bool find_recurrence(StopTester *tester, World *world, bool is_last, Reason *reason,
                            Recurrence *recurrence, Error *error) {
    const Stop *stop = tester->stop;
    if (!stop_check(stop, world, error)) return false;
    if (tester->edit_count != world_edit_count(world)) stop_forget(tester);
    tester->edit_count = world_edit_count(world);

    Recurrence found = {0};
    if (stop->cycle && !look(&tester->cycle, cycle_watcher_create, world, is_last, &found, error))
        return false;
    bool is_cycle = found.period != 0;
    if (!is_cycle && stop->settled && !look(&tester->settled, stop->settled, world, is_last, &found, error))
        return false;
    if (!found.period) return true;

    Census census;
    if (!world_census(world, &census, error)) return false;
    bool is_extinct = census.population == 0 && found.period == 1;
    *reason = is_extinct ? REASON_EXTINCT : is_cycle ? REASON_CYCLE : REASON_SETTLED;
    if (!is_extinct) *recurrence = found;
    return true;
}

static Reason test_census(const Stop *stop, const Census *census) {
    if (stop->extinct && census->population == 0) return REASON_EXTINCT;
    if (stop->population_above != STOP_UNSET && census->population > (Population)stop->population_above)
        return REASON_POPULATION_ABOVE;
    if (stop->population_below != STOP_UNSET && census->population < (Population)stop->population_below)
        return REASON_POPULATION_BELOW;
    if (stop->size_above != STOP_UNSET &&
        max64(census->bounds.width, census->bounds.height) > stop->size_above)
        return REASON_SIZE_ABOVE;
    return REASON_NONE;
}

bool stop_test(StopTester *tester, World *world, bool is_last, Reason *reason, Recurrence *recurrence,
               Error *error) {
    const Stop *stop = tester->stop;
    if ((stop->cycle || stop->settled) && !find_recurrence(tester, world, is_last, reason, recurrence, error))
        return false;
    if (*reason || !needs_census(stop)) return true;
    Census census;
    if (!world_census(world, &census, error)) return false;
    *reason = test_census(stop, &census);
    return true;
}
