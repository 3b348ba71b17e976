// One output of a recorder. A new kind is a WriterKind and a row in the table of writer.c.
#pragma once

#include "frame/encoder.h"
#include "frame/panel.h"

// A shot in the forms that its writers have asked for.
typedef struct Frame {
    int64_t number;
    Shot shot;
    Canvas canvas;
    Bytes data;
} Frame;

typedef struct Writer Writer;

typedef struct WriterKind {
    bool needs_data, needs_canvas, needs_states;
    bool takes_last_only;
    bool can_resume;
    size_t size; // of its own struct

    // Before the run: fails if it could not write later. It leaves no file.
    bool (*check)(Writer *writer, Error *error);
    // Called for each frame in order, on any thread.
    bool (*write)(Writer *writer, const Frame *frame, Error *error);
    // Called after at least one frame, unless the ending is a failure. May be NULL.
    bool (*finish)(Writer *writer, Ending ending, int64_t frames, Error *error);
    // Drops whatever is unfinished. May be NULL.
    void (*release)(Writer *writer);
} WriterKind;

// The first member of each kind's own struct, the rest of which starts as zeros.
struct Writer {
    const WriterKind *kind;
    const FrameOptions *options;
    char *path;
};

extern const WriterKind SEQUENCE_WRITER, STILL_WRITER, GIF_WRITER, APNG_WRITER, MP4_WRITER, WEBM_WRITER,
    ARRAY_WRITER;

// Picks the kind by the path. The options must outlive the writer.
Writer *writer_create(const char *path, const FrameOptions *options, Error *error);
void writer_destroy(Writer *writer); // NULL is allowed

// The check of a kind that writes the one file.
bool writer_probe(Writer *writer, Error *error);
