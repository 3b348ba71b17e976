// From bytes, however they were saved, to one kind of text: UTF-8 with '\n' line ends, no byte-order mark,
// and plain ASCII in place of a word processor's spaces, dashes and dots.
#pragma once

#include "base/bytes.h"

bool encoding_is_gzip(const Bytes *bytes);
bool encoding_is_png(const Bytes *bytes);

// Fails, saying what they are if it can, for bytes that start neither text nor one of the above.
bool encoding_check_start(const Bytes *bytes, Error *error);

// Takes UTF-8, UTF-16, UTF-32 and Windows-1252. Lines keep their numbers.
bool encoding_to_text(Bytes *bytes, Error *error);
