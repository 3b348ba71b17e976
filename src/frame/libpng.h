// Sets libpng up to take its memory from the budget and to report through an Error.
#pragma once

#include <png.h>

#include "base/error.h"

// Must outlive the png_struct. After a longjmp the error is set.
typedef struct PngReport {
    Error *error;
    bool is_set; // by a cause that libpng's own message would only blur
} PngReport;

// Each gives NULL, with the error set, on failure.
png_structp libpng_create_reader(PngReport *report);
png_structp libpng_create_writer(PngReport *report);
