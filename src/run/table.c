#include "run/table.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "run/row_file.h"

typedef struct Bytes {
    char *data;
    size_t size, capacity;
} Bytes;

typedef struct Column {
    char *name;
    size_t start, size; // of its cell in the row being made
} Column;

struct Table {
    RowFile *file;
    bool is_csv;
    int64_t rows;
    Bytes cells; // of the row being made; in JSON, the row itself
    Bytes line;
    Column *columns; // in CSV only
    size_t column_count, column_capacity;
    size_t columns_in_file;
    size_t next_column; // where the next field is likely to be
    bool has_failed;
    Error failure;
};

// Room for `size` more bytes, or NULL once anything has failed.
static char *reserve(Table *table, Bytes *bytes, size_t size) {
    if (bytes->size + size >= bytes->capacity &&
        !RESERVE(bytes->data, bytes->capacity, bytes->size + size + 1, &table->failure))
        table->has_failed = true;
    return table->has_failed ? NULL : bytes->data + bytes->size;
}

static void append(Table *table, Bytes *bytes, const char *text, size_t size) {
    char *end = reserve(table, bytes, size);
    if (!end) return;
    if (size) memcpy(end, text, size);
    bytes->size += size;
}

static void append_json_text(Table *table, const char *text, size_t size) {
    char *end = reserve(table, &table->cells, json_quoted_size(size));
    if (end) table->cells.size += json_quote(text, size, end);
}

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

static void append_csv_text(Table *table, Bytes *bytes, const char *text, size_t size) {
    bool needs_quotes = false;
    for (size_t i = 0; i < size; i++) needs_quotes |= strchr(",;\t\"\r\n", text[i]) != NULL;
    if (needs_quotes) append(table, bytes, "\"", 1);
    if (needs_guard(text, size)) append(table, bytes, "'", 1);
    for (size_t i = 0; i < size; i++)
        append(table, bytes, text[i] == '"' ? "\"\"" : text + i, 1 + (text[i] == '"'));
    if (needs_quotes) append(table, bytes, "\"", 1);
}

// Takes over `name`, which is NULL after a failure.
static bool add_column(Table *table, char *name) {
    Error *error = &table->failure;
    if (name &&
        (table->column_count < TABLE_MAX_COLUMNS || fail(error, "more than %d columns", TABLE_MAX_COLUMNS)) &&
        RESERVE(table->columns, table->column_capacity, table->column_count + 1, error)) {
        table->columns[table->column_count++] = (Column){.name = name};
        return true;
    }
    memory_free(name);
    table->has_failed = true;
    return false;
}

static Column *find_column(Table *table, const char *name) {
    for (size_t i = 0, at = table->next_column; i < table->column_count; i++, at++) {
        if (at >= table->column_count) at = 0;
        table->next_column = at + 1;
        if (strcmp(table->columns[at].name, name) == 0) return &table->columns[at];
    }
    if (!add_column(table, memory_copy_string(name, &table->failure))) return NULL;
    return &table->columns[table->column_count - 1];
}

static void start_json_field(Table *table, const char *name) {
    append(table, &table->cells, table->cells.size ? "," : "{", 1);
    append_json_text(table, name, strlen(name));
    append(table, &table->cells, ":", 1);
}

// Gives the cell that runs from `start` to the end of the cells to its column.
static void end_csv_field(Table *table, const char *name, size_t start) {
    Column *column = find_column(table, name);
    if (column) *column = (Column){column->name, start, table->cells.size - start};
}

void table_literal(Table *table, const char *name, const char *text, size_t size) {
    if (!table->is_csv) start_json_field(table, name);
    append(table, &table->cells, text, size);
    if (table->is_csv) end_csv_field(table, name, table->cells.size - size);
}

// Several times quicker than snprintf, which would cost as much as a generation of a small board.
void table_integer(Table *table, const char *name, int64_t value) {
    char text[sizeof "-9223372036854775808"], *end = text + sizeof text, *start = end;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do *--start = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0) *--start = '-';
    table_literal(table, name, start, (size_t)(end - start));
}

void table_population(Table *table, const char *name, Population value) {
    char text[UINT128_TEXT_SIZE];
    if (value <= INT64_MAX)
        table_integer(table, name, (int64_t)value);
    else
        table_literal(table, name, text, strlen(uint128_to_text(value, text)));
}

void table_number(Table *table, const char *name, double value) {
    if (!isfinite(value)) {
        table_absent(table, name);
        return;
    }
    char text[32];
    int size = snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value) size = snprintf(text, sizeof text, "%.17g", value);
    char *comma = strchr(text, ','); // after os.setlocale
    if (comma) *comma = '.';
    table_literal(table, name, text, (size_t)size);
}

void table_boolean(Table *table, const char *name, bool value) {
    table_literal(table, name, value ? "true" : "false", value ? 4 : 5);
}

void table_text(Table *table, const char *name, const char *text, size_t size) {
    if (table->is_csv) {
        size_t start = table->cells.size;
        append_csv_text(table, &table->cells, text, size);
        end_csv_field(table, name, start);
    } else {
        start_json_field(table, name);
        append_json_text(table, text, size);
    }
}

void table_absent(Table *table, const char *name) {
    table_literal(table, name, "null", table->is_csv ? 0 : 4);
}

void table_rect(Table *table, const char *name, Rect rect) {
    static const char *const keys[] = {"x", "y", "width", "height"};
    const int64_t values[] = {rect.x, rect.y, rect.width, rect.height};
    if (rect_is_empty(rect)) {
        for (size_t i = 0; i < (table->is_csv ? COUNT_OF(keys) : 1); i++)
            table_absent(table, table->is_csv ? keys[i] : name);
        return;
    }
    if (!table->is_csv) start_json_field(table, name);
    size_t start = table->cells.size;
    for (size_t i = 0; i < COUNT_OF(keys); i++) table_integer(table, keys[i], values[i]);
    if (table->is_csv || table->has_failed) return;
    table->cells.data[start] = '{'; // in place of the first field's comma
    append(table, &table->cells, "}", 1);
}

// Whether `byte` ends a row, keeping track of CSV's quotes.
static bool ends_row(const Table *table, int byte, bool *is_quoted) {
    if (byte == '"' && table->is_csv) *is_quoted = !*is_quoted;
    return byte == '\n' && !*is_quoted;
}

// Puts the header that is in `line` first, and gives each old row empty cells for the new columns.
static void widen(void *context, FILE *from, FILE *to) {
    const Table *table = context;
    (void)fwrite(table->line.data, 1, table->line.size, to);
    bool is_quoted = false, is_past_header = false;
    for (int byte; (byte = getc_unlocked(from)) != EOF;) {
        bool is_end = ends_row(table, byte, &is_quoted);
        if (is_end && is_past_header)
            for (size_t i = table->columns_in_file; i < table->column_count; i++) putc_unlocked(',', to);
        if (is_past_header) putc_unlocked(byte, to);
        is_past_header |= is_end;
    }
}

static bool check_failure(const Table *table, Error *error) {
    if (table->has_failed) *error = table->failure;
    return !table->has_failed;
}

static bool write_header(Table *table, Error *error) {
    Bytes *line = &table->line;
    line->size = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        append_csv_text(table, line, table->columns[i].name, strlen(table->columns[i].name));
        append(table, line, i + 1 < table->column_count ? "," : "\n", 1);
    }
    bool ok = check_failure(table, error) &&
              (table->columns_in_file ? row_file_rewrite(table->file, widen, table, error)
                                      : row_file_append(table->file, line->data, line->size, error));
    table->columns_in_file = table->column_count;
    return ok;
}

static void join_cells(Table *table) {
    table->line.size = 0;
    char *end = reserve(table, &table->line, table->cells.size + table->column_count);
    for (size_t i = 0; end && i < table->column_count; i++) {
        Column *column = &table->columns[i];
        memcpy(end + table->line.size, table->cells.data + column->start, column->size);
        table->line.size += column->size;
        end[table->line.size++] = i + 1 < table->column_count ? ',' : '\n';
        column->size = 0;
    }
}

bool table_end_row(Table *table, Error *error) {
    if (table->column_count > table->columns_in_file && !write_header(table, error)) return false;
    if (table->is_csv)
        join_cells(table);
    else
        append(table, &table->cells, "}\n", 2);
    const Bytes *row = table->is_csv ? &table->line : &table->cells;
    if (!check_failure(table, error) || !row_file_append(table->file, row->data, row->size, error))
        return false;
    table->cells.size = 0;
    table->rows++;
    return true;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool table_check_path(const char *path, Error *error) {
    return has_extension(path, ".csv") || has_extension(path, ".jsonl") ||
           fail(error, "cannot write %s: the name of a table must end in .csv or .jsonl", path);
}

static Table *allocate(const char *path, Error *error) {
    bool is_stream = strcmp(path, "-") == 0;
    Table *table = is_stream || table_check_path(path, error) ? memory_new(1, sizeof *table, error) : NULL;
    if (table) table->is_csv = is_stream || has_extension(path, ".csv");
    return table;
}

Table *table_create(const char *path, Error *error) {
    Table *table = allocate(path, error);
    if (table) table->file = row_file_create(path, error);
    if (table && table->file) return table;
    table_destroy(table);
    return NULL;
}

// Undoes append_csv_text for each name.
static bool read_header(Table *table, FILE *stream, Error *error) {
    Bytes *name = &table->line;
    bool is_quoted = false, is_end = false;
    for (int byte, before = 0; !is_end && !table->has_failed && (byte = getc(stream)) != EOF; before = byte) {
        is_end = ends_row(table, byte, &is_quoted);
        if (is_end || (byte == ',' && !is_quoted)) {
            append(table, name, "", 1);
            if (table->has_failed) break;
            bool is_guarded = name->data[0] == '\'' && needs_guard(name->data + 1, name->size - 2);
            add_column(table, memory_copy_string(name->data + is_guarded, &table->failure));
            name->size = 0;
        } else if (byte != '"' || (before == '"' && is_quoted)) {
            append(table, name, &(char){(char)byte}, 1);
        }
    }
    table->columns_in_file = table->column_count;
    return check_failure(table, error);
}

static bool skip_rows(Table *table, FILE *stream, int64_t rows) {
    bool is_quoted = false;
    for (int byte; table->rows < rows && (byte = getc_unlocked(stream)) != EOF;)
        table->rows += ends_row(table, byte, &is_quoted);
    return table->rows == rows;
}

Table *table_resume(const char *path, int64_t rows, Error *error) {
    if (rows == 0) return table_create(path, error);
    Table *table = allocate(path, error);
    if (!table) return NULL;
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        fail_with_errno(error, "cannot resume %s", path);
    } else {
        if ((!table->is_csv || read_header(table, stream, error)) &&
            (skip_rows(table, stream, rows) ||
             fail(error, "cannot resume %s: it has only %" PRId64 " of its %" PRId64 " rows", path,
                  table->rows, rows)))
            table->file = row_file_reopen(path, ftello(stream), error);
        (void)fclose(stream);
    }
    if (table->file) return table;
    table_destroy(table);
    return NULL;
}

int64_t table_rows(const Table *table) {
    return table->rows;
}

bool table_sync(Table *table, Error *error) {
    return row_file_publish(table->file, true, error);
}

bool table_commit(Table *table, Error *error) {
    return row_file_publish(table->file, false, error);
}

void table_destroy(Table *table) {
    if (!table) return;
    row_file_destroy(table->file);
    for (size_t i = 0; i < table->column_count; i++) memory_free(table->columns[i].name);
    memory_free(table->columns);
    memory_free(table->cells.data);
    memory_free(table->line.data);
    memory_free(table);
}
