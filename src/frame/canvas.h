// A picture as a byte a pixel, each an index into a palette.
#pragma once

#include <stddef.h>

#include "frame/framing.h"

typedef struct Canvas {
    uint8_t *pixels;
    Extent size;
    size_t capacity;
} Canvas;

// Works on a zeroed Canvas too. The pixels are then junk.
bool canvas_resize(Canvas *canvas, Extent size, Error *error);
void canvas_destroy(Canvas *canvas);

static inline uint8_t *canvas_row(const Canvas *canvas, int64_t y) {
    return canvas->pixels + y * canvas->size.width;
}

static inline Rect canvas_rect(const Canvas *canvas) {
    return (Rect){0, 0, canvas->size.width, canvas->size.height};
}

static inline size_t canvas_area(const Canvas *canvas) {
    return (size_t)(canvas->size.width * canvas->size.height);
}

// `area` is clipped to the canvas.
void canvas_fill(Canvas *canvas, Rect area, uint8_t color);
bool canvas_copy(Canvas *to, const Canvas *from, Error *error);
bool canvas_equal(const Canvas *a, const Canvas *b);
