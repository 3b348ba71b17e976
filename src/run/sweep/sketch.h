// The two small drawings of a run, as text that a table can hold.
#pragma once

#include "engine/world.h"

enum { CURVE_POINTS = 32, CURVE_TEXT_SIZE = CURVE_POINTS + 2 };

// Populations at evenly spaced steps, however many steps there turn out to be. Start from zeros.
typedef struct Curve {
    Population points[CURVE_POINTS];
    int count;
    int thinnings; // a point is kept every 2^thinnings steps
    uint64_t steps;
    Rect first_bounds;
} Curve;

bool curve_note_step(Curve *curve, World *world, Error *error);
// The population about half-way through.
Population curve_middle(const Curve *curve);
// A letter a point, from a for none to z for the highest, and then one for `last`.
void curve_text(const Curve *curve, Population last, char text[CURVE_TEXT_SIZE]);

enum { PICTURE_MAX_SIDE = 128, PICTURE_TEXT_SIZE = 16 + PICTURE_MAX_SIDE * PICTURE_MAX_SIDE / 6 };

// "WxH:", then the cells of odd state in reading order, six to a base64url digit with the first in the lowest
// bit. Of a world that is larger than `side`, it shows the part around the middle of `focus`.
bool picture_text(World *world, int64_t side, Rect focus, char text[PICTURE_TEXT_SIZE], Error *error);
