// Boxes that move in straight lines for ever, and when they come near each other. Times count from now.
#pragma once

#include "pattern/geometry.h"

// (dx, dy) cells every `period` generations.
typedef struct Motion {
    int64_t period, dx, dy;
} Motion;

#define MOTION_STILL ((Motion){.period = 1})

static inline bool motion_is_still(Motion motion) {
    return motion.dx == 0 && motion.dy == 0;
}

bool motion_same_velocity(Motion a, Motion b);

// At time t, past or future, the box is moved by t * (dx, dy) / period, rounded down.
typedef struct Course {
    Rect box;
    Motion motion;
} Course;

// The times from `first` to `last`. Either end of int64_t stands for any time beyond it.
typedef struct Span {
    int64_t first, last;
} Span;

#define SPAN_NEVER ((Span){INT64_MAX, INT64_MIN})

// A span outside of which the boxes are more than `reach` apart, or SPAN_NEVER.
Span course_contact(Course a, Course b, int64_t reach);

// Whether no cell will be covered by both, even at different times.
bool course_paths_apart(Course a, Course b);
