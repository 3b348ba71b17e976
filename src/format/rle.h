// The runs of RLE, which MCell borrows.
#pragma once

#include "format/reader.h"

// States 1 to 24 are the letters A to X. A lower-case prefix adds a multiple of 24.
enum { RLE_STATE_LETTERS = 24 };

static inline bool rle_is_state_letter(char c) {
    return c >= 'A' && c < 'A' + RLE_STATE_LETTERS;
}

// Eats the reader's text up to and including the '!'. The first cell is (x, y).
bool rle_read_runs(Reader *reader, int64_t x, int64_t y, Error *error);
