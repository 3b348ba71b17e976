// What all animations share: one file, one palette, and a loop that does not show its first picture twice.
#pragma once

#include "base/output.h"
#include "frame/writer/writer.h"

typedef struct Animation Animation;

// Puts the next picture in the file. It is the first if `pictures` is 0.
typedef bool PictureWriter(Animation *animation, const Canvas *picture, const Notes *notes, Error *error);

// The first member of each animation's own struct.
struct Animation {
    Writer writer;
    Output *output;
    Palette palette;
    int64_t pictures; // so far
    Canvas first;
    bool owes_first; // the latest frame equals the first, and is written only if another follows
};

bool animation_write(Animation *animation, const Frame *frame, PictureWriter *put, Error *error);
bool animation_commit(Animation *animation, Error *error);
void animation_release(Animation *animation);
