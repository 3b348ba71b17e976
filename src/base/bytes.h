// A growing run of bytes, and the ways to get a file's bytes into one.
#pragma once

#include <stddef.h>

#include "base/error.h"

#define FILE_MAX_BYTES ((size_t)1 << 32)
#define UNPACKED_MAX_BYTES ((size_t)1 << 29)

// A zeroed Bytes is empty. The owner frees `data`, also after a failure.
typedef struct Bytes {
    char *data;
    size_t size, capacity;
} Bytes;

// Makes room for `count` more bytes and a NUL.
bool bytes_reserve(Bytes *bytes, size_t count, Error *error);
// Keeps a NUL after the last byte.
bool bytes_append(Bytes *bytes, const char *data, size_t size, Error *error);
bool bytes_print(Bytes *bytes, Error *error, const char *format, ...) PRINTF_LIKE(3);
// Frees what `bytes` held, and moves `other` there.
void bytes_replace(Bytes *bytes, Bytes other);

// The path "-" is standard input. Errors do not name the file.
bool bytes_read_file(Bytes *bytes, const char *path, Error *error);
