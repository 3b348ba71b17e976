#include "run/fate/course.h"

#include <stddef.h>

bool motion_same_velocity(Motion a, Motion b) {
    return (Int128)a.dx * b.period == (Int128)b.dx * a.period &&
           (Int128)a.dy * b.period == (Int128)b.dy * a.period;
}

static int64_t saturate(Int128 value) {
    return value < INT64_MIN ? INT64_MIN : value > INT64_MAX ? INT64_MAX : (int64_t)value;
}

// Keeps the times t at which t * rate < limit.
static void narrow(Span *span, Int128 rate, Int128 limit) {
    if (rate == 0) {
        if (limit <= 0) *span = SPAN_NEVER;
        return;
    }
    Int128 size = rate > 0 ? rate : -rate;
    Int128 most = (limit - 1) / size - ((limit - 1) % size < 0);
    if (rate > 0)
        span->last = min64(span->last, saturate(most));
    else
        span->first = max64(span->first, saturate(-most));
}

// Rounding moves the boxes against each other by less than one cell, which the strict bounds allow for.
Span course_contact(Course a, Course b, int64_t reach) {
    Int128 both_periods = (Int128)a.motion.period * b.motion.period;
    Int128 rate_x = (Int128)a.motion.dx * b.motion.period - (Int128)b.motion.dx * a.motion.period;
    Int128 rate_y = (Int128)a.motion.dy * b.motion.period - (Int128)b.motion.dy * a.motion.period;
    Int128 lead_x = (Int128)b.box.x - a.box.x, lead_y = (Int128)b.box.y - a.box.y;
    Span span = {INT64_MIN, INT64_MAX};
    narrow(&span, rate_x, (lead_x + b.box.width + reach) * both_periods);
    narrow(&span, -rate_x, (-lead_x + a.box.width + reach) * both_periods);
    narrow(&span, rate_y, (lead_y + b.box.height + reach) * both_periods);
    narrow(&span, -rate_y, (-lead_y + a.box.height + reach) * both_periods);
    return span.first <= span.last ? span : SPAN_NEVER;
}

// The least of x * across + y * down over the cells of the box.
static Int128 least_along(Rect box, int64_t across, int64_t down) {
    return (Int128)across * (across >= 0 ? box.x : box.x + box.width - 1) +
           (Int128)down * (down >= 0 ? box.y : box.y + box.height - 1);
}

// Whether `a` lies beyond `b` in this direction, and always will.
static bool stays_beyond(Course a, Course b, int64_t across, int64_t down) {
    return (Int128)across * a.motion.dx + (Int128)down * a.motion.dy >= 0 &&
           (Int128)across * b.motion.dx + (Int128)down * b.motion.dy <= 0 &&
           least_along(a.box, across, down) > -least_along(b.box, -across, -down);
}

// Each path is convex, so if they are apart, a line along an edge of one of them divides them.
bool course_paths_apart(Course a, Course b) {
    const int64_t normals[][2] = {{1, 0}, {0, 1}, {a.motion.dy, -a.motion.dx}, {b.motion.dy, -b.motion.dx}};
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        int64_t across = normals[i][0], down = normals[i][1];
        if (stays_beyond(a, b, across, down) || stays_beyond(b, a, across, down)) return true;
    }
    return false;
}
