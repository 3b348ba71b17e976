// Draws a shot.
#pragma once

#include "frame/canvas.h"
#include "frame/shot.h"

// Smaller cells would be mostly line.
enum { GRIDLINES_LEAST_UNIT = 3 };

bool raster_draw(const Shot *shot, Canvas *canvas, Error *error);
// The pixels that a panel's caption takes: over cells, no more than its text needs.
Rect raster_caption(const Shot *shot, size_t panel);
