#include "frame/color.h"

#include <math.h>
#include <stdlib.h>

bool color_equal(Color a, Color b) {
    return a.red == b.red && a.green == b.green && a.blue == b.blue && a.alpha == b.alpha;
}

static uint8_t mix_channel(uint8_t from, uint8_t to, double share) {
    return (uint8_t)lround(from + (to - from) * share);
}

Color color_mix(Color from, Color to, double share) {
    return (Color){mix_channel(from.red, to.red, share), mix_channel(from.green, to.green, share),
                   mix_channel(from.blue, to.blue, share), mix_channel(from.alpha, to.alpha, share)};
}

Color color_along(const Color *stops, int count, double share) {
    double place = share * (count - 1);
    int stop = (int)fmin(place, count - 2);
    return color_mix(stops[stop], stops[stop + 1], place - stop);
}

int color_brightness(Color color) {
    return (299 * color.red + 587 * color.green + 114 * color.blue) / 1000;
}

Color color_legible(Color color, Color background) {
    enum { LEAST_CONTRAST = 64 };
    int behind = color_brightness(background);
    if (abs(color_brightness(color) - behind) >= LEAST_CONTRAST) return color;
    return behind < 128 ? (Color){255, 255, 255, 255} : (Color){0, 0, 0, 255};
}
