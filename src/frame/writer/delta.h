// What has changed from one picture of an animation to the next.
#pragma once

#include "frame/canvas.h"
#include "frame/palette.h"

enum { DELTA_NO_MASK = -1 };

// Zeroed, it gives the whole of the next picture.
typedef struct Delta {
    Canvas shown;
    Rect area;      // holds every changed pixel, and is never empty
    Canvas patch;   // the pixels of that area
    bool is_masked; // those that did not change have the mask's index
} Delta;

// An index that can stand for "unchanged": none if the palette is full or has transparency of its own.
int delta_mask(const Palette *palette);
// It masks only where that promises to compress better.
bool delta_next(Delta *delta, const Canvas *picture, int mask, Error *error);
void delta_destroy(Delta *delta);
