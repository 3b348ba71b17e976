#include "run/logbook/csv.h"

#include <string.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "run/logbook/logbook.h"

// Such as the Generations rule 12/3/4.
static bool is_like_date(const char *text, size_t size) {
    int parts[3] = {0}, part = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '/' && part < 2)
            part++;
        else if (text[i] >= '0' && text[i] <= '9' && parts[part] < 1000)
            parts[part] = 10 * parts[part] + text[i] - '0';
        else
            return false;
    }
    bool is_day_or_year = parts[0] < 100 || parts[0] >= 1900;
    return parts[0] && parts[1] && parts[2] &&
           (parts[1] <= 12 ? is_day_or_year : parts[0] <= 12 && parts[1] <= 31);
}

// A spreadsheet would run text that starts like a formula, and rewrite a date; an apostrophe stops it.
static bool needs_guard(const char *text, size_t size) {
    return size && (strchr("=+-@\t\r\n", text[0]) || is_like_date(text, size));
}

// The file may well be shown in a terminal, so control characters other than white space are replaced.
static bool append_characters(Bytes *bytes, const char *text, size_t size, Error *error) {
    size_t plain = plain_text_length(text, size);
    bool ok = bytes_append(bytes, text, plain, error);
    for (size_t at = plain, length; ok && at < size; at += length ? length : 1) {
        uint32_t code;
        length = utf8_decode(text + at, size - at, &code);
        if (!length || (is_control_character(code) && code != '\t' && code != '\r' && code != '\n'))
            ok = bytes_append(bytes, UTF8_REPLACEMENT, strlen(UTF8_REPLACEMENT), error);
        else
            ok = bytes_append(bytes, code == '"' ? "\"\"" : text + at, length + (code == '"'), error);
    }
    return ok;
}

static bool append_text(Bytes *bytes, const char *text, size_t size, Error *error) {
    bool needs_quotes = false;
    for (const char *sign = ",;\t\"\r\n"; *sign; sign++) needs_quotes |= memchr(text, *sign, size) != NULL;
    return bytes_append(bytes, "\"", needs_quotes, error) &&
           bytes_append(bytes, "'", needs_guard(text, size), error) &&
           append_characters(bytes, text, size, error) && bytes_append(bytes, "\"", needs_quotes, error);
}

static CsvColumn *add_column(Csv *csv, const char *name, Error *error) {
    if (csv->column_count == LOGBOOK_MAX_COLUMNS) {
        fail(error, "too many columns: the limit is %d", LOGBOOK_MAX_COLUMNS);
        return NULL;
    }
    if (!RESERVE(csv->columns, csv->column_capacity, csv->column_count + 1, error)) return NULL;
    CsvColumn *column = &csv->columns[csv->column_count];
    *column = (CsvColumn){.name = memory_copy_string(name, error)};
    if (!column->name) return NULL;
    csv->column_count++;
    return column;
}

static CsvColumn *find_column(Csv *csv, const char *name, Error *error) {
    for (size_t i = 0, at = csv->next_column; i < csv->column_count; i++, at++) {
        if (at >= csv->column_count) at = 0;
        csv->next_column = at + 1;
        if (strcmp(csv->columns[at].name, name) == 0) return &csv->columns[at];
    }
    return add_column(csv, name, error);
}

// Gives the cell that runs from `start` to the end of the cells to its column.
static bool place_cell(Csv *csv, const char *name, size_t start, Error *error) {
    CsvColumn *column = find_column(csv, name, error);
    if (column) *column = (CsvColumn){column->name, start, csv->cells.size - start};
    return column != NULL;
}

bool csv_put_literal(Csv *csv, const char *name, const char *text, size_t size, Error *error) {
    size_t start = csv->cells.size;
    return bytes_append(&csv->cells, text, size, error) && place_cell(csv, name, start, error);
}

bool csv_put_text(Csv *csv, const char *name, const char *text, size_t size, Error *error) {
    size_t start = csv->cells.size;
    return append_text(&csv->cells, text, size, error) && place_cell(csv, name, start, error);
}

bool csv_ends_row(int byte, bool *is_quoted) {
    if (byte == '"') *is_quoted = !*is_quoted;
    return byte == '\n' && !*is_quoted;
}

// Puts the header that is in `line` first, and gives each old row empty cells for the new columns.
static void widen(void *context, FILE *from, FILE *to) {
    const Csv *csv = context;
    (void)fwrite(csv->line.data, 1, csv->line.size, to);
    bool is_quoted = false, is_past_header = false;
    for (int byte; (byte = getc_unlocked(from)) != EOF;) {
        bool is_end = csv_ends_row(byte, &is_quoted);
        if (is_end && is_past_header)
            for (size_t i = csv->columns_in_file; i < csv->column_count; i++) putc_unlocked(',', to);
        if (is_past_header) putc_unlocked(byte, to);
        is_past_header |= is_end;
    }
}

static bool write_header(Csv *csv, RowFile *file, Error *error) {
    Bytes *line = &csv->line;
    line->size = 0;
    for (size_t i = 0; i < csv->column_count; i++)
        if (!append_text(line, csv->columns[i].name, strlen(csv->columns[i].name), error) ||
            !bytes_append(line, i + 1 < csv->column_count ? "," : "\n", 1, error))
            return false;
    bool ok = csv->columns_in_file
                  ? row_file_rewrite(file, widen, csv, error) ||
                        fail_at(error, "the column %s came late: ", csv->columns[csv->columns_in_file].name)
                  : row_file_append(file, line->data, line->size, error);
    csv->columns_in_file = csv->column_count;
    return ok;
}

bool csv_end_row(Csv *csv, RowFile *file, Error *error) {
    if (csv->column_count > csv->columns_in_file && !write_header(csv, file, error)) return false;
    Bytes *line = &csv->line;
    line->size = 0;
    if (!bytes_reserve(line, csv->cells.size + csv->column_count, error)) return false;
    for (size_t i = 0; i < csv->column_count; i++) {
        CsvColumn *column = &csv->columns[i];
        memcpy(line->data + line->size, csv->cells.data + column->start, column->size);
        line->size += column->size;
        line->data[line->size++] = i + 1 < csv->column_count ? ',' : '\n';
        *column = (CsvColumn){.name = column->name};
    }
    csv->cells.size = 0;
    return row_file_append(file, line->data, line->size, error);
}

// Undoes append_text for each name.
bool csv_read_header(Csv *csv, FILE *stream, Error *error) {
    Bytes *name = &csv->line;
    bool is_quoted = false, is_end = false;
    for (int byte, before = 0; !is_end && (byte = getc(stream)) != EOF; before = byte) {
        is_end = csv_ends_row(byte, &is_quoted);
        bool ends_name = is_end || (byte == ',' && !is_quoted);
        bool is_kept = !ends_name && (byte != '"' || (before == '"' && is_quoted));
        if (!bytes_append(name, &(char){(char)byte}, is_kept, error)) return false;
        if (!ends_name) continue;
        bool is_guarded = name->data[0] == '\'' && needs_guard(name->data + 1, name->size - 1);
        if (!add_column(csv, name->data + is_guarded, error)) return false;
        name->size = 0;
    }
    csv->columns_in_file = csv->column_count;
    return true;
}

void csv_destroy(Csv *csv) {
    for (size_t i = 0; i < csv->column_count; i++) memory_free(csv->columns[i].name);
    memory_free(csv->columns);
    memory_free(csv->cells.data);
    memory_free(csv->line.data);
}
