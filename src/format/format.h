// Pattern files. They are read by content, never by extension, and written by extension or by name.
#pragma once

#include "base/output.h"
#include "format/document.h"

// Decodes a PNG file, which this layer cannot. Without one, images are refused.
typedef Document *ImageReader(const unsigned char *bytes, size_t size, Error *error);

// Errors start with "name:line:column: ". The path "-" is standard input.
Document *format_load(const char *path, ImageReader *read_image, Error *error);
Document *format_parse(const char *bytes, size_t size, const char *name, ImageReader *read_image,
                       Error *error);

// "rle", "plaintext", "life106", "macrocell", "json", ...
const char *format_name(Format format);
// The format itself if it can be written, else RLE.
Format format_for_reply(Format format);
// Whether it keeps position, generation, rule, grid and comments, as a checkpoint must.
bool format_keeps_everything(Format format);

// The first two fail, listing the choices, unless the format can be written. A path may add ".gz".
bool format_from_name(const char *name, Format *format, Error *error);
bool format_from_path(const char *path, Format *format, Error *error);
bool format_is_compressed(const char *path);

// Both refuse to lose a state. A path that ends in ".gz" is compressed, and "-" is standard output.
bool format_save(const Document *document, const char *path, Format format, Durability durability,
                 Error *error);
// The caller frees the string.
char *format_encode(const Document *document, Format format, Error *error);
