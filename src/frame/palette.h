// Which colour each value of a cell gets. A cell's "shade" is its state, or else its age or place in a trail.
#pragma once

#include "frame/options.h"
#include "rule/rule.h"

enum { PALETTE_SIZE = 256, AGE_SHADES = 24, TRAIL_SHADES = 40 };

// Entry 0 is the background.
typedef struct Palette {
    int count;
    Color colors[PALETTE_SIZE];
} Palette;

// Adds the colour if it is new. A full palette gives its nearest.
uint8_t palette_index(Palette *palette, Color color);
bool palette_equal(const Palette *a, const Palette *b);
// The fewest bits a pixel that PNG allows: 1, 2, 4 or 8.
int palette_depth(const Palette *palette);

// By age, shade n is a cell alive for n frames, up to the last shade. In a trail, the states come first,
// and each frame that a cell has been dead moves it one shade on, until it drops to 0.
int palette_shade_count(ColorBy color_by, int states);
// Fills in the index of each shade. In an empty palette that is the shade itself, so that pixels tell states.
void palette_add_shades(Palette *palette, const FrameOptions *options, const Rule *rule,
                        uint8_t index_of_shade[MAX_STATES]);
