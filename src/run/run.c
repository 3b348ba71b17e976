#include "run/run.h"

#include <inttypes.h>

#include "run/compare.h"
#include "run/progress.h"

typedef struct Loop {
    World *world;
    const RunSpec *spec;
    RunResult *result;
    RunPosition *position; // the result's
    StopTester tester;
    bool watches_cells;
    bool watches_steps; // something other than `record` needs every step
    bool shows_progress;
    double began; // on the clock, as if the run had never been broken off
    double checkpoint_time;
    int64_t checkpoint_generation;
} Loop;

// Generations until stop.generations, or STOP_UNSET.
static int64_t remaining(const Loop *loop) {
    int64_t generations = loop->spec->stop.generations;
    if (generations == STOP_UNSET) return STOP_UNSET;
    return max64(generations - (world_generation(loop->world) - loop->position->start), 0);
}

static bool is_out_of_time(const Loop *loop) {
    return loop->spec->stop.seconds >= 0 && clock_seconds() - loop->began >= loop->spec->stop.seconds;
}

// Never twice at one generation, so that frequent checkpoints cannot starve the engine.
static bool is_checkpoint_due(const Loop *loop) {
    return loop->spec->hooks.checkpoint && world_generation(loop->world) != loop->checkpoint_generation &&
           clock_seconds() - loop->checkpoint_time >= loop->spec->checkpoint_seconds;
}

static void show_progress(const Loop *loop, const char *activity, const World *world, int64_t total) {
    if (!loop->shows_progress) return;
    int64_t done = world_generation(world) - loop->position->start;
    progress_report(&(Progress){activity, "generations", done, max64(total, 0)});
}

static bool should_pause(void *context) {
    const Loop *loop = context;
    show_progress(loop, loop->spec->activity, loop->world, loop->spec->stop.generations);
    return is_out_of_time(loop) || is_checkpoint_due(loop);
}

static bool write_checkpoint(Loop *loop, Error *error) {
    const RunHooks *hooks = &loop->spec->hooks;
    loop->position->seconds = clock_seconds() - loop->began;
    if (!hooks->checkpoint(hooks->context, loop->world, loop->position, error)) return false;
    loop->checkpoint_time = clock_seconds();
    loop->checkpoint_generation = world_generation(loop->world);
    return true;
}

// Running out of time cuts the step short, as reaching stop.generations does.
static bool finish_step(Loop *loop, Error *error) {
    RunPosition *position = loop->position;
    int64_t first = world_generation(loop->world), now = first;
    while (now < position->step_end) {
        if (!world_advance(loop->world, position->step_end - now, &(Poll){should_pause, loop}, error))
            return false;
        now = world_generation(loop->world);
        if (now == position->step_end) break;
        if (!interrupt_check(error)) return false;
        if (is_out_of_time(loop)) {
            position->step_end = now;
            position->is_recorded = now == first && (loop->watches_steps || loop->spec->hooks.record);
        } else if (is_checkpoint_due(loop) && !write_checkpoint(loop, error)) {
            return false;
        }
    }
    return true;
}

// An on_step that fails before it has changed anything can be called again after a resume.
static bool record_step(Loop *loop, Error *error) {
    const RunHooks *hooks = &loop->spec->hooks;
    World *world = loop->world;
    if (hooks->on_step) {
        uint64_t edits = world_edit_count(world), draws = world_random_count(world);
        if (!hooks->on_step(hooks->context, world, error)) {
            loop->result->is_torn = edits != world_edit_count(world);
            world_set_random_count(world, draws);
            return false;
        }
    }
    if (hooks->record && !hooks->record(hooks->context, world, error)) {
        loop->result->is_torn = true;
        return false;
    }
    loop->position->is_recorded = true;
    return true;
}

static bool test_stop(Loop *loop, Error *error) {
    const RunHooks *hooks = &loop->spec->hooks;
    RunResult *result = loop->result;
    bool is_last = remaining(loop) == 0, is_met = false;
    if (loop->watches_cells &&
        !stop_test(&loop->tester, loop->world, is_last, &result->reason, &result->recurrence, error))
        return false;
    if (!result->reason && is_out_of_time(loop)) result->reason = REASON_SECONDS;
    if (result->reason) return true;
    if (hooks->when && !hooks->when(hooks->context, loop->world, &is_met, error)) return false;
    result->reason = is_met ? REASON_WHEN : is_last ? REASON_GENERATIONS : REASON_NONE;
    return true;
}

// Steps that nothing watches are taken as one.
static Int128 merge_steps(const Loop *loop) {
    const RunSpec *spec = loop->spec;
    if (loop->watches_steps) return spec->step;
    if (!spec->hooks.record) return remaining(loop) == STOP_UNSET ? spec->step : remaining(loop);
    int64_t unrecorded = spec->record_from - (world_generation(loop->world) - loop->position->start);
    return unrecorded > 0 ? (Int128)ceil_div(unrecorded, spec->step) * spec->step : spec->step;
}

static bool fail_past_last_generation(Error *error) {
    return fail(error, "the generation would pass the limit of %" PRId64, INT64_MAX);
}

static bool plan_step(Loop *loop, Error *error) {
    const RunHooks *hooks = &loop->spec->hooks;
    int64_t chosen = 0;
    if (hooks->step && !hooks->step(hooks->context, loop->world, &chosen, error)) return false;
    Int128 step = hooks->step ? chosen : merge_steps(loop);
    if (remaining(loop) != STOP_UNSET && step > remaining(loop)) step = remaining(loop);
    if (step + world_generation(loop->world) > INT64_MAX) return fail_past_last_generation(error);
    loop->position->step_end = (int64_t)(step + world_generation(loop->world));
    loop->position->is_recorded = false;
    return true;
}

static bool take_steps(Loop *loop, Error *error) {
    RunPosition *position = loop->position;
    uint64_t edits = world_edit_count(loop->world);
    for (;;) {
        if (!interrupt_check(error)) return false;
        bool ok = finish_step(loop, error) && (position->is_recorded || record_step(loop, error)) &&
                  test_stop(loop, error) && (loop->result->reason || plan_step(loop, error));
        if (edits != world_edit_count(loop->world)) position->is_edited = true;
        if (!ok || loop->result->reason) return ok;
        show_progress(loop, loop->spec->activity, loop->world, loop->spec->stop.generations);
        if (is_checkpoint_due(loop) && !write_checkpoint(loop, error)) return false;
    }
}

// No file could hold what the watchers know, so they are shown the earlier steps again.
static bool restore_history(Loop *loop, Error *error) {
    World *origin = loop->spec->origin;
    const RunPosition *position = loop->position;
    for (Int128 at = position->start; at < position->step_end; at += loop->spec->step) {
        Reason reason = REASON_NONE;
        Recurrence recurrence;
        if (!interrupt_check(error)) return false;
        if (!advance_fully(origin, (int64_t)at, error) ||
            !stop_test(&loop->tester, origin, false, &reason, &recurrence, error))
            return false;
        if (reason)
            return fail(error,
                        "cannot resume: stop.%s is met at generation %" PRId64 ", before the checkpoint",
                        REASON_NAMES[reason], (int64_t)at);
        show_progress(loop, "replaying", origin, position->step_end - position->start);
    }
    loop->tester.edit_count = world_edit_count(loop->world);
    Match match;
    if (!advance_fully(origin, world_generation(loop->world), error) ||
        !compare_worlds(origin, loop->world, &match, error))
        return false;
    return (match.is_found && !match.dx && !match.dy) ||
           fail(error, "cannot resume: the pattern does not lead to the checkpoint's cells");
}

static bool check_spec(Loop *loop, Error *error) {
    const Stop *stop = &loop->spec->stop;
    RunPosition *position = loop->position;
    if ((Int128)position->start + stop->generations > INT64_MAX) return fail_past_last_generation(error);
    // A resumed run may have been given another end.
    if (stop->generations != STOP_UNSET)
        position->step_end = min64(position->step_end, world_generation(loop->world) + remaining(loop));
    return stop_check(stop, loop->world, error);
}

bool run_world(World *world, const RunSpec *spec, RunResult *result, Error *error) {
    int64_t now = world_generation(world);
    *result = (RunResult){.position = spec->resume ? *spec->resume : (RunPosition){now, .step_end = now}};
    const RunHooks *hooks = &spec->hooks;
    Loop loop = {
        .world = world,
        .spec = spec,
        .result = result,
        .position = &result->position,
        .tester = {.stop = &spec->stop},
        .watches_cells = stop_watches_cells(&spec->stop),
        .shows_progress = spec->activity && progress_is_shown(),
        .checkpoint_time = clock_seconds(),
        .checkpoint_generation = now,
    };
    loop.watches_steps = loop.watches_cells || hooks->on_step || hooks->when || hooks->step;
    loop.began = loop.checkpoint_time - result->position.seconds;

    bool ok = check_spec(&loop, error) && (!spec->origin || restore_history(&loop, error)) &&
              take_steps(&loop, error);
    result->position.seconds = clock_seconds() - loop.began;
    stop_forget(&loop.tester);
    if (loop.shows_progress) progress_end();
    if (ok || error->kind != ERROR_INTERRUPTED) return ok;
    result->reason = REASON_INTERRUPTED;
    return true;
}
