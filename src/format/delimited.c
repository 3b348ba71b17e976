// Tables of states: CSV with commas or semicolons, TSV, and numpy's text with blanks.
//
// Spreadsheets come in two kinds. One writes a 0 for each dead cell: there the table is the box of filled
// fields, the empty rows and columns around it mean nothing, and a short row is a mistake. The other leaves
// dead cells empty: there every row and column counts, and a row may stop early.
#include "format/formats.h"
#include "format/matrix.h"

typedef struct Fields {
    Span rest;
    char delimiter; // ' ' stands for any blanks
    bool is_done;
} Fields;

static Fields open_fields(Span line, char delimiter) {
    return (Fields){delimiter == ' ' ? span_trim(line) : line, delimiter, span_is_empty(line)};
}

static bool take_field(Fields *fields, Span *field) {
    if (fields->is_done) return false;
    Span *rest = &fields->rest;
    if (fields->delimiter == ' ') {
        *field = span_take_word(rest);
        fields->is_done = span_is_empty(*rest);
    } else {
        *field = (Span){rest->at, rest->at};
        bool is_quoted = false;
        for (; field->end < rest->end && (is_quoted || *field->end != fields->delimiter); field->end++)
            is_quoted ^= *field->end == '"';
        fields->is_done = field->end == rest->end;
        rest->at = field->end + !fields->is_done;
        *field = span_trim(*field);
    }
    if (span_size(*field) >= 2 && (*field->at == '"' || *field->at == '\'') && field->end[-1] == *field->at)
        *field = span_trim((Span){field->at + 1, field->end - 1});
    return true;
}

// A comma may be a decimal point, so it comes last. A lone value's tabs are empty cells.
static char choose_delimiter(Span line) {
    Span row = span_trim(line);
    if (span_has(row, ';')) return ';';
    if (span_has(row, '|')) return '|';
    if (span_has(row, '\t') && !span_find(row, ",\t")) return '\t';
    if (span_has(row, ',')) return ',';
    return !span_has(row, ' ') && span_has(line, '\t') ? '\t' : ' ';
}

Likeness delimited_row_likeness(Span line, bool has_row_labels, Format *format) {
    Fields fields = open_fields(line, choose_delimiter(line));
    *format = fields.delimiter == ' ' ? FORMAT_NUMPY : fields.delimiter == '\t' ? FORMAT_TSV : FORMAT_CSV;
    int64_t states = 0;
    int64_t others = 0;
    Span field;
    if (has_row_labels) take_field(&fields, &field);
    while (take_field(&fields, &field)) {
        int state = 0;
        if (matrix_state(field, &state))
            states++;
        else if (!span_is_empty(field))
            others++;
    }
    return states > others ? LIKELY : states > 0 ? DAMAGED : UNLIKELY;
}

typedef struct Spreadsheet {
    char delimiter;
    bool writes_zeros;
    bool is_ragged;       // then a blank line is a row that stops at once
    int64_t first_column; // that holds cells
    Rect filled, whole;
    int64_t shortest_row_size;
    const char *shortest_row;
} Spreadsheet;

static Span first_filled_row(Span rest) {
    Span line = span_take_line(&rest);
    while (!span_is_empty(rest) && (matrix_is_comment(line) || span_has_only(line, " \t,;")))
        line = span_take_line(&rest);
    return line;
}

static void survey(Spreadsheet *sheet, Span rest) {
    for (int64_t width = 0; !span_is_empty(rest);) {
        Span line = span_take_line(&rest);
        if (matrix_is_comment(line) || span_has_only(line, " ")) continue;
        Fields fields = open_fields(line, sheet->delimiter);
        int64_t count = 0;
        for (Span field; take_field(&fields, &field); count++) {
            int state = 0;
            sheet->writes_zeros = sheet->delimiter == ' ' || (matrix_state(field, &state) && state == 0);
            if (sheet->writes_zeros) return;
        }
        sheet->is_ragged |= width && count != width;
        width = count;
    }
}

// pandas writes ",0,1,2" above the columns, and numbers the rows too.
static bool is_numbered_header(Span line, char delimiter) {
    Fields fields = open_fields(line, delimiter);
    Span field;
    if (!take_field(&fields, &field) || !span_is_empty(field)) return false;
    int count = 0;
    for (int state = 0; count < MAX_STATES && take_field(&fields, &field); count++)
        if (!matrix_state(field, &state) || state != count) return false;
    return count > 0;
}

static bool starts_with_zero(Span line, char delimiter) {
    Fields fields = open_fields(line, delimiter);
    Span field;
    return take_field(&fields, &field) && span_equals(field, "0");
}

static bool read_row(Reader *reader, Spreadsheet *sheet, Span line, Error *error) {
    Fields fields = open_fields(line, sheet->delimiter);
    int64_t y = sheet->whole.height++;
    int64_t x = -sheet->first_column;
    int64_t first = -1;
    int64_t last = -1;
    for (Span field; take_field(&fields, &field); x++) {
        if (x < 0 || span_is_empty(field)) continue;
        int state = 0;
        if (!matrix_state(field, &state)) return matrix_refuse_state(reader, field, error);
        if (!reader_add_cell(reader, field.at, x, y, state, error)) return false;
        if (first < 0) first = x;
        last = x;
    }
    sheet->whole.width = max64(sheet->whole.width, x);
    if (first < 0) return true;
    sheet->filled = rect_union(sheet->filled, (Rect){first, y, last - first + 1, 1});
    if (!sheet->shortest_row || x < sheet->shortest_row_size) {
        sheet->shortest_row = line.at;
        sheet->shortest_row_size = x;
    }
    return true;
}

static bool finish(Reader *reader, const Spreadsheet *sheet, Error *error) {
    if (!sheet->writes_zeros) return reader_finish_cells(reader, sheet->whole, error);
    Rect box = sheet->filled;
    if (sheet->shortest_row_size < box.x + box.width)
        return matrix_refuse_row(reader, sheet->shortest_row, sheet->shortest_row_size, box.x + box.width,
                                 error);
    if (!reader_finish_cells(reader, box, error)) return false;
    Pattern *moved = pattern_translate(reader->document->pattern, -box.x, -box.y, error);
    if (moved) reader_set_cells(reader, moved, (Rect){0, 0, box.width, box.height});
    return moved != NULL;
}

bool delimited_read(Reader *reader, Error *error) {
    Span first = first_filled_row(reader->text);
    Spreadsheet sheet = {.delimiter = choose_delimiter(first), .first_column = reader->has_row_labels};
    survey(&sheet, reader->text);
    bool skips_first =
        is_numbered_header(first, sheet.delimiter) &&
        starts_with_zero(first_filled_row((Span){first.end, reader->text.end}), sheet.delimiter);
    sheet.first_column |= skips_first;

    Span rest = reader->text;
    int64_t blank_lines = 0;
    for (Span line; matrix_take_row(reader, &rest, &line, error);) {
        if (!line.at) return finish(reader, &sheet, error);
        if (skips_first && line.at == first.at) continue;
        if (span_is_empty(span_trim(line)) && !(sheet.delimiter == '\t' && span_has(line, '\t'))) {
            blank_lines += sheet.whole.height > 0 && !sheet.writes_zeros && sheet.is_ragged;
            continue;
        }
        sheet.whole.height += blank_lines;
        blank_lines = 0;
        if (!read_row(reader, &sheet, line, error)) break;
    }
    return false;
}

static bool write_delimited(Writer *writer, const char *delimiter, Error *error) {
    // In a single column, a bare 12 would be read as two digits.
    const Document *document = writer->document;
    bool is_quoted = document->frame.width == 1 && pattern_highest_state(document->pattern) > 9;
    return writer_put_rows(
        writer, (RowStyle){NULL, is_quoted ? "\"" : "", delimiter, is_quoted ? "\"\n" : "\n", ""}, error);
}

bool csv_write(Writer *writer, Error *error) {
    return write_delimited(writer, ",", error);
}

bool tsv_write(Writer *writer, Error *error) {
    return write_delimited(writer, "\t", error);
}

bool numpy_write(Writer *writer, Error *error) {
    return write_delimited(writer, " ", error);
}
