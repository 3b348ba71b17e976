// The files of scripts/cellua, built into the program by scripts/embed.
#pragma once

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *path; // such as "cellua/init.lua"; NULL ends the table
    const char *bytes;
    size_t size;
} EmbeddedFile;

extern const EmbeddedFile EMBEDDED_FILES[];
