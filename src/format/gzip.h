// Gzip files, through zlib.
#pragma once

#define ZLIB_CONST
#include <zlib.h>

#include "base/bytes.h"

// Replaces the bytes with what they unpack to, which is at most UNPACKED_MAX_BYTES.
bool gzip_unpack(Bytes *bytes, Error *error);

// Starts a stream for zlib's deflate and deflateEnd.
bool gzip_start_packing(z_stream *stream, Error *error);
