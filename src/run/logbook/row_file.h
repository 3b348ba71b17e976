// A text file that grows by whole rows. It is a hidden temporary file until it is first published, and from
// then on grows in place, so that what a checkpoint counts on survives a kill.
#pragma once

#include <stdint.h>

#include "base/output.h"

typedef struct RowFile RowFile;

RowFile *row_file_create(const char *path, Error *error);
// Cuts a file that is already published to `size` bytes, and goes on from there.
RowFile *row_file_reopen(const char *path, int64_t size, Error *error);
// Rows since the last publishing may be lost.
void row_file_destroy(RowFile *file); // NULL is allowed

// If a write fails, a published file still ends in a whole row.
bool row_file_append(RowFile *file, const char *row, size_t size, Error *error);
// Puts the rows so far under the file's name.
bool row_file_publish(RowFile *file, Durability durability, Error *error);

// Replaces the rows so far, all at once, with what `rewrite` makes of them.
typedef void RowRewriter(void *context, FILE *from, FILE *to);
bool row_file_rewrite(RowFile *file, RowRewriter *rewrite, void *context, Error *error);
