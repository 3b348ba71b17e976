#include "frame/palette.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { HISTORY_STATES = 7 };

static int distance(Color a, Color b) {
    int red = a.red - b.red, green = a.green - b.green, blue = a.blue - b.blue, alpha = a.alpha - b.alpha;
    return red * red + green * green + blue * blue + alpha * alpha;
}

uint8_t palette_index(Palette *palette, Color color) {
    int nearest = 0, least = INT_MAX;
    for (int index = 0; index < palette->count && least; index++) {
        int apart = distance(palette->colors[index], color);
        if (apart < least) least = apart, nearest = index;
    }
    if (!least || palette->count == PALETTE_SIZE) return (uint8_t)nearest;
    palette->colors[palette->count] = color;
    return (uint8_t)palette->count++;
}

bool palette_equal(const Palette *a, const Palette *b) {
    return a->count == b->count && memcmp(a->colors, b->colors, (size_t)a->count * sizeof(Color)) == 0;
}

int palette_depth(const Palette *palette) {
    int depth = 1;
    while (palette->count > 1 << depth) depth *= 2;
    return depth;
}

int palette_shade_count(ColorBy color_by, int states) {
    if (color_by == COLOR_BY_AGE) return 1 + AGE_SHADES;
    return color_by == COLOR_BY_TRAIL ? (int)min64(states + TRAIL_SHADES, MAX_STATES) : states;
}

// From 0 for the first of `count` to 1 for the last.
static double share_of(int index, int count) {
    return count > 1 ? (double)index / (count - 1) : 0;
}

static Color ramp_color(const Theme *theme, double share) {
    return color_along(theme->ramp, THEME_RAMP_STOPS, share);
}

// Odd states are alive and take full colours. Each even one is the dim trace of the state before it.
static Color history_color(const Theme *theme, int state) {
    if (state == HISTORY_STATES - 1) return color_mix(theme->background, theme->text, 0.55); // a wall
    Color alive = theme->accents[(state - 1) / 2 % THEME_ACCENTS];
    return state % 2 ? alive : color_mix(theme->background, alive, 0.3);
}

static Color theme_color(const Theme *theme, const Rule *rule, int state) {
    if (state == 0) return theme->background;
    if (rule->scheme == STATES_PLAIN && rule->states > 2) {
        int live_states = rule->states - 1; // when many, they are most often levels or phases
        return live_states <= THEME_ACCENTS ? theme->accents[state - 1]
                                            : ramp_color(theme, 1 - share_of(state - 1, live_states));
    }
    if (state == 1) return theme->live;
    if (rule->scheme == STATES_DECAY) return ramp_color(theme, (state - 1.0) / (rule->states - 0.5));
    return history_color(theme, state);
}

// The user's colour for the state, else the rule file's. A transparent one keeps the theme's background
// behind it, for formats that have no transparency.
static bool find_own_color(const Colors *colors, const Rule *rule, int state, Color *color) {
    if (colors->is_set[state]) {
        *color = colors->of_state[state].alpha ? colors->of_state[state] : colors->theme.background;
        color->alpha = colors->of_state[state].alpha;
        return true;
    }
    if (colors->theme_is_chosen || !rule->colors || !rule->colors[state].is_set) return false;
    RuleColor own = rule->colors[state];
    *color = (Color){own.red, own.green, own.blue, 255};
    return true;
}

// The theme, bent to go with colours of the user's or the rule's own for states 0 and 1.
static Theme adapt_theme(const Colors *colors, const Rule *rule) {
    Theme theme = colors->theme;
    find_own_color(colors, rule, 0, &theme.background);
    theme.live = color_legible(theme.live, theme.background);
    if (find_own_color(colors, rule, 1, &theme.live))
        for (int stop = 0; stop < THEME_RAMP_STOPS; stop++)
            theme.ramp[stop] = color_mix(theme.live, theme.background, 0.2 * stop);
    return theme;
}

static Color shade_color(const FrameOptions *options, const Theme *theme, const Rule *rule, int shade) {
    if (options->color_by == COLOR_BY_AGE && shade > 0)
        return ramp_color(theme, sqrt(share_of(shade - 1, AGE_SHADES)));
    if (shade >= rule->states) {
        int length = palette_shade_count(COLOR_BY_TRAIL, rule->states) - rule->states;
        double faded = sqrt((double)(shade - rule->states) / length);
        return color_mix(ramp_color(theme, 0.6 + 0.4 * faded), theme->background, 0.15 + 0.8 * faded);
    }
    Color color;
    return find_own_color(&options->colors, rule, shade, &color) ? color : theme_color(theme, rule, shade);
}

void palette_add_shades(Palette *palette, const FrameOptions *options, const Rule *rule,
                        uint8_t index_of_shade[MAX_STATES]) {
    Theme theme = adapt_theme(&options->colors, rule);
    bool is_first = palette->count == 0;
    int count = palette_shade_count(options->color_by, rule->states);
    memset(index_of_shade, 0, MAX_STATES);
    for (int shade = 0; shade < count; shade++) {
        Color color = shade_color(options, &theme, rule, shade);
        if (is_first) palette->colors[palette->count++] = color;
        index_of_shade[shade] = is_first ? (uint8_t)shade : palette_index(palette, color);
    }
}
