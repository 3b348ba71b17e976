#include "frame/chart.h"

#include <math.h>
#include <stdio.h>

#include "frame/font.h"

static const Extent CHART_SIZE = {1200, 600};
static const double LINE_WIDTH = 2.2;
enum {
    TEXT_SCALE = 2,
    TEXT_HEIGHT = FONT_CAPITAL_HEIGHT * TEXT_SCALE,
    MARGIN = 32,
    GAP = 12,
    TICK_LENGTH = 6
};
enum { TICK_TEXT_SIZE = 40, MOST_ROWS = 6, MOST_COLUMNS = 10 };

// The palette. The line's edge is smoothed with blends of its colour into what lies behind it.
enum { BLENDS = 12, PAPER = 0, FILL = BLENDS, RULING = 2 * BLENDS, AXIS, MUTED, TEXT, COLOR_COUNT };

// Ticks are at multiples of `step` from `low` to `high`.
typedef struct Axis {
    double low, high, step;
} Axis;

typedef struct Drawing {
    Canvas *canvas;
    Rect area; // within the axes
    Axis across, up;
    int64_t origin; // the generation that `across` counts from
} Drawing;

static void make_palette(const Theme *theme, Palette *palette) {
    Color line = theme->accents[0], fill = color_mix(theme->background, line, 0.13);
    for (int blend = 0; blend < BLENDS; blend++) {
        palette->colors[PAPER + blend] = color_mix(theme->background, line, blend / (BLENDS - 1.0));
        palette->colors[FILL + blend] = color_mix(fill, line, blend / (BLENDS - 1.0));
    }
    palette->colors[RULING] = color_mix(theme->background, theme->text, 0.17);
    palette->colors[AXIS] = color_mix(theme->background, theme->text, 0.5);
    palette->colors[MUTED] = color_mix(theme->background, theme->text, 0.8);
    palette->colors[TEXT] = theme->text;
    palette->count = COLOR_COUNT;
}

// The least whole 1, 2 or 5 times a power of ten that cuts the span into at most so many parts.
static double round_step(double span, int parts) {
    static const double FACTORS[] = {2, 2.5, 2};
    double step = 1;
    for (size_t index = 0; step * parts < span; index++) step *= FACTORS[index % COUNT_OF(FACTORS)];
    return step;
}

// Such as 250, 12,000, 1.5M and 2e+18.
static void write_tick(double value, double step, char text[TICK_TEXT_SIZE]) {
    static const char *const UNITS[] = {"M", "G", "T"};
    int unit = value >= 1e12 ? 2 : value >= 1e9;
    if (value >= 1e15)
        (void)snprintf(text, TICK_TEXT_SIZE, "%.6g", value);
    else if (value >= 1e6 || (value > 0 && step >= 1e6))
        (void)snprintf(text, TICK_TEXT_SIZE, "%.12g%s", value / pow(1000, unit + 2), UNITS[unit]);
    else if (value >= 1000)
        (void)snprintf(text, TICK_TEXT_SIZE, "%.0f,%03.0f", floor(value / 1000), fmod(value, 1000));
    else
        (void)snprintf(text, TICK_TEXT_SIZE, "%.0f", value);
}

static int64_t text_width(const char *text) {
    return font_width(text) * TEXT_SCALE;
}

static void put_text(const Drawing *drawing, uint8_t color, int64_t x, int64_t y, const char *text) {
    font_draw(drawing->canvas, &(Pen){color, TEXT_SCALE, canvas_rect(drawing->canvas)}, x, y, text);
}

static double x_of(const Drawing *drawing, double generations) {
    return (double)drawing->area.x + generations / drawing->across.high * (double)(drawing->area.width - 1);
}

static double y_of(const Drawing *drawing, double population) {
    return (double)drawing->area.y + (1 - population / drawing->up.high) * (double)(drawing->area.height - 1);
}

static int tick_count(Axis axis) {
    return (int)floor((axis.high - axis.low) / axis.step + 1e-9) + 1;
}

static int64_t widest_tick(Axis axis, double origin) {
    int64_t widest = 0;
    for (int tick = 0; tick < tick_count(axis); tick++) {
        char text[TICK_TEXT_SIZE];
        write_tick(origin + axis.low + tick * axis.step, axis.step, text);
        widest = max64(widest, text_width(text));
    }
    return widest;
}

static Axis generation_axis(int64_t origin, double span, int parts) {
    double step = round_step(span, parts);
    return (Axis){(double)floor_mod(-origin, (int64_t)step), span, step};
}

static void plan(Drawing *drawing, const Chart *chart) {
    double highest = 1;
    for (size_t index = 0; index < chart->count; index++)
        highest = fmax(highest, chart->samples[index].population);
    double step = round_step(highest, MOST_ROWS);
    drawing->up = (Axis){0, (floor(highest / step) + 1) * step, step};

    drawing->origin = chart->samples->generation;
    double span = (double)max64(chart->samples[chart->count - 1].generation - drawing->origin, 1);
    int64_t left = MARGIN + widest_tick(drawing->up, 0) + GAP, top = MARGIN + TEXT_HEIGHT + 2 * GAP;
    drawing->area = (Rect){left, top, CHART_SIZE.width - left - 2 * MARGIN,
                           CHART_SIZE.height - top - MARGIN - 2 * (TEXT_HEIGHT + GAP) - TICK_LENGTH};
    int parts = MOST_COLUMNS;
    do drawing->across = generation_axis(drawing->origin, span, parts);
    while ((widest_tick(drawing->across, (double)drawing->origin) + 2 * GAP) * parts > drawing->area.width &&
           --parts > 1);
}

static void draw_rows(const Drawing *drawing) {
    Rect area = drawing->area;
    for (int tick = 0; tick < tick_count(drawing->up); tick++) {
        char text[TICK_TEXT_SIZE];
        write_tick(tick * drawing->up.step, drawing->up.step, text);
        int64_t y = lround(y_of(drawing, tick * drawing->up.step));
        canvas_fill(drawing->canvas, (Rect){area.x, y, area.width, 1}, tick ? RULING : AXIS);
        put_text(drawing, MUTED, area.x - GAP - text_width(text), y - TEXT_HEIGHT / 2, text);
    }
    canvas_fill(drawing->canvas, (Rect){area.x, area.y, 1, area.height}, AXIS);
}

static void draw_columns(const Drawing *drawing) {
    Rect area = drawing->area;
    int64_t bottom = area.y + area.height, text_y = bottom + TICK_LENGTH + GAP / 2;
    for (int tick = 0; tick < tick_count(drawing->across); tick++) {
        char text[TICK_TEXT_SIZE];
        double generations = drawing->across.low + tick * drawing->across.step;
        write_tick((double)drawing->origin + generations, drawing->across.step, text);
        int64_t x = lround(x_of(drawing, generations)), width = text_width(text);
        canvas_fill(drawing->canvas, (Rect){x, bottom, 1, TICK_LENGTH}, AXIS);
        put_text(drawing, MUTED, min64(max64(x - width / 2, GAP), CHART_SIZE.width - GAP - width), text_y,
                 text);
    }
    put_text(drawing, TEXT, area.x + (area.width - text_width("generation")) / 2,
             text_y + TEXT_HEIGHT + GAP + GAP / 2, "generation");
}

static void draw_titles(const Drawing *drawing, const char *title) {
    put_text(drawing, TEXT, MARGIN, MARGIN, "population");
    int64_t leftmost = MARGIN + text_width("population") + 4 * GAP;
    put_text(drawing, MUTED, max64(drawing->area.x + drawing->area.width - text_width(title), leftmost),
             MARGIN, title);
}

typedef struct Segment {
    double x, y, dx, dy;
} Segment;

static Segment segment_to(const Drawing *drawing, const Sample *samples, size_t index) {
    const Sample *from = &samples[index ? index - 1 : 0], *to = &samples[index];
    double x = x_of(drawing, (double)(from->generation - drawing->origin)),
           y = y_of(drawing, from->population);
    return (Segment){x, y, x_of(drawing, (double)(to->generation - drawing->origin)) - x,
                     y_of(drawing, to->population) - y};
}

static void fill_under(const Drawing *drawing, Segment segment) {
    int64_t bottom = drawing->area.y + drawing->area.height;
    for (int64_t x = (int64_t)ceil(segment.x); segment.dx > 0 && (double)x <= segment.x + segment.dx; x++) {
        int64_t y = lround(segment.y + ((double)x - segment.x) / segment.dx * segment.dy);
        canvas_fill(drawing->canvas, (Rect){x, y, 1, bottom - y}, FILL);
    }
}

static void stroke_pixel(uint8_t *pixel, Segment segment, double x, double y) {
    double length_squared = segment.dx * segment.dx + segment.dy * segment.dy;
    double along =
        length_squared > 0 ? fmin(fmax((x * segment.dx + y * segment.dy) / length_squared, 0), 1) : 0;
    double cover = fmin(LINE_WIDTH / 2 + 0.5 - hypot(x - along * segment.dx, y - along * segment.dy), 1);
    long blend = lround(cover * (BLENDS - 1));
    if (*pixel >= RULING ? blend > BLENDS / 4 : blend > *pixel % BLENDS)
        *pixel = (uint8_t)((*pixel >= FILL ? FILL : PAPER) + blend);
}

// The margins are far wider than the line, so it never leaves the canvas.
static void stroke(const Drawing *drawing, Segment segment) {
    int64_t left = (int64_t)(segment.x - LINE_WIDTH), right = (int64_t)(segment.x + segment.dx + LINE_WIDTH);
    int64_t top = (int64_t)(segment.y + fmin(segment.dy, 0) - LINE_WIDTH),
            bottom = (int64_t)(segment.y + fmax(segment.dy, 0) + LINE_WIDTH);
    for (int64_t y = top; y <= bottom; y++)
        for (int64_t x = left; x <= right; x++)
            stroke_pixel(canvas_row(drawing->canvas, y) + x, segment, (double)x - segment.x,
                         (double)y - segment.y);
}

bool chart_draw(const Chart *chart, Canvas *canvas, Palette *palette, Error *error) {
    if (!canvas_resize(canvas, CHART_SIZE, error)) return false;
    make_palette(chart->theme, palette);
    Drawing drawing = {.canvas = canvas};
    plan(&drawing, chart);
    canvas_fill(canvas, canvas_rect(canvas), PAPER);
    for (size_t index = 0; index < chart->count; index++)
        fill_under(&drawing, segment_to(&drawing, chart->samples, index));
    draw_rows(&drawing);
    draw_columns(&drawing);
    draw_titles(&drawing, chart->title);
    for (size_t index = 0; index < chart->count; index++)
        stroke(&drawing, segment_to(&drawing, chart->samples, index));
    return true;
}
