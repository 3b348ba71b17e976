// Writes the parts of a PNG file around image data that is already compressed.
#pragma once

#include "base/output.h"
#include "frame/encoder.h"

typedef struct PngHeader {
    Extent size;
    int depth;
    const Palette *palette;
    const Notes *notes;
} PngHeader;

// Its content is the fields and then the data. Either may be absent.
typedef struct Chunk {
    const char *type;
    const uint8_t *fields;
    size_t fields_size;
    const Bytes *data;
} Chunk;

// Writes the start of a file, unless `header` is NULL, and then the chunks.
bool chunks_write(Output *output, const PngHeader *header, const Chunk *chunks, size_t count, Error *error);
// Writes a whole file and commits it. Fails quietly if `output` is NULL.
bool chunks_write_file(Output *output, const PngHeader *header, const Bytes *data, Error *error);
