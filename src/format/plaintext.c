// Pictures of cells: LifeWiki's .cells files, and what people type.
#include "format/formats.h"

enum { NO_CELL = -1 };

static int take_shape(Span *row) {
    static const struct {
        const char *symbol;
        int state;
    } SHAPES[] = {{"\u2588", 1}, {"\u25a0", 1}, {"\u25cf", 1}, {"\u2b1b", 1},
                  {"\u00b7", 0}, {"\u25a1", 0}, {"\u25cb", 0}, {"\u2b1c", 0}};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
        if (span_take(row, SHAPES[i].symbol)) return SHAPES[i].state;
    return NO_CELL;
}

// Eats one cell, unless there is none.
static inline int take_cell(Span *row) {
    enum { DEAD = 1, ALIVE };
    static const uint8_t SIGNS[UINT8_MAX + 1] = {
        ['O'] = ALIVE, ['o'] = ALIVE, ['*'] = ALIVE, ['X'] = ALIVE, ['x'] = ALIVE, ['#'] = ALIVE,
        ['@'] = ALIVE, ['.'] = DEAD,  ['_'] = DEAD,  ['-'] = DEAD,  [' '] = DEAD,
    };
    int sign = SIGNS[(unsigned char)*row->at];
    if (!sign) return take_shape(row);
    row->at++;
    return sign == ALIVE;
}

bool plaintext_is_row(Span line, bool allows_counts) {
    if (allows_counts && span_has_only(line, "0123456789.O") && span_has_any(line, ".O") &&
        !is_digit(line.end[-1]))
        return true;
    while (!span_is_empty(line))
        if (take_cell(&line) == NO_CELL) return false;
    return true;
}

static bool is_comment(Span line) {
    return span_first(line) == '!' || (span_first(line) == '#' && !plaintext_is_row(line, false));
}

// What blanks and digits mean depends on the whole picture.
typedef struct Layout {
    bool has_dead_sign; // then leading blanks are indentation, not cells
    bool is_spaced;     // a blank stands between each two cells
    bool allows_counts; // as in "23.3O", which Golly reads in a file with '!' comments
    bool has_hash_cells;
    const char *cross; // in a picture of noughts and crosses, where either might be the dead one
    size_t margin;     // that all rows share
} Layout;

static bool alternates_with_blanks(Span row) {
    while (!span_is_empty(row))
        if (is_blank(*row.at) || take_cell(&row) == NO_CELL || !(span_is_empty(row) || span_take(&row, " ")))
            return false;
    return true;
}

static Layout survey(Span text) {
    Layout layout = {.is_spaced = true, .has_hash_cells = true, .margin = SIZE_MAX};
    bool has_plaintext_comment = false;
    bool has_capital_o = false;
    bool has_nought = false;
    while (!span_is_empty(text)) {
        Span line = span_take_line(&text);
        Span row = span_trim(line);
        has_plaintext_comment |= span_first(row) == '!';
        if (span_is_empty(row) || is_comment(row)) continue;
        has_capital_o = has_capital_o || span_has(row, 'O');
        has_nought = has_nought || span_has_any(row, "Oo");
        if (!layout.cross && span_has_any(row, "Xx")) layout.cross = span_find(row, "x");
        layout.has_hash_cells = layout.has_hash_cells && !span_has_any(row, "Oo*");
        layout.has_dead_sign = layout.has_dead_sign || span_has_any(row, "._-");
        layout.is_spaced = layout.is_spaced && alternates_with_blanks(row);
        if ((size_t)(row.at - line.at) < layout.margin) layout.margin = (size_t)(row.at - line.at);
    }
    if (!has_nought || layout.has_dead_sign) layout.cross = NULL;
    layout.is_spaced &= layout.has_dead_sign;
    layout.allows_counts = has_plaintext_comment && has_capital_o;
    return layout;
}

static bool read_row(Reader *reader, const Layout *layout, Span row, int64_t y, int64_t *width,
                     Error *error) {
    int64_t x = 0;
    while (!span_is_empty(row)) {
        int64_t count = 1;
        const char *start = row.at;
        if (layout->allows_counts && is_digit(*start) && *start != '0' &&
            !reader_take_count(reader, &row, &count, error))
            return false;
        int state = span_is_empty(row) ? NO_CELL : take_cell(&row);
        if (state == NO_CELL) return reader_expected(reader, row.at, "a cell, such as '.' or 'O'", error);
        if (count > 1 && !coordinates_check((Int128)x + count, y, error))
            return reader_blame(reader, start, error);
        if (count > 1 ? !reader_add_cells(reader, start, x, y, count, state, error)
                      : !reader_add_cell(reader, start, x, y, state, error))
            return false;
        x += count;
        if (layout->is_spaced) span_skip_blanks(&row);
    }
    *width = max64(*width, x);
    return interrupt_check(error);
}

bool plaintext_read(Reader *reader, Error *error) {
    Layout layout = survey(reader->text);
    if (layout.cross)
        return READER_FAIL(reader, layout.cross, error,
                           "either 'O' or 'X' could be the dead cells: write those as '.'");
    Rect frame = {0};
    int64_t y = 0;
    // A blank line is an empty row, but only once the rows or their '!' comments have begun.
    bool has_begun = false;
    for (Span rest = reader->text; !span_is_empty(rest);) {
        Span line = span_take_line(&rest);
        Span row = span_trim(line);
        if (span_take(&row, "!")) {
            if (!reader_add_comment(reader, row, error)) return false;
            if (frame.height == 0) y = 0;
            has_begun = true;
        } else if (is_comment(row) || (span_first(row) == '#' && !layout.has_hash_cells && !frame.height)) {
            if (!reader_add_hash_comment(reader, row, error)) return false;
        } else if (span_is_empty(row)) {
            y += has_begun;
        } else {
            if (!layout.has_dead_sign) row.at = line.at + layout.margin;
            if (!read_row(reader, &layout, row, y, &frame.width, error)) return false;
            frame.height = ++y;
            has_begun = true;
        }
    }
    return reader_finish_cells(reader, frame, error);
}

bool plaintext_write(Writer *writer, Error *error) {
    writer_put_comments(writer, "!", false);
    return writer_put_rows(writer, (RowStyle){".O", "", "", "\n", ""}, error);
}
