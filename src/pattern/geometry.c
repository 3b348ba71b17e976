#include "pattern/geometry.h"

#include <inttypes.h>

Rect rect_intersection(Rect a, Rect b) {
    int64_t left = max64(a.x, b.x), right = min64(a.x + a.width, b.x + b.width);
    int64_t top = max64(a.y, b.y), bottom = min64(a.y + a.height, b.y + b.height);
    return left < right && top < bottom ? (Rect){left, top, right - left, bottom - top} : (Rect){0};
}

Rect rect_union(Rect a, Rect b) {
    if (rect_is_empty(a)) return rect_is_empty(b) ? (Rect){0} : b;
    if (rect_is_empty(b)) return a;
    int64_t left = min64(a.x, b.x), right = max64(a.x + a.width, b.x + b.width);
    int64_t top = min64(a.y, b.y), bottom = max64(a.y + a.height, b.y + b.height);
    return (Rect){left, top, right - left, bottom - top};
}

bool rect_contains(Rect outer, Rect inner) {
    return rect_is_empty(inner) || rect_equal(rect_intersection(outer, inner), inner);
}

bool rect_equal(Rect a, Rect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static int64_t clamp_edge(Int128 edge) {
    return edge < -COORDINATE_LIMIT  ? -COORDINATE_LIMIT
           : edge > COORDINATE_LIMIT ? COORDINATE_LIMIT + 1
                                     : (int64_t)edge;
}

Rect viewport_cells(Viewport viewport, int64_t width, int64_t height) {
    int64_t left = clamp_edge(viewport.x), right = clamp_edge(viewport.x + (Int128)width * viewport.scale);
    int64_t top = clamp_edge(viewport.y), bottom = clamp_edge(viewport.y + (Int128)height * viewport.scale);
    return left < right && top < bottom ? (Rect){left, top, right - left, bottom - top} : (Rect){0};
}

bool coordinates_check(Int128 x, Int128 y, Error *error) {
    if (x >= -COORDINATE_LIMIT && x <= COORDINATE_LIMIT && y >= -COORDINATE_LIMIT && y <= COORDINATE_LIMIT)
        return true;
    return fail(error, "a coordinate is out of range: the limit is %" PRId64 " from the origin",
                COORDINATE_LIMIT);
}
