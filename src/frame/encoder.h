// Turns pictures into the compressed data of PNG's IDAT chunks.
#pragma once

#include "frame/scanlines.h"

// Zeroed, it is empty. Its memory is used again from one picture to the next.
typedef struct ImageData {
    uint8_t *bytes;
    size_t size, capacity;
} ImageData;

// One thread's working memory. Zeroed but for `compression`, it is ready for use.
typedef struct Encoder {
    Compression compression;
    Canvas canvas;
    Scanlines lines;
    void *deflater;
} Encoder;

bool encoder_encode_canvas(Encoder *encoder, const Canvas *canvas, int depth, ImageData *data, Error *error);
// At the depth of the shot's palette. `drawn` is the shot on a canvas if the caller has that, or NULL.
bool encoder_encode_shot(Encoder *encoder, const Shot *shot, const Canvas *drawn, ImageData *data,
                         Error *error);
void encoder_destroy(Encoder *encoder);
