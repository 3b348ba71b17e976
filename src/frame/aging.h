// Remembers each dot's past from frame to frame, to colour it by age or leave a trail.
#pragma once

#include "frame/canvas.h"
#include "frame/options.h"

// Zeroed, it remembers nothing.
typedef struct Aging {
    Canvas shades;
    Viewport viewport;
    int states;
} Aging;

// Turns the states in `dots` into shades, for which it must have enough planes. The viewport may move
// between frames: dots that come into view have no past.
bool aging_apply(Aging *aging, ColorBy color_by, int states, Viewport viewport, Block *dots, Error *error);
void aging_destroy(Aging *aging);
