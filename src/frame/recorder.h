// Turns worlds into frames and writes them to any number of outputs. Adding a frame only copies cells:
// drawing, compressing and writing go on behind a bounded queue, so a failed write may be reported by a
// later call. Use a recorder from one thread at a time.
#pragma once

#include "frame/options.h"
#include "frame/panel.h"

typedef struct Recorder Recorder;

// Fails now for a path that names no format or cannot be written, and for a missing ffmpeg.
Recorder *recorder_create(const FrameOptions *options, const char *const *paths, size_t path_count,
                          Error *error);

// For a run that is sure to have this many frames: fails now if the limit would cost it an animation.
bool recorder_check_length(const Recorder *recorder, int64_t frames, Error *error);
void recorder_plan(Recorder *recorder, const RunPlan *plan);
// False if only the last frame matters, so that a run may go straight to its end and add that alone.
bool recorder_watches_steps(const Recorder *recorder, const World *world);
// Whether a plan's window would be used.
bool recorder_wants_window(const Recorder *recorder, const World *world);

// False if recorder_add would do nothing. Before `from` it only notes ages and trails.
bool recorder_is_due(Recorder *recorder, const World *world);
// Fails past the limit on frames. The first frame fixes the size of all.
bool recorder_add(Recorder *recorder, const Panel *panels, size_t count, Error *error);
// Frames so far, those before a resume included; at most 1 if only the last is kept.
int64_t recorder_frame_count(const Recorder *recorder);

enum { RECORDER_STATE_SIZE = 768 };

// Fails, naming the cause, for what a checkpoint cannot hold: animations, arrays, ages, trails, spacetime.
bool recorder_check_resumable(const Recorder *recorder, const World *world, Error *error);
// Waits until every frame is under its name, then describes the progress in one line of plain ASCII.
bool recorder_checkpoint(Recorder *recorder, char state[RECORDER_STATE_SIZE], Error *error);
// After any plan and before any frame. The next frame added is the one after the checkpoint's last.
bool recorder_resume(Recorder *recorder, const char *state, Error *error);

// Frees the recorder, also on failure.
bool recorder_close(Recorder *recorder, Ending ending, Error *error);
