// Follows one panel from frame to frame: decides which cells it is about, and reads them.
#pragma once

#include "frame/aging.h"
#include "frame/camera.h"
#include "frame/panel.h"
#include "frame/shot.h"
#include "frame/spacetime.h"

// What is the same for every panel and frame.
typedef struct Direction {
    FrameOptions options;
    RunPlan plan;
    bool is_still; // only the last frame is kept, and it need not match those before
} Direction;

// Zeroed, it is ready for the first frame.
typedef struct Track {
    Rect subject; // the view itself, or what the camera keeps in view
    bool has_camera;
    Camera camera;
    int64_t generation, stride; // of the last frame, and since the one before
    bool is_started, is_stacked;
    Spacetime stack;
    Rect cone; // the columns that a stack can reach
    Aging aging;
    Rect stored; // the cells whose states are stored
} Track;

// The steps of one frame, in order.
bool track_observe(Track *track, const Direction *direction, const Panel *panel, Error *error);
Framing track_frame(Track *track, const Direction *direction, const World *world, Extent box);
// Both need the scene's framing. A stacked track does not use the world.
bool track_read_dots(Track *track, const Direction *direction, World *world, int states, Scene *scene,
                     Error *error);
bool track_read_states(Track *track, World *world, Scene *scene, Error *error);

void track_destroy(Track *track);
