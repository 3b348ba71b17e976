// Rows of digits, a digit a cell.
#include "format/formats.h"
#include "format/matrix.h"

static bool read_row(Reader *reader, Span row, Rect *frame, Error *error) {
    for (const char *at = row.at; at < row.end; at++) {
        if (!is_digit(*at)) return reader_expected(reader, at, "a digit", error);
        if (!reader_add_cell(reader, at, at - row.at, frame->height, *at - '0', error)) return false;
    }
    int64_t width = row.end - row.at;
    if (frame->height++ == 0) frame->width = width;
    return width == frame->width || matrix_refuse_row(reader, row.at, width, frame->width, error);
}

bool digits_read(Reader *reader, Error *error) {
    Rect frame = {0};
    Span rest = reader->text;
    for (Span row; matrix_take_row(reader, &rest, &row, error);) {
        if (!row.at) return reader_finish_cells(reader, frame, error);
        row = span_trim(row);
        if (!span_is_empty(row) && !read_row(reader, row, &frame, error)) break;
    }
    return false;
}

bool digits_write(Writer *writer, Error *error) {
    return writer_put_rows(writer, (RowStyle){NULL, "", "", "\n", ""}, error);
}
