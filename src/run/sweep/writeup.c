#include "run/sweep/writeup.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "run/sweep/verdict.h"

enum { SHORT_TEXT_SIZE = 64 };

// A row, with room for the text of its fields.
typedef struct Writeup {
    Row row;
    char texts[FIELD_COUNT][SHORT_TEXT_SIZE];
    char picture[PICTURE_TEXT_SIZE];
    Error failure;
} Writeup;

static char *room_for(Writeup *writeup, Field field) {
    writeup->row.fields[field] = writeup->texts[field];
    return writeup->texts[field];
}

static void set_integer(Writeup *writeup, Field field, int64_t value) {
    char *text = room_for(writeup, field);
    if (value < 0) *text++ = '-';
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    uint128_to_text(magnitude, text);
}

// To six places, whatever the locale.
static void set_share(Writeup *writeup, Field field, double share) {
    char *text = room_for(writeup, field);
    int millionths = (int)(share * 1e6 + 0.5);
    int size = snprintf(text, SHORT_TEXT_SIZE, "%d.%06d", millionths / 1000000, millionths % 1000000);
    while (text[size - 1] == '0') size--;
    text[text[size - 1] == '.' ? size - 1 : size] = '\0';
}

static void set_grid(Writeup *writeup, const Grid *grid) {
    char width[UINT128_TEXT_SIZE] = "inf", height[UINT128_TEXT_SIZE] = "inf";
    if (grid->width != GRID_ENDLESS) uint128_to_text((uint64_t)grid->width, width);
    if (grid->height != GRID_ENDLESS) uint128_to_text((uint64_t)grid->height, height);
    if (grid_is_plane(grid))
        writeup->row.fields[FIELD_GRID] = "infinite";
    else
        snprintf(room_for(writeup, FIELD_GRID), SHORT_TEXT_SIZE, "%.20sx%.20s %s", width, height,
                 EDGES_NAMES[grid->edges]);
}

static void set_bounds(Writeup *writeup, Rect bounds) {
    if (rect_is_empty(bounds)) return;
    set_integer(writeup, FIELD_X, bounds.x);
    set_integer(writeup, FIELD_Y, bounds.y);
    set_integer(writeup, FIELD_WIDTH, bounds.width);
    set_integer(writeup, FIELD_HEIGHT, bounds.height);
}

// The more runs there are, the less room their pictures get.
static int64_t picture_side(int64_t runs) {
    return runs <= 1024 ? PICTURE_MAX_SIDE : runs <= 16384 ? PICTURE_MAX_SIDE / 2 : PICTURE_MAX_SIDE / 4;
}

static bool describe_world(Writeup *writeup, const SweepSpec *spec, const Trial *trial, Error *error) {
    Census census;
    set_integer(writeup, FIELD_GENERATION, world_generation(trial->world));
    if (!world_census(trial->world, &census, error)) return false;
    uint128_to_text(census.population, room_for(writeup, FIELD_POPULATION));
    set_bounds(writeup, census.bounds);
    curve_text(&trial->curve, census.population, room_for(writeup, FIELD_CURVE));
    writeup->row.fields[FIELD_PICTURE] = writeup->picture;
    return picture_text(trial->world, picture_side(plan_runs(spec->plan)), trial->curve.first_bounds,
                        writeup->picture, error);
}

static bool describe_ending(Writeup *writeup, const SweepSpec *spec, const Trial *trial, Error *error) {
    const Recurrence *recurrence = &trial->result.recurrence;
    Verdict verdict;
    if (!verdict_reach(&verdict, trial->world, &spec->stop, &trial->result, &trial->curve, error))
        return false;
    writeup->row.fields[FIELD_REASON] = REASON_NAMES[trial->result.reason];
    writeup->row.fields[FIELD_CLASS] = CLASS_NAMES[verdict.class];
    set_share(writeup, FIELD_DENSITY, verdict.density);
    set_share(writeup, FIELD_ACTIVITY, verdict.activity);
    if (!recurrence->period) return true;
    set_integer(writeup, FIELD_PERIOD, recurrence->period);
    set_integer(writeup, FIELD_SINCE, recurrence->since);
    set_integer(writeup, FIELD_DX, recurrence->dx);
    set_integer(writeup, FIELD_DY, recurrence->dy);
    set_integer(writeup, FIELD_ESCAPED, recurrence->escaped);
    return true;
}

// A traceback is left out, so that the row is one line.
static void describe_failure(Writeup *writeup, const Grid *grid, const Error *failure) {
    fail(&writeup->failure, "%.*s", (int)strcspn(failure->message, "\r\n"), failure->message);
    writeup->row.fields[FIELD_REASON] = "error";
    writeup->row.fields[FIELD_ERROR] = *writeup->failure.message ? writeup->failure.message : "unknown error";
    if (failure->kind == ERROR_MEMORY && !grid_is_bounded(grid))
        writeup->row.fields[FIELD_CLASS] = CLASS_NAMES[CLASS_GROWS];
}

// No option sets a limit on the population, so a run that passed one is given the length that it had.
static bool write_command(Bytes *command, const SweepSpec *spec, const PlannedRun *run,
                          const RunResult *result, Error *error) {
    int64_t generations = result->reason == REASON_POPULATION_ABOVE
                              ? result->position.step_end - result->position.start
                              : spec->stop.generations;
    return bytes_print(command, error, "%s", spec->command) &&
           (generations == STOP_UNSET || bytes_print(command, error, " -g %" PRId64, generations)) &&
           (!run->spelling || bytes_print(command, error, " --rule %s", run->spelling)) &&
           bytes_print(command, error, " --seed %" PRId64, run->seed);
}

bool writeup_row(const SweepSpec *spec, const PlannedRun *run, Trial *trial, const Error *failure,
                 Bytes *packed, Error *error) {
    Writeup writeup;
    writeup.row = (Row){.fields = {[FIELD_RULE] = run->rule->name, [FIELD_SWEEP] = spec->id}};
    Grid grid = trial->world ? world_spec(trial->world)->grid : spec->grid;
    set_grid(&writeup, &grid);
    set_integer(&writeup, FIELD_SEED, run->seed);
    set_integer(&writeup, FIELD_RUN, run->number + 1);
    set_integer(&writeup, FIELD_RUNS, plan_runs(spec->plan));

    Error later;
    bool is_described = trial->world && describe_world(&writeup, spec, trial, &later) && !failure &&
                        describe_ending(&writeup, spec, trial, &later);
    if (!is_described) describe_failure(&writeup, &grid, failure ? failure : &later);
    // After an explosion, the row needs the memory that the world has.
    world_destroy(trial->world);
    trial->world = NULL;

    Bytes command = {0};
    bool ok = !spec->command || write_command(&command, spec, run, &trial->result, error);
    writeup.row.fields[FIELD_COMMAND] = command.data;
    ok = ok && row_pack(&writeup.row, packed, error);
    memory_free(command.data);
    return ok;
}
