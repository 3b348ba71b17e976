// A camera that keeps a subject in view as an operator would.
//
// It has a goal, which stays put until the subject nears the edge, strays from the middle or has long been
// small, so that an oscillator leaves it still. It glides to the goal with no overshoot, and comes to rest
// where cells are a whole number of pixels. Only a subject that would leave the picture hurries it.
#pragma once

#include "frame/framing.h"

// Two lags in a row start and stop gently.
typedef struct Glide {
    double goal, halfway, now;
} Glide;

// Zeroed, it is ready for its first subject. It is plain numbers, so that a checkpoint can hold it.
typedef struct Camera {
    int64_t anchor_x, anchor_y; // the cell that positions are measured from
    Glide x, y;                 // in cells, along the picture's axes
    Glide spread;               // cells a pixel; 0 before the first subject
    double needed_spread;       // the most that the subject has needed lately
    int64_t small_frames;       // how long the subject has been small
    int64_t patience;           // how long it must be so before the camera closes in
} Camera;

typedef struct Lens {
    Extent box;
    double cell; // a fixed zoom, or 0
    bool is_hexagonal;
} Lens;

static inline bool camera_is_started(const Camera *camera) {
    return camera->spread.now != 0;
}

// Moves on by one frame. Unless `must_hold`, a subject that jumps out of view is caught up with gradually.
void camera_move(Camera *camera, const Lens *lens, Rect subject, bool must_hold);
Framing camera_framing(const Camera *camera, const Lens *lens, Rect limit);
// Whether numbers from a file could be those of a camera.
bool camera_is_valid(const Camera *camera);
