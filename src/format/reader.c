#include "format/reader.h"

#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "format/grid_note.h"

TextPlace reader_place(const Reader *reader, const char *at) {
    TextPlace place = {1, 1};
    const char *line = reader->file_start;
    for (const char *end; (end = memchr(line, '\n', (size_t)(at - line))); line = end + 1) place.line++;
    for (; line < at; line++) place.column += !utf8_is_continuation(*line);
    return place;
}

bool reader_blame(const Reader *reader, const char *at, Error *error) {
    return document_blame(reader->document, reader_place(reader, at), error);
}

bool reader_expected(const Reader *reader, const char *at, const char *expectation, Error *error) {
    if (at >= reader->text.end)
        return READER_FAIL(reader, at, error, "expected %s, but the text ends", expectation);
    if (*at == '\n') return READER_FAIL(reader, at, error, "expected %s, but the line ends", expectation);
    if (is_control(*at))
        return READER_FAIL(reader, at, error, "expected %s, not the byte 0x%02x", expectation, (unsigned)*at);
    int size = 1;
    while (utf8_is_continuation(at[size])) size++;
    return READER_FAIL(reader, at, error, "expected %s, not '%.*s'", expectation, size, at);
}

bool reader_take_count(const Reader *reader, Span *span, int64_t *value, Error *error) {
    span_skip_blanks(span);
    const char *start = span->at;
    if (!is_digit(span_first(*span))) return reader_expected(reader, start, "a number", error);
    for (*value = 0; is_digit(span_first(*span)); span->at++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, *span->at - '0', value))
            return READER_FAIL(reader, start, error, "the number is too large: the limit is 2^63 - 1");
    return true;
}

bool reader_take_integer(const Reader *reader, Span *span, int64_t *value, Error *error) {
    span_skip_blanks(span);
    bool is_negative = !span_take(span, "+") && span_take(span, "-");
    if (!reader_take_count(reader, span, value, error)) return false;
    if (is_negative) *value = -*value;
    return true;
}

bool reader_add_cells(Reader *reader, const char *at, int64_t x, int64_t y, int64_t length, int state,
                      Error *error) {
    if (state == 0) return true;
    if (state > reader->highest_state) {
        reader->highest_state = state;
        reader->highest_state_at = at;
    }
    return builder_add_run(reader->builder, x, y, length, state, error) || reader_blame(reader, at, error);
}

static bool add_pending(Reader *reader, Error *error) {
    return builder_add_words(reader->builder, reader->pending.x, reader->pending.y, &reader->pending.bits, 1,
                             error);
}

bool reader_start_word(Reader *reader, const char *at, int64_t x, int64_t y, int state, Error *error) {
    if (state > 1) return reader_add_cells(reader, at, x, y, 1, state, error);
    if (!add_pending(reader, error)) return reader_blame(reader, at, error);
    reader->pending.x = x;
    reader->pending.y = y;
    reader->pending.bits = (uint64_t)state;
    return true;
}

void reader_set_cells(Reader *reader, Pattern *pattern, Rect frame) {
    Document *document = reader->document;
    pattern_release(document->pattern);
    document->pattern = pattern;
    document->frame = pattern_population(pattern) ? rect_union(frame, pattern_bounds(pattern)) : frame;
    if (reader->highest_state > 1)
        document->highest_state_place = reader_place(reader, reader->highest_state_at);
}

bool reader_finish_cells(Reader *reader, Rect frame, Error *error) {
    if (!add_pending(reader, error)) return reader_blame(reader, reader->text.end, error);
    Pattern *pattern = builder_finish(reader->builder, error);
    reader->builder = NULL;
    if (pattern) reader_set_cells(reader, pattern, frame);
    return pattern != NULL;
}

bool reader_set_rule(Reader *reader, Span text, Error *error) {
    text = span_trim(text);
    char *rule = span_copy(text, error);
    if (!rule) return false;
    size_t size = 0;
    for (const char *at = text.at; at < text.end; at++)
        if (!is_blank(*at) && *at != '"') rule[size++] = (char)(is_control(*at) ? '?' : *at);
    bool is_set = document_set_rule(reader->document, rule, size, error);
    memory_free(rule);
    reader->document->rule_place = reader_place(reader, text.at);
    reader->document->is_against_background = true;
    return is_set || reader_blame(reader, text.at, error);
}

bool reader_add_comment(Reader *reader, Span text, Error *error) {
    span_take(&text, " ");
    text.end = span_is_empty(span_trim(text)) ? text.at : span_trim(text).end;
    if (!span_starts_with(text, GRID_NOTE_PREFIX))
        return document_add_comment(reader->document, text.at, span_size(text), error);
    reader->grid_note = text;
    return true;
}

static bool add_labelled_comment(Reader *reader, const char *label, Span text, Error *error) {
    Bytes comment = {0};
    bool is_added = bytes_append(&comment, label, strlen(label), error) &&
                    bytes_append(&comment, text.at, span_size(text), error) &&
                    document_add_comment(reader->document, comment.data, comment.size, error);
    memory_free(comment.data);
    return is_added;
}

bool reader_add_hash_comment(Reader *reader, Span line, Error *error) {
    Span text = line;
    Span tag = span_take_word(&text);
    if (span_equals(tag, "#N")) return add_labelled_comment(reader, NAME_LABEL, span_trim(text), error);
    if (span_equals(tag, "#O")) return add_labelled_comment(reader, AUTHOR_LABEL, span_trim(text), error);
    if (!span_equals(tag, "#C") && !span_equals(tag, "#D")) text.at = line.at + 1;
    return reader_add_comment(reader, text, error);
}
