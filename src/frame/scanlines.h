// A picture as PNG has it before compression: each row a filter byte and then packed pixels.
// A row that repeats the one above is zeros under the Up filter, which costs next to nothing to compress.
#pragma once

#include "frame/canvas.h"
#include "frame/shot.h"

enum { SCANLINES_WIDEST_CELL = 16 };

// Zeroed, it is ready for use. Its memory is used again from one picture to the next.
typedef struct Scanlines {
    uint8_t *bytes;
    size_t size, capacity;
    int depth;
    int64_t table_unit;
    uint8_t table[256][SCANLINES_WIDEST_CELL]; // the pixels of each eight cells, at that unit
} Scanlines;

bool scanlines_from_canvas(Scanlines *lines, const Canvas *canvas, int depth, Error *error);

// Whether the shot is nothing but cells of two colours, whose bits can become pixels with no canvas between.
bool scanlines_can_skip_canvas(const Shot *shot);
bool scanlines_from_shot(Scanlines *lines, const Shot *shot, Error *error);

void scanlines_destroy(Scanlines *lines);
