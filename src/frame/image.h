// PNG files as patterns.
#pragma once

#include "format/document.h"

// A frame whose pixels tell its states gives those, with its rule, grid and generation. In any other image
// a pixel is a cell. The dark ones are alive, unless there are over twice as many of them as light ones,
// which are then alive instead. Transparent ones are dead.
Document *image_read(const unsigned char *bytes, size_t size, Error *error);

// Whether the path is a regular file that cellua wrote as a PNG. It fails only for lack of memory.
bool image_is_frame(const char *path, bool *is_frame, Error *error);
