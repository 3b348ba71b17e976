// What the reader of each format works with: tidy text to eat, and a document to fill.
#pragma once

#include "base/poll.h"
#include "base/span.h"
#include "format/document.h"
#include "pattern/builder.h"

typedef struct Reader {
    const char *file_start; // from which lines and columns are counted
    Span text;              // the pattern and its comments, with whatever was pasted around them blanked
    bool has_row_labels;    // a table's first column is names, not cells
    Document *document;
    PatternBuilder *builder;
    struct {
        int64_t x, y;
        uint64_t bits;
    } pending; // cells of state 1 on their way to the builder
    int highest_state;
    const char *highest_state_at;
    Span grid_note; // the comment that names a grid for which Golly has no suffix
} Reader;

// A reader eats `text` and leaves the cells in the document. It checks for a signal once a line.
typedef bool FormatReader(Reader *reader, Error *error);

// Takes time in proportion to the text before `at`.
TextPlace reader_place(const Reader *reader, const char *at);

// These return false. The first puts the place before the message of an error that is already set.
bool reader_blame(const Reader *reader, const char *at, Error *error);
#define READER_FAIL(reader, at, error, ...) (fail(error, __VA_ARGS__) || reader_blame(reader, at, error))
// Quotes the character at `at`, and says what would have been right.
bool reader_expected(const Reader *reader, const char *at, const char *expectation, Error *error);

// Eats blanks and a signed whole number.
bool reader_take_integer(const Reader *reader, Span *span, int64_t *value, Error *error);
// The same for a number that must not be negative.
bool reader_take_count(const Reader *reader, Span *span, int64_t *value, Error *error);

// Adds `length` cells of a state, which the text at `at` gave.
bool reader_add_cells(Reader *reader, const char *at, int64_t x, int64_t y, int64_t length, int state,
                      Error *error);
// The same for one cell of a picture or matrix, where each is given once. It gathers a word at a time.
bool reader_start_word(Reader *reader, const char *at, int64_t x, int64_t y, int state, Error *error);
static inline bool reader_add_cell(Reader *reader, const char *at, int64_t x, int64_t y, int state,
                                   Error *error) {
    uint64_t offset = (uint64_t)x - (uint64_t)reader->pending.x;
    if (state > 1 || offset >= 64 || y != reader->pending.y)
        return reader_start_word(reader, at, x, y, state, error);
    reader->pending.bits |= (uint64_t)state << offset;
    return true;
}

// Hands a pattern over to the document, whose frame becomes what holds both it and `frame`.
void reader_set_cells(Reader *reader, Pattern *pattern, Rect frame);
// The same with the cells added so far.
bool reader_finish_cells(Reader *reader, Rect frame, Error *error);

// Takes a rule and its grid suffix, with any blanks in them.
bool reader_set_rule(Reader *reader, Span text, Error *error);
// Takes what follows a comment's mark.
bool reader_add_comment(Reader *reader, Span text, Error *error);
// Takes a whole comment line, from its '#'.
bool reader_add_hash_comment(Reader *reader, Span line, Error *error);
