// Reads a PNG file a row at a time.
#pragma once

#include <stdio.h>

#include "frame/framing.h"
#include "frame/libpng.h"
#include "frame/palette.h"

typedef struct Decoder {
    Extent size;
    Palette palette; // empty if the image has none

    PngReport report;
    png_structp png;
    png_infop info;
    uint8_t *rows;
} Decoder;

// Reads up to the image data, and keeps `error` for later failures. Close it also on failure.
bool decoder_open(Decoder *decoder, FILE *file, Error *error);
void decoder_close(Decoder *decoder);

// The value of a text chunk before the image data, or NULL.
const char *decoder_note(const Decoder *decoder, const char *key);

typedef enum PixelForm {
    PIXELS_INDICES,    // a byte each; only for an image with a palette
    PIXELS_GREY_ALPHA, // two bytes each
} PixelForm;

typedef bool RowVisitor(void *context, int64_t y, const uint8_t *pixels, Error *error);
// Visits the rows from the top. It can be called once.
bool decoder_read(Decoder *decoder, PixelForm form, RowVisitor *visit, void *context);
