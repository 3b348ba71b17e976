// What JSON, tables and rows of digits have in common.
#pragma once

#include "format/reader.h"

// Takes the ways in which spreadsheets and programs write a state: 1, 1.0, 1e0, TRUE, x.
bool matrix_spelt_state(Span text, int *state);

static inline bool matrix_state(Span text, int *state) {
    if (span_size(text) != 1 || !is_digit(*text.at)) return matrix_spelt_state(text, state);
    *state = *text.at - '0';
    return true;
}

// Both fail.
bool matrix_refuse_state(const Reader *reader, Span text, Error *error);
bool matrix_refuse_row(const Reader *reader, const char *at, int64_t cells, int64_t width, Error *error);

// A line that starts with '#' or '!', unless that is a spreadsheet's first field, such as "#DIV/0!".
bool matrix_is_comment(Span line);

// Eats comments, which it keeps, and then one line. At the end of the text the row's `at` is NULL.
bool matrix_take_row(Reader *reader, Span *rest, Span *row, Error *error);
