#include "run/sweep/sweep.h"

#include "run/progress.h"
#include "run/sweep/crew.h"
#include "run/sweep/writeup.h"

#define FLUSH_SECONDS 0.05

typedef struct Sweep {
    const SweepSpec *spec;
    Ledger *ledger;
    Progress progress;
    double flush_time;
} Sweep;

static bool note_step(void *curve, World *world, Error *error) {
    return curve_note_step(curve, world, error);
}

bool trial_run(Trial *trial, RunSpec spec, Error *error) {
    spec.hooks = (RunHooks){.context = &trial->curve, .record = note_step};
    return run_world(trial->world, &spec, &trial->result, error);
}

static bool make_row(void *context, int64_t index, const char *mishap, Bytes *packed, Error *error) {
    const SweepSpec *spec = ((const Sweep *)context)->spec;
    PlannedRun run;
    if (!plan_run(spec->plan, spec->shard + index * spec->shards, &run, error)) return false;
    Trial trial = {0};
    Error failure;
    bool is_played =
        mishap ? fail(&failure, "%s", mishap) : spec->play(spec->context, &run, &trial, &failure);
    bool ok = writeup_row(spec, &run, &trial, is_played ? NULL : &failure, packed, error);
    rule_release(run.rule);
    return ok;
}

static bool take_row(void *context, const Row *row, Error *error) {
    Sweep *sweep = context;
    const SweepSpec *spec = sweep->spec;
    sweep->progress.done++;
    return ledger_add(sweep->ledger, row, error) &&
           (!spec->see_row || spec->see_row(spec->context, row, error));
}

static bool tick(void *context, Error *error) {
    Sweep *sweep = context;
    progress_report(&sweep->progress);
    if (clock_seconds() - sweep->flush_time < FLUSH_SECONDS) return true;
    sweep->flush_time = clock_seconds();
    return ledger_flush(sweep->ledger, error);
}

bool sweep_run(const SweepSpec *spec, Ledger *ledger, Error *error) {
    int64_t runs = ceil_div(plan_runs(spec->plan) - spec->shard, spec->shards);
    Sweep sweep = {spec, ledger, {"sweeping", "runs", spec->done, runs}, .flush_time = 0};
    CrewJob job = {spec->done, runs, spec->isolates, &sweep, make_row, take_row, tick};
    bool ok = crew_run(&job, error);
    progress_end();
    Error later;
    return ledger_flush(ledger, ok ? error : &later) && ok;
}
