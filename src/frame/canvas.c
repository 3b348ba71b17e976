#include "frame/canvas.h"

#include <string.h>

#include "base/memory.h"

bool canvas_resize(Canvas *canvas, Extent size, Error *error) {
    if (!RESERVE(canvas->pixels, canvas->capacity, (size_t)(size.width * size.height) + 1, error))
        return false;
    canvas->size = size;
    return true;
}

void canvas_destroy(Canvas *canvas) {
    memory_free(canvas->pixels);
    *canvas = (Canvas){0};
}

void canvas_fill(Canvas *canvas, Rect area, uint8_t color) {
    area = rect_intersection(area, canvas_rect(canvas));
    for (int64_t y = area.y; y < area.y + area.height; y++)
        memset(canvas_row(canvas, y) + area.x, color, (size_t)area.width);
}

bool canvas_copy(Canvas *to, const Canvas *from, Error *error) {
    if (!canvas_resize(to, from->size, error)) return false;
    memcpy(to->pixels, from->pixels, canvas_area(from));
    return true;
}

bool canvas_equal(const Canvas *a, const Canvas *b) {
    return extent_equal(a->size, b->size) && memcmp(a->pixels, b->pixels, canvas_area(a)) == 0;
}
