// Colours, and the sets of them that a picture is drawn in. The named themes are in scripts/cellua.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Color {
    uint8_t red, green, blue, alpha;
} Color;

enum { THEME_RAMP_STOPS = 4, THEME_ACCENTS = 8 };

typedef struct Theme {
    Color background, live, text;
    Color ramp[THEME_RAMP_STOPS]; // from fresh to old: ages, trails and decaying states
    Color accents[THEME_ACCENTS]; // for unrelated states; the first also draws a plot's line
} Theme;

bool color_equal(Color a, Color b);
// `share` runs from 0, which gives `from`, to 1, which gives `to`.
Color color_mix(Color from, Color to, double share);
// The same along `count` evenly spaced stops.
Color color_along(const Color *stops, int count, double share);

// As the eye sees it, from 0 to 255.
int color_brightness(Color color);
// `color`, or black or white where that would be lost against the background.
Color color_legible(Color color, Color background);
