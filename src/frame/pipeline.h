// Takes shots through drawing and compression to the writers, on as many threads as help.
#pragma once

#include "frame/writer/writer.h"

typedef struct Pipeline Pipeline;

// Fails for a path that names no kind of output, or cannot be written. The options must outlive it.
Pipeline *pipeline_create(const FrameOptions *options, const char *const *paths, size_t count, Error *error);
// Drops whatever is unfinished. NULL is allowed.
void pipeline_destroy(Pipeline *pipeline);

// What the writers need between them.
typedef struct Needs {
    bool every_frame; // and not just the last
    bool pixels, states;
    const char *fresh_start; // the path of one that cannot resume, or NULL
} Needs;

const Needs *pipeline_needs(const Pipeline *pipeline);

// The shot to fill next. It is ignored unless it is then submitted.
Shot *pipeline_blank_shot(Pipeline *pipeline);
bool pipeline_submit(Pipeline *pipeline, int64_t number, Error *error);
// The last that was submitted, or NULL. It may be changed only if no writer needs every frame.
Shot *pipeline_last_shot(Pipeline *pipeline);

// Waits until all that was submitted is written.
bool pipeline_drain(Pipeline *pipeline, Error *error);
// Drains it and completes the files. `frames` counts those before a resume too.
bool pipeline_finish(Pipeline *pipeline, Ending ending, int64_t frames, Error *error);
