#include "run/logbook/logbook.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/utf8.h"
#include "run/logbook/csv.h"

struct Logbook {
    RowFile *file;
    int64_t rows;
    bool is_csv;
    Csv csv;
    Bytes json; // the row being made
    bool has_failed;
    Error failure;
};

static void append_json(Logbook *book, const char *text, size_t size) {
    book->has_failed |= !bytes_append(&book->json, text, size, &book->failure);
}

static void append_json_text(Logbook *book, const char *text, size_t size) {
    book->has_failed |= !bytes_reserve(&book->json, json_quoted_size(size), &book->failure);
    if (!book->has_failed) book->json.size += json_quote(text, size, book->json.data + book->json.size);
}

static void start_json_field(Logbook *book, const char *name) {
    append_json(book, book->json.size ? "," : "{", 1);
    append_json_text(book, name, strlen(name));
    append_json(book, ":", 1);
}

void logbook_literal(Logbook *book, const char *name, const char *text, size_t size) {
    if (book->is_csv) {
        book->has_failed |= !csv_put_literal(&book->csv, name, text, size, &book->failure);
        return;
    }
    start_json_field(book, name);
    append_json(book, text, size);
}

void logbook_text(Logbook *book, const char *name, const char *text, size_t size) {
    if (book->is_csv) {
        book->has_failed |= !csv_put_text(&book->csv, name, text, size, &book->failure);
        return;
    }
    start_json_field(book, name);
    append_json_text(book, text, size);
}

// Several times quicker than snprintf, which would cost as much as a generation of a small board.
void logbook_integer(Logbook *book, const char *name, int64_t value) {
    char text[sizeof "-9223372036854775808"], *end = text + sizeof text, *start = end;
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do *--start = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (value < 0) *--start = '-';
    logbook_literal(book, name, start, (size_t)(end - start));
}

void logbook_population(Logbook *book, const char *name, Population value) {
    char text[UINT128_TEXT_SIZE];
    if (value <= INT64_MAX)
        logbook_integer(book, name, (int64_t)value);
    else
        logbook_literal(book, name, text, strlen(uint128_to_text(value, text)));
}

void logbook_number(Logbook *book, const char *name, double value) {
    if (!isfinite(value)) {
        logbook_absent(book, name);
        return;
    }
    char text[32];
    int size = snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value) size = snprintf(text, sizeof text, "%.17g", value);
    char *comma = strchr(text, ','); // after os.setlocale
    if (comma) *comma = '.';
    logbook_literal(book, name, text, (size_t)size);
}

void logbook_boolean(Logbook *book, const char *name, bool value) {
    logbook_literal(book, name, value ? "true" : "false", value ? 4 : 5);
}

void logbook_absent(Logbook *book, const char *name) {
    logbook_literal(book, name, "null", book->is_csv ? 0 : 4);
}

void logbook_rect(Logbook *book, const char *name, Rect rect) {
    static const char *const keys[] = {"x", "y", "width", "height"};
    const int64_t values[] = {rect.x, rect.y, rect.width, rect.height};
    if (rect_is_empty(rect)) {
        for (size_t i = 0; i < (book->is_csv ? COUNT_OF(keys) : 1); i++)
            logbook_absent(book, book->is_csv ? keys[i] : name);
        return;
    }
    if (!book->is_csv) start_json_field(book, name);
    size_t start = book->json.size;
    for (size_t i = 0; i < COUNT_OF(keys); i++) logbook_integer(book, keys[i], values[i]);
    if (book->is_csv || book->has_failed) return;
    book->json.data[start] = '{'; // in place of the first field's comma
    append_json(book, "}", 1);
}

bool logbook_end_row(Logbook *book, Error *error) {
    if (!book->is_csv) append_json(book, "}\n", 2);
    if (book->has_failed) {
        *error = book->failure;
        return false;
    }
    if (book->is_csv ? !csv_end_row(&book->csv, book->file, error)
                     : !row_file_append(book->file, book->json.data, book->json.size, error))
        return false;
    book->json.size = 0;
    book->rows++;
    return true;
}

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool skip_rows(Logbook *book, FILE *stream, int64_t rows, Error *error) {
    if (book->is_csv && !csv_read_header(&book->csv, stream, error)) return false;
    bool is_quoted = false;
    for (int byte; book->rows < rows && (byte = getc_unlocked(stream)) != EOF;)
        book->rows += book->is_csv ? csv_ends_row(byte, &is_quoted) : byte == '\n';
    return book->rows == rows ||
           fail(error, "it has only %" PRId64 " of its %" PRId64 " rows", book->rows, rows);
}

static RowFile *reopen(Logbook *book, const char *path, int64_t rows, Error *error) {
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        fail_with_errno(error, "cannot resume %s", path);
        return NULL;
    }
    bool is_read = skip_rows(book, stream, rows, error) || fail_at(error, "cannot resume %s: ", path);
    RowFile *file = is_read ? row_file_reopen(path, ftello(stream), error) : NULL;
    (void)fclose(stream);
    return file;
}

Logbook *logbook_open(const char *path, int64_t kept_rows, Error *error) {
    bool is_csv = strcmp(path, "-") == 0 || has_extension(path, ".csv");
    if (!is_csv && !has_extension(path, ".jsonl")) {
        fail(error, "cannot write %s: the name of a table must end in .csv or .jsonl", path);
        return NULL;
    }
    Logbook *book = memory_new(1, sizeof *book, error);
    if (!book) return NULL;
    book->is_csv = is_csv;
    book->file = kept_rows ? reopen(book, path, kept_rows, error) : row_file_create(path, error);
    if (book->file) return book;
    logbook_destroy(book);
    return NULL;
}

int64_t logbook_rows(const Logbook *book) {
    return book->rows;
}

bool logbook_sync(Logbook *book, Error *error) {
    return row_file_publish(book->file, OUTPUT_SYNCED, error);
}

bool logbook_commit(Logbook *book, Error *error) {
    return row_file_publish(book->file, OUTPUT_CACHED, error);
}

void logbook_destroy(Logbook *book) {
    if (!book) return;
    row_file_destroy(book->file);
    csv_destroy(&book->csv);
    memory_free(book->json.data);
    memory_free(book);
}
