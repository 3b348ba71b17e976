// Where cells land in a box of pixels.
//
// Cells are read as "dots", each the highest state of scale x scale cells, and a dot is drawn `unit` pixels
// wide. As a unit is at least 1, every dot gets a pixel and no live cell can vanish. A unit that is not
// whole gives dots of two widths, never a blend.
//
// A hexagonal lattice is the square one sheared: each row starts half a dot left of the row above, which
// puts a cell's NW and N neighbours evenly over it, and the rows are drawn closer together.
#pragma once

#include "pattern/geometry.h"

typedef struct Extent {
    int64_t width, height;
} Extent;

typedef struct Zoom {
    int64_t scale;
    double unit;
    bool is_hexagonal;
} Zoom;

enum { ZOOM_DEFAULT_CLOSEST = 16 };

// With `cell` pixels to a cell.
Zoom zoom_of(double cell, bool is_hexagonal);
// The closest with a whole unit, of at most `closest`, or a unit of 1 and a whole scale, that fits the box.
Zoom zoom_to_fit(Extent cells, Extent box, int64_t closest, bool is_hexagonal);
double zoom_cell(Zoom zoom);
// Pixels from one row of dots to the next.
double zoom_pitch(Zoom zoom);
// Whether dots are large enough to be drawn as hexagons, whose tips reach a sixth into the next rows.
bool zoom_has_tips(Zoom zoom);
Extent zoom_dots(Zoom zoom, Extent cells);
// A side that no frame could have is cut to one that is still far too long.
Extent zoom_pixels(Zoom zoom, Extent cells);

typedef struct Framing {
    Rect cells; // those shown
    Zoom zoom;
    double left, top; // of the first dot, in pixels from the corner of the box
} Framing;

// A position between cells. The offsets are small, so that it is exact however far out it lies.
typedef struct Point {
    int64_t x, y;
    double offset_x, offset_y;
} Point;

// The view in the middle of the box, or as much of it as fits.
Framing framing_centred(Rect view, Zoom zoom, Extent box);
// All that the box shows of `limit` with this point in its middle.
Framing framing_around(Point centre, Zoom zoom, Extent box, Rect limit);

Viewport framing_viewport(const Framing *framing);
Extent framing_dots(const Framing *framing);
// Where a row of dots starts.
double framing_row_left(const Framing *framing, int64_t row);

// On every side, but not past COORDINATE_LIMIT, which `by` must not exceed.
Rect rect_widened(Rect rect, int64_t by);

static inline Extent extent_of(Rect rect) {
    return (Extent){rect.width, rect.height};
}

static inline Extent extent_max(Extent a, Extent b) {
    return (Extent){max64(a.width, b.width), max64(a.height, b.height)};
}

static inline bool extent_fits(Extent inner, Extent outer) {
    return inner.width <= outer.width && inner.height <= outer.height;
}

static inline bool extent_equal(Extent a, Extent b) {
    return a.width == b.width && a.height == b.height;
}

static inline Point rect_centre(Rect rect) {
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2, rect.width % 2 ? 0.5 : 0,
                   rect.height % 2 ? 0.5 : 0};
}
