// A small proportional pixel font. Digits all have one width, so that a counter does not wobble.
#pragma once

#include "frame/canvas.h"

// In pixels at scale 1. The height includes descenders.
enum { FONT_HEIGHT = 9, FONT_CAPITAL_HEIGHT = 7, FONT_DIGIT_ADVANCE = 6 };

typedef struct Pen {
    uint8_t color;
    int64_t scale;
    Rect clip;
} Pen;

int64_t font_width(const char *text);
// From the top-left corner of the first character.
void font_draw(Canvas *canvas, const Pen *pen, int64_t x, int64_t y, const char *text);
