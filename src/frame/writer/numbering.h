// The names of numbered frames.
#pragma once

#include <limits.h>
#include <stdint.h>

#include "base/error.h"

typedef struct Numbering {
    char before[PATH_MAX]; // the number, from the start of the path
    int folder_length;     // of that, up to and with its last slash
    int digits;            // the least
    const char *after;
} Numbering;

// From the last dot of the last name on, or "" if there is none.
const char *path_extension(const char *path);

// True for a folder, and for a PNG file's name with a place for a number, such as %04d.
bool numbering_applies(const char *path);
// The path must outlive the numbering.
bool numbering_parse(Numbering *numbering, const char *path, Error *error);

void numbering_path(const Numbering *numbering, int64_t number, char path[PATH_MAX]);
// The number whose file has just this name in the folder, or -1.
int64_t numbering_number(const Numbering *numbering, const char *name);
