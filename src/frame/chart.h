// Draws a line chart of population against generation.
#pragma once

#include "frame/canvas.h"
#include "frame/palette.h"

typedef struct Sample {
    int64_t generation;
    double population;
} Sample;

typedef struct Chart {
    const Theme *theme;
    const char *title;
    const Sample *samples; // at least one, in order
    size_t count;
} Chart;

bool chart_draw(const Chart *chart, Canvas *canvas, Palette *palette, Error *error);
