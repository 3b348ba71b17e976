// Rows as a JSON array of arrays. What Python, numpy and Lua print for the same rows is read too.
#include "format/formats.h"
#include "format/matrix.h"

static bool is_opening(char c) {
    return c == '[' || c == '{';
}

static bool is_closing(char c) {
    return c == ']' || c == '}';
}

static void skip_blanks_and_comments(Span *text) {
    for (span_skip_blanks(text); span_first(*text) == '#' || span_first(*text) == '!'; span_skip_blanks(text))
        span_take_line(text);
}

// numpy leaves the commas out, and people leave one at the end.
static void skip_separator(Span *text) {
    span_skip_blanks(text);
    if (span_first(*text) == ',') text->at++;
    skip_blanks_and_comments(text);
}

static bool read_cell(Reader *reader, int64_t x, int64_t y, Error *error) {
    Span *text = &reader->text;
    Span value = {text->at, text->at};
    while (value.end < text->end && !is_blank(*value.end) && *value.end != ',' && !is_closing(*value.end))
        value.end++;
    text->at = value.end;
    if (span_size(value) > 2 && *value.at == '"' && value.end[-1] == '"')
        value = (Span){value.at + 1, value.end - 1};
    int state = 0;
    if (!matrix_state(value, &state)) return matrix_refuse_state(reader, value, error);
    return reader_add_cell(reader, value.at, x, y, state, error);
}

// From its opening bracket.
static bool read_row(Reader *reader, Rect *frame, Error *error) {
    Span *text = &reader->text;
    const char *start = text->at++;
    int64_t x = 0;
    for (span_skip_blanks(text); !is_closing(span_first(*text)); skip_separator(text)) {
        if (span_is_empty(*text)) return reader_expected(reader, text->at, "']'", error);
        if (!read_cell(reader, x++, frame->height, error)) return false;
    }
    text->at++;
    if (frame->height++ == 0) frame->width = x;
    return x == frame->width ? interrupt_check(error)
                             : matrix_refuse_row(reader, start, x, frame->width, error);
}

bool json_read(Reader *reader, Error *error) {
    Span *text = &reader->text;
    skip_blanks_and_comments(text);
    bool is_call = span_take(text, "np.array(") || span_take(text, "array(");
    if (!is_opening(span_first(*text))) return reader_expected(reader, text->at, "'['", error);
    Span inside = {text->at + 1, text->end};
    skip_blanks_and_comments(&inside);
    if (*text->at == '{' && span_first(inside) == '"')
        return READER_FAIL(reader, text->at, error,
                           "not a pattern: expected an array of rows, not a JSON object");

    // Without outer brackets there is a single row, or a row a line.
    bool has_outer = is_opening(span_first(inside)) || is_closing(span_first(inside));
    if (has_outer) *text = inside;
    Rect frame = {0};
    for (; is_opening(span_first(*text)); skip_separator(text))
        if (!read_row(reader, &frame, error)) return false;
    if (has_outer && !is_closing(span_first(*text)))
        return reader_expected(reader, text->at, "a row or ']'", error);
    text->at += has_outer;
    if (is_call) span_take_until(text, ')');
    span_take(text, ";");
    skip_blanks_and_comments(text);
    if (!span_is_empty(*text)) return reader_expected(reader, text->at, "nothing after the rows", error);
    return reader_finish_cells(reader, frame, error);
}

bool json_write(Writer *writer, Error *error) {
    writer_put(writer, '[');
    if (!writer_put_rows(writer, (RowStyle){NULL, "[", ",", "]", ","}, error)) return false;
    writer_put_text(writer, "]\n");
    return true;
}
