// Lays named cells out as CSV. Text stays text for a spreadsheet, and a name that first appears late adds a
// column to the rows already written.
#pragma once

#include "base/bytes.h"
#include "run/logbook/row_file.h"

typedef struct CsvColumn {
    char *name;
    size_t start, size; // of its cell in the row being made
} CsvColumn;

// It starts as zeros.
typedef struct Csv {
    CsvColumn *columns;
    size_t column_count, column_capacity;
    size_t columns_in_file;
    size_t next_column; // where the next cell is likely to belong
    Bytes cells;        // of the row being made, in the order in which they came
    Bytes line;
} Csv;

bool csv_put_literal(Csv *csv, const char *name, const char *text, size_t size, Error *error);
bool csv_put_text(Csv *csv, const char *name, const char *text, size_t size, Error *error);
bool csv_end_row(Csv *csv, RowFile *file, Error *error);
void csv_destroy(Csv *csv);

// Takes its columns from a header that it wrote.
bool csv_read_header(Csv *csv, FILE *stream, Error *error);
// Whether `byte` ends a row. `is_quoted` starts as false.
bool csv_ends_row(int byte, bool *is_quoted);
