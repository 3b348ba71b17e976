// Turns pictures into the compressed data of PNG's IDAT chunks, which replaces what `data` held.
#pragma once

#include "base/bytes.h"
#include "frame/scanlines.h"

// One thread's working memory. Zeroed but for `compression`, it is ready for use.
typedef struct Encoder {
    Compression compression;
    Canvas canvas;
    Scanlines lines;
    void *deflater;
} Encoder;

bool encoder_encode_canvas(Encoder *encoder, const Canvas *canvas, int depth, Bytes *data, Error *error);
// At the depth of the shot's palette. `drawn` is the shot on a canvas if the caller has that, or NULL.
bool encoder_encode_shot(Encoder *encoder, const Shot *shot, const Canvas *drawn, Bytes *data, Error *error);
void encoder_destroy(Encoder *encoder);
