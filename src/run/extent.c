#include "run/extent.h"

typedef struct Survey {
    int64_t start, record_from;
    int64_t steps_left;
    Rect extent;
} Survey;

static bool add_bounds(void *context, World *world, Error *error) {
    Survey *survey = context;
    if (world_generation(world) - survey->start < survey->record_from) return true;
    Census census;
    if (!world_census(world, &census, error)) return false;
    survey->extent = rect_union(survey->extent, census.bounds);
    // The loop takes this for the end of the run, and no failure.
    return --survey->steps_left > 0 || fail_as(error, ERROR_INTERRUPTED, "enough steps");
}

bool run_extent(World *world, const RunSpec *spec, int64_t most_steps, Rect *extent, Error *error) {
    Survey survey = {world_generation(world), spec->record_from, .steps_left = most_steps};
    RunSpec silent = {
        .step = spec->step,
        .stop = spec->stop,
        .hooks = {.context = &survey, .record = add_bounds},
        .record_from = spec->record_from,
        .activity = spec->activity ? "looking ahead" : NULL,
    };
    World *clone = world_clone(world, error);
    RunResult result;
    bool ok = clone && run_world(clone, &silent, &result, error);
    world_destroy(clone);
    *extent = survey.extent;
    return ok;
}
