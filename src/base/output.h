// A file that appears under its name only when it is whole.
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

typedef struct Output Output;

// Makes folders as needed and starts a temporary file beside `path`.
// "-" is standard output; it, a device and a pipe are written directly.
Output *output_open(const char *path, Error *error);
// Makes no folder: for one of a series of files, whose folder's loss must not pass unnoticed.
Output *output_open_in_folder(const char *path, Error *error);

// Errors in writing to the stream are reported by output_check and output_commit.
FILE *output_stream(Output *output);
bool output_check(Output *output, Error *error);
bool output_write(Output *output, const void *bytes, size_t size, Error *error);
// Whether it is standard output, a device or a pipe, so that what is written cannot be taken back.
bool output_is_direct(const Output *output);
// Where the bytes are until the commit, for another program to write to.
const char *output_temporary_path(const Output *output);

typedef enum Durability { OUTPUT_CACHED, OUTPUT_SYNCED } Durability;

// Both free `output`. An earlier file under the name is replaced only by a successful commit.
bool output_commit(Output *output, Durability durability, Error *error);
void output_discard(Output *output); // NULL is allowed

// Fails now if output_open would fail later. It leaves no file, but may make folders.
bool output_probe(const char *path, Error *error);
// Removes the temporary files that killed processes of this machine left in the folder of `path`.
void output_remove_leftovers(const char *path);
// Makes every folder that `path` names before its last slash.
bool output_make_folders(const char *path, Error *error);
