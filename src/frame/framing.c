#include "frame/framing.h"

#include <math.h>

static const double HEXAGONAL_PITCH = 0.8660254037844386; // the square root of 3, halved
static const double FAR_TOO_LONG = 1e12;
static const double SMALLEST_CELL = 0x1p-62;

Zoom zoom_of(double cell, bool is_hexagonal) {
    if (cell >= 1) return (Zoom){1, cell, is_hexagonal};
    double spread = 1 / fmax(cell, SMALLEST_CELL), whole = round(spread);
    // So that 0.333 means a third.
    if (fabs(spread - whole) <= 0.002 * whole) return (Zoom){(int64_t)whole, 1, is_hexagonal};
    return (Zoom){(int64_t)ceil(spread), ceil(spread) / spread, is_hexagonal};
}

// Level 0 is a pixel a cell, and each level is further out than the one before.
static Zoom zoom_at_level(int64_t level, bool is_hexagonal) {
    return level > 0 ? (Zoom){level + 1, 1, is_hexagonal} : (Zoom){1, (double)(1 - level), is_hexagonal};
}

Zoom zoom_to_fit(Extent cells, Extent box, int64_t closest, bool is_hexagonal) {
    int64_t low = 1 - closest, high = max64(max64(cells.width, cells.height), 1) - 1;
    while (low < high) {
        int64_t middle = low + (int64_t)(((Int128)high - low) / 2);
        if (extent_fits(zoom_pixels(zoom_at_level(middle, is_hexagonal), cells), box))
            high = middle;
        else
            low = middle + 1;
    }
    return zoom_at_level(low, is_hexagonal);
}

double zoom_cell(Zoom zoom) {
    return zoom.unit / (double)zoom.scale;
}

// Whole for a whole unit, and with no jump in between.
double zoom_pitch(Zoom zoom) {
    if (!zoom.is_hexagonal) return zoom.unit;
    double whole = floor(zoom.unit), pitch = round(whole * HEXAGONAL_PITCH);
    return pitch + (round((whole + 1) * HEXAGONAL_PITCH) - pitch) * (zoom.unit - whole);
}

bool zoom_has_tips(Zoom zoom) {
    return zoom.is_hexagonal && zoom.unit >= 6;
}

static double tip_pixels(Zoom zoom) {
    return zoom_has_tips(zoom) ? ceil(zoom_pitch(zoom) / 6) : 0;
}

// How far the last row starts to the left of the first.
static double shear_pixels(Zoom zoom, Extent dots) {
    return zoom.is_hexagonal && dots.height ? ceil((double)(dots.height - 1) * zoom.unit / 2) : 0;
}

Extent zoom_dots(Zoom zoom, Extent cells) {
    return (Extent){ceil_div(cells.width, zoom.scale), ceil_div(cells.height, zoom.scale)};
}

Extent zoom_pixels(Zoom zoom, Extent cells) {
    Extent dots = zoom_dots(zoom, cells);
    double width = (double)dots.width * zoom.unit + shear_pixels(zoom, dots);
    double height = (double)dots.height * zoom_pitch(zoom) + 2 * tip_pixels(zoom);
    const double rounding = 1e-6;
    return (Extent){(int64_t)fmin(width + rounding, FAR_TOO_LONG),
                    (int64_t)fmin(height + rounding, FAR_TOO_LONG)};
}

Framing framing_centred(Rect view, Zoom zoom, Extent box) {
    Extent pixels = zoom_pixels(zoom, extent_of(view));
    if (!extent_fits(pixels, box)) return framing_around(rect_centre(view), zoom, box, view);
    int64_t left = (box.width - pixels.width) / 2, top = (box.height - pixels.height) / 2;
    return (Framing){view, zoom, (double)left + shear_pixels(zoom, zoom_dots(zoom, extent_of(view))),
                     (double)top + tip_pixels(zoom)};
}

// The cells within `reach` of a place on one axis, cut to the `*length` cells from `*first`. Dots start at
// multiples of the scale, so that they do not shimmer as the view moves.
static void cover(int64_t whole, double offset, double reach, int64_t scale, int64_t *first,
                  int64_t *length) {
    Int128 start = whole + (Int128)floor(offset - reach), end = whole + (Int128)ceil(offset + reach);
    start -= (start % scale + scale) % scale;
    if (start < *first) start = *first;
    if (end > *first + *length) end = *first + *length;
    *length = end > start ? (int64_t)(end - start) : 0;
    if (*length) *first = (int64_t)start;
}

Framing framing_around(Point centre, Zoom zoom, Extent box, Rect limit) {
    double across = zoom_cell(zoom), down = zoom_pitch(zoom) / (double)zoom.scale;
    double half_width = (double)box.width / 2, half_height = (double)box.height / 2;
    double shear = zoom.is_hexagonal ? 0.5 : 0, scale = (double)zoom.scale;
    double reach_y = (half_height + tip_pixels(zoom)) / down;
    double reach_x = half_width / across + shear * (reach_y + scale);

    Framing framing = {.cells = limit, .zoom = zoom};
    cover(centre.x, centre.offset_x, reach_x, zoom.scale, &framing.cells.x, &framing.cells.width);
    cover(centre.y, centre.offset_y, reach_y, zoom.scale, &framing.cells.y, &framing.cells.height);
    if (rect_is_empty(framing.cells)) return (Framing){.zoom = zoom};

    double x = (double)(framing.cells.x - centre.x) - centre.offset_x;
    double y = (double)(framing.cells.y - centre.y) - centre.offset_y;
    framing.left = floor(half_width + (x - shear * (y + scale / 2)) * across + 0.5);
    framing.top = floor(half_height + y * down + 0.5);
    return framing;
}

Viewport framing_viewport(const Framing *framing) {
    return (Viewport){framing->cells.x, framing->cells.y, framing->zoom.scale};
}

Extent framing_dots(const Framing *framing) {
    return zoom_dots(framing->zoom, extent_of(framing->cells));
}

double framing_row_left(const Framing *framing, int64_t row) {
    return framing->left - (framing->zoom.is_hexagonal ? (double)row * framing->zoom.unit / 2 : 0);
}

Rect rect_widened(Rect rect, int64_t by) {
    int64_t x = max64(rect.x, by - COORDINATE_LIMIT) - by, y = max64(rect.y, by - COORDINATE_LIMIT) - by;
    return (Rect){x, y, min64(rect.x + rect.width, COORDINATE_LIMIT + 1 - by) + by - x,
                  min64(rect.y + rect.height, COORDINATE_LIMIT + 1 - by) + by - y};
}
