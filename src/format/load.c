// The way from a file to a document: unpack, decode, detect, read.
#include <string.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "format/detect.h"
#include "format/format.h"
#include "format/formats.h"
#include "format/grid_note.h"
#include "format/gzip.h"

static bool set_origin(Document *document, const char *name, bool is_path, Error *error) {
    document->name = memory_copy_string(name, error);
    if (!document->name || !is_path) return document->name != NULL;
    const char *slash = strrchr(name, '/');
    document->folder =
        span_copy(slash ? (Span){name, slash == name ? slash + 1 : slash} : span_of("."), error);
    return document->folder != NULL;
}

static bool read_text(Document *document, Bytes *text, Error *error) {
    Reader reader = {.file_start = text->data, .document = document, .builder = builder_create(error)};
    bool is_read = reader.builder && detect_format(&reader, text, error) &&
                   FORMATS[document->format].read(&reader, error);
    builder_destroy(reader.builder);
    return is_read && grid_note_apply(reader.grid_note, document, error);
}

// An image gives its whole document at once. Text gives an empty one, and is left ready to read.
static Document *decode(Bytes *bytes, ImageReader *read_image, Error *error) {
    // Twice, because a web server may compress a file that is compressed already.
    for (int layer = 0; layer < 2; layer++)
        if (encoding_is_gzip(bytes) && !gzip_unpack(bytes, error)) return NULL;
    if (!encoding_is_png(bytes))
        return encoding_to_text(bytes, error) ? document_create(pattern_empty(error), ANCHOR_NONE, error)
                                              : NULL;
    if (!read_image) {
        fail(error, "an image cannot be read here");
        return NULL;
    }
    Document *document = read_image((const unsigned char *)bytes->data, bytes->size, error);
    if (document) document->format = FORMAT_PNG;
    return document;
}

// Frees the bytes, which `is_filled` says are all there.
static Document *read_bytes(Bytes *bytes, bool is_filled, const char *name, bool is_path,
                            ImageReader *read_image, Error *error) {
    Document *document = is_filled ? decode(bytes, read_image, error) : NULL;
    if (!document) {
        fail_at(error, "%s: ", name);
    } else if (!set_origin(document, name, is_path, error) ||
               (document->format != FORMAT_PNG && !read_text(document, bytes, error))) {
        document_destroy(document);
        document = NULL;
    }
    memory_free(bytes->data);
    return document;
}

Document *format_load(const char *path, ImageReader *read_image, Error *error) {
    Bytes bytes = {0};
    bool is_filled = bytes_read_file(&bytes, path, error);
    bool is_path = strcmp(path, "-") != 0;
    return read_bytes(&bytes, is_filled, is_path ? path : "standard input", is_path, read_image, error);
}

Document *format_parse(const char *bytes, size_t size, const char *name, ImageReader *read_image,
                       Error *error) {
    Bytes copy = {0};
    bool is_filled = bytes_append(&copy, bytes, size, error);
    return read_bytes(&copy, is_filled, name, false, read_image, error);
}
