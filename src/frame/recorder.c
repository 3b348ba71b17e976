#include "frame/recorder.h"

#include <inttypes.h>

#include "base/memory.h"
#include "frame/bookmark.h"
#include "frame/pipeline.h"

#define LIMIT_ADVICE "take larger steps, stop sooner, or raise frames.limit (--frame-limit)"

struct Recorder {
    Composer composer;
    Pipeline *pipeline;
    bool knows_start;
    int64_t frames;
};

static const FrameOptions *options_of(const Recorder *recorder) {
    return &recorder->composer.direction.options;
}

Recorder *recorder_create(const FrameOptions *options, const char *const *paths, size_t path_count,
                          Error *error) {
    Recorder *recorder = memory_new(1, sizeof *recorder, error);
    if (!recorder) return NULL;
    Composer *composer = &recorder->composer;
    composer->direction.options = *options;
    recorder->pipeline = pipeline_create(options_of(recorder), paths, path_count, error);
    if (!recorder->pipeline) {
        memory_free(recorder);
        return NULL;
    }
    const Needs *needs = pipeline_needs(recorder->pipeline);
    composer->reading = (Reading){.dots = needs->pixels, .states = needs->states};
    composer->direction.is_still = !needs->every_frame && options->color_by == COLOR_BY_STATE;
    return recorder;
}

bool recorder_check_length(const Recorder *recorder, int64_t frames, Error *error) {
    const char *path = pipeline_needs(recorder->pipeline)->fresh_start;
    int64_t limit = options_of(recorder)->limit;
    if (frames <= limit || !path) return true;
    return fail(error,
                "%s would have %" PRId64 " frames, past the limit of %" PRId64 " frames: " LIMIT_ADVICE, path,
                frames, limit);
}

void recorder_plan(Recorder *recorder, const RunPlan *plan) {
    recorder->composer.direction.plan = *plan;
    recorder->knows_start = true;
}

bool recorder_watches_steps(const Recorder *recorder, const World *world) {
    return !recorder->composer.direction.is_still || world_spec(world)->rule->is_one_dimensional;
}

bool recorder_wants_window(const Recorder *recorder, const World *world) {
    return options_of(recorder)->view == VIEW_AUTO && !recorder->composer.direction.is_still &&
           !grid_is_bounded(&world_spec(world)->grid);
}

static bool is_early(Recorder *recorder, const World *world) {
    RunPlan *plan = &recorder->composer.direction.plan;
    if (!recorder->knows_start) plan->start = world_generation(world);
    recorder->knows_start = true;
    int64_t from = options_of(recorder)->from;
    return from && world_generation(world) - plan->start < from;
}

bool recorder_is_due(Recorder *recorder, const World *world) {
    return !is_early(recorder, world) ||
           (options_of(recorder)->color_by != COLOR_BY_STATE && !recorder->frames &&
            recorder->composer.reading.dots && !world_spec(world)->rule->is_one_dimensional);
}

bool recorder_add(Recorder *recorder, const Panel *panels, size_t count, Error *error) {
    Pipeline *pipeline = recorder->pipeline;
    if (count && is_early(recorder, panels->world))
        return !recorder_is_due(recorder, panels->world) ||
               composer_rehearse(&recorder->composer, panels, count, pipeline_blank_shot(pipeline), error);
    bool keeps_all = pipeline_needs(pipeline)->every_frame;
    if (keeps_all && recorder->frames >= options_of(recorder)->limit)
        return fail(error, "the limit of %" PRId64 " frames is reached: " LIMIT_ADVICE,
                    options_of(recorder)->limit);
    if (!composer_capture(&recorder->composer, panels, count, pipeline_blank_shot(pipeline), error) ||
        !pipeline_submit(pipeline, recorder->frames, error))
        return false;
    recorder->frames = keeps_all ? recorder->frames + 1 : 1;
    return true;
}

int64_t recorder_frame_count(const Recorder *recorder) {
    return recorder->frames;
}

bool recorder_check_resumable(const Recorder *recorder, const World *world, Error *error) {
    const FrameOptions *options = options_of(recorder);
    const char *path = pipeline_needs(recorder->pipeline)->fresh_start;
    if (path)
        return fail(error,
                    "cannot resume %s: an animation or array cannot be added to, as numbered frames can",
                    path);
    if (options->color_by != COLOR_BY_STATE)
        return fail(error,
                    "cannot resume frames with color_by %s: a checkpoint does not hold the cells' past",
                    options->color_by == COLOR_BY_AGE ? "age" : "trail");
    if (world_spec(world)->rule->is_one_dimensional && options->spacetime != 1)
        return fail(error, "cannot resume spacetime frames: a checkpoint does not hold past rows");
    return true;
}

bool recorder_checkpoint(Recorder *recorder, char state[RECORDER_STATE_SIZE], Error *error) {
    bookmark_write(&recorder->composer, recorder->frames, state, RECORDER_STATE_SIZE);
    return pipeline_drain(recorder->pipeline, error);
}

bool recorder_resume(Recorder *recorder, const char *state, Error *error) {
    return bookmark_read(&recorder->composer, &recorder->frames, state, error);
}

static bool complete_last_shot(Recorder *recorder, Error *error) {
    Shot *last = pipeline_last_shot(recorder->pipeline);
    return !last || composer_complete(&recorder->composer, last, error);
}

bool recorder_close(Recorder *recorder, Ending ending, Error *error) {
    if (ending == ENDING_SUCCESS && !recorder->frames) warning("no frame was recorded, so none is written");
    bool closed = (ending == ENDING_FAILURE || complete_last_shot(recorder, error)) &&
                  pipeline_finish(recorder->pipeline, ending, recorder->frames, error);
    pipeline_destroy(recorder->pipeline);
    composer_destroy(&recorder->composer);
    memory_free(recorder);
    return closed;
}
