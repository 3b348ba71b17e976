// Positions and rectangles of cells. x grows right and y grows down.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/number.h"

// Live cells lie within this distance of the origin, so that any width or difference fits 64 bits.
#define COORDINATE_LIMIT (((int64_t)1 << 62) - 1)

typedef Uint128 Population;

// Empty when either side is 0. x + width and y + height never overflow.
typedef struct Rect {
    int64_t x, y, width, height;
} Rect;

#define RECT_EVERYTHING \
    ((Rect){-COORDINATE_LIMIT, -COORDINATE_LIMIT, 2 * COORDINATE_LIMIT + 1, 2 * COORDINATE_LIMIT + 1})

// What a picture shows: pixel (i, j) covers the scale x scale cells from (x + i * scale, y + j * scale),
// and holds the highest state among them. Any values with scale >= 1 are allowed.
typedef struct Viewport {
    int64_t x, y, scale;
} Viewport;

static inline bool rect_is_empty(Rect rect) {
    return rect.width <= 0 || rect.height <= 0;
}

// An empty result is all zeros.
Rect rect_intersection(Rect a, Rect b);
Rect rect_union(Rect a, Rect b);
bool rect_contains(Rect outer, Rect inner);
bool rect_equal(Rect a, Rect b);

// The cells, within COORDINATE_LIMIT, under a picture of this many pixels.
Rect viewport_cells(Viewport viewport, int64_t width, int64_t height);

// Fails unless the cell is within COORDINATE_LIMIT. The wide arguments let callers add without care.
bool coordinates_check(Int128 x, Int128 y, Error *error);
