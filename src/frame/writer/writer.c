#include "frame/writer/writer.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/output.h"
#include "frame/writer/numbering.h"

static const struct {
    const char *extension;
    const WriterKind *kind;
} KINDS[] = {
    {".png", &STILL_WRITER}, {".gif", &GIF_WRITER},   {".apng", &APNG_WRITER},
    {".mp4", &MP4_WRITER},   {".webm", &WEBM_WRITER}, {".npy", &ARRAY_WRITER},
};

static const WriterKind *kind_of(const char *path, Error *error) {
    if (numbering_applies(path)) return &SEQUENCE_WRITER;
    for (size_t index = 0; index < COUNT_OF(KINDS); index++)
        if (strcasecmp(path_extension(path), KINDS[index].extension) == 0) return KINDS[index].kind;
    fail(error,
         "cannot write frames to %s: the extension must be .png, .gif, .apng, .mp4, .webm or .npy "
         "(for a folder of that name, end the path with /; a pattern file is written by --save)",
         path);
    return NULL;
}

Writer *writer_create(const char *path, const FrameOptions *options, Error *error) {
    const WriterKind *kind = kind_of(path, error);
    Writer *writer = kind ? memory_new(1, kind->size, error) : NULL;
    if (writer) *writer = (Writer){kind, options, memory_copy_string(path, error)};
    if (writer && writer->path) return writer;
    memory_free(writer);
    return NULL;
}

void writer_destroy(Writer *writer) {
    if (!writer) return;
    if (writer->kind->release) writer->kind->release(writer);
    memory_free(writer->path);
    memory_free(writer);
}

bool writer_probe(Writer *writer, Error *error) {
    return output_probe(writer->path, error);
}
