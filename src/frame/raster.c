#include "frame/raster.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "frame/font.h"

// The drawing of one scene's dots.
typedef struct Painter {
    Canvas *canvas;
    const Scene *scene;
    Rect box;
    bool has_lines;
    uint8_t line_color;
    uint8_t *colors; // of one row of dots, and then the colour of lines
    int32_t *dot_at; // for each pixel across the box, its place in `colors`
} Painter;

static int64_t pixel_at(double place) {
    return (int64_t)floor(place + 1e-6);
}

static int64_t row_top(const Framing *framing, int64_t row) {
    return pixel_at(framing->top + (double)row * zoom_pitch(framing->zoom));
}

static uint8_t *box_row(const Painter *painter, int64_t y) {
    return canvas_row(painter->canvas, painter->box.y + y) + painter->box.x;
}

static void load_colors(const Painter *painter, int64_t row) {
    const Scene *scene = painter->scene;
    uint8_t *colors = painter->colors;
    block_unpack_row(&scene->dots, row, colors);
    for (int64_t x = 0, width = scene->dots.width; x < width; x++)
        colors[x] = scene->index_of_shade[colors[x]];
}

// Fills `dot_at` for a row that starts at `left`, and gives the pixels that it covers as x and width.
static Rect map_columns(const Painter *painter, double left) {
    int64_t dots = painter->scene->dots.width, first = max64(pixel_at(left), 0), x = first;
    for (int64_t dot = 0; dot < dots && x < painter->box.width; dot++) {
        int64_t end = pixel_at(left + (double)(dot + 1) * painter->scene->framing.zoom.unit);
        for (; x < min64(end, painter->box.width); x++)
            painter->dot_at[x] = (int32_t)(painter->has_lines && x == end - 1 ? dots : dot);
    }
    return (Rect){.x = first, .width = x - first};
}

static void paint_row_of_squares(const Painter *painter, int64_t row, Rect span) {
    const Framing *framing = &painter->scene->framing;
    int64_t top = max64(row_top(framing, row), 0), end = row_top(framing, row + 1);
    int64_t bottom = min64(end, painter->box.height);
    if (top >= bottom || !span.width) return;

    load_colors(painter, row);
    uint8_t *line = box_row(painter, top) + span.x;
    const uint8_t *colors = painter->colors;
    const int32_t *dot_at = painter->dot_at + span.x;
    for (int64_t x = 0; x < span.width; x++) line[x] = colors[dot_at[x]];
    for (int64_t y = top + 1; y < bottom; y++) memcpy(box_row(painter, y) + span.x, line, (size_t)span.width);
    if (painter->has_lines && end == bottom)
        memset(box_row(painter, bottom - 1) + span.x, painter->line_color, (size_t)span.width);
}

// Hexagons too small to show their shape are drawn as bricks.
static void paint_squares(const Painter *painter) {
    const Framing *framing = &painter->scene->framing;
    Rect span = {0};
    for (int64_t row = 0; row < painter->scene->dots.height; row++) {
        if (row == 0 || framing->zoom.is_hexagonal)
            span = map_columns(painter, framing_row_left(framing, row));
        paint_row_of_squares(painter, row, span);
    }
}

// One line of pixels through a row of hexagons, each of which is 2 * `reach` wide there.
static void paint_hexagon_slices(const Painter *painter, int64_t row, int64_t y, double reach,
                                 bool as_lines) {
    const Framing *framing = &painter->scene->framing;
    double unit = framing->zoom.unit, left = framing_row_left(framing, row);
    for (int64_t dot = 0; dot < painter->scene->dots.width; dot++) {
        uint8_t color = as_lines ? painter->line_color : painter->colors[dot];
        if (!painter->has_lines && color == painter->scene->index_of_shade[0]) continue;
        double middle = left + ((double)dot + 0.5) * unit;
        int64_t from = max64(pixel_at(middle - reach + 0.5), 0);
        int64_t to = min64(pixel_at(middle + reach + 0.5), painter->box.width);
        if (from < to) memset(box_row(painter, y) + from, color, (size_t)(to - from));
    }
}

// Lines are whole hexagons in the colour of lines, which show round smaller ones.
static void paint_hexagons(const Painter *painter, bool as_lines) {
    const Framing *framing = &painter->scene->framing;
    double half = framing->zoom.unit / 2, pitch = zoom_pitch(framing->zoom), to_tip = pitch * 2 / 3;
    double inset = painter->has_lines && !as_lines ? 0.5 : 0;
    for (int64_t row = 0; row < painter->scene->dots.height; row++) {
        load_colors(painter, row);
        double middle = framing->top + ((double)row + 0.5) * pitch;
        int64_t bottom = min64(pixel_at(middle + to_tip) + 1, painter->box.height);
        for (int64_t y = max64(pixel_at(middle - to_tip), 0); y < bottom; y++) {
            double slope = (to_tip - fabs((double)y + 0.5 - middle)) * 3 / pitch * half;
            paint_hexagon_slices(painter, row, y, fmin(half - inset, slope - 2 * inset), as_lines);
        }
    }
}

static bool paint_scene(const Shot *shot, size_t index, Canvas *canvas, Error *error) {
    const Scene *scene = &shot->scenes[index];
    Painter painter = {canvas, scene, layout_box(&shot->layout, (int64_t)index),
                       .line_color = shot->line_color};
    painter.has_lines = shot->has_gridlines && scene->framing.zoom.unit >= GRIDLINES_LEAST_UNIT;
    painter.colors = memory_new((size_t)scene->dots.width + 1, 1, error);
    painter.dot_at = painter.colors ? memory_new((size_t)painter.box.width, sizeof(int32_t), error) : NULL;
    bool has_memory = painter.dot_at != NULL;
    if (has_memory) {
        painter.colors[scene->dots.width] = shot->line_color;
        canvas_fill(canvas, painter.box, scene->index_of_shade[0]);
        bool has_tips = zoom_has_tips(scene->framing.zoom);
        if (has_tips && painter.has_lines) paint_hexagons(&painter, true);
        if (has_tips) paint_hexagons(&painter, false);
        if (!has_tips) paint_squares(&painter);
    }
    memory_free(painter.colors);
    memory_free(painter.dot_at);
    return has_memory;
}

Rect raster_caption(const Shot *shot, size_t panel) {
    const Layout *layout = &shot->layout;
    Rect caption = layout_caption(layout, (int64_t)panel);
    int64_t width = font_width(shot->scenes[panel].label) * layout->text_scale;
    if (layout_caption_covers_cells(layout))
        caption.width = width ? min64(caption.width, width + 2 * layout_text_inset(layout)) : 0;
    return caption;
}

// Text that has outgrown its place is drawn smaller, and as a last resort cut off.
static void paint_caption(const Shot *shot, size_t index, Canvas *canvas) {
    const Layout *layout = &shot->layout;
    const char *label = shot->scenes[index].label;
    Pen pen = {shot->text_color, layout->text_scale, raster_caption(shot, index)};
    int64_t inset = layout_text_inset(layout), width = font_width(label);
    while (pen.scale > 1 && inset + width * pen.scale > pen.clip.width) pen.scale--;
    canvas_fill(canvas, pen.clip, shot->surround_color);

    // On a sheet it lines up with its cells, unless it is wider than they are.
    int64_t spare = pen.clip.width - max64(layout->box.width, width * pen.scale);
    int64_t x = pen.clip.x + (layout->gutter ? max64(spare / 2, 0) : inset);
    font_draw(canvas, &pen, x, pen.clip.y + (pen.clip.height - FONT_CAPITAL_HEIGHT * pen.scale) / 2, label);
}

bool raster_draw(const Shot *shot, Canvas *canvas, Error *error) {
    const Layout *layout = &shot->layout;
    if (!canvas_resize(canvas, layout->frame, error)) return false;
    if (!extent_equal(layout->box, layout->frame))
        canvas_fill(canvas, canvas_rect(canvas), layout->gutter ? shot->surround_color : 0);
    for (size_t index = 0; index < shot->scene_count; index++) {
        if (!paint_scene(shot, index, canvas, error)) return false;
        if (layout->text_scale) paint_caption(shot, index, canvas);
    }
    return true;
}
