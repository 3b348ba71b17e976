// A table of results that grows a row at a time: CSV or JSON Lines, by the file's extension.
// In CSV, text stays text for a spreadsheet, and a field that first appears late adds a column.
// The file appears at the first table_sync or the commit, and always ends in a whole row.
#pragma once

#include <stddef.h>

#include "pattern/geometry.h"

enum { TABLE_MAX_COLUMNS = 1000 };

typedef struct Table Table;

// Fails unless the path ends in .csv or .jsonl.
bool table_check_path(const char *path, Error *error);
// "-" is CSV on standard output, to be committed only once.
Table *table_create(const char *path, Error *error);
// Goes on with an existing file after its first `rows` rows, and drops the rest. Fails if it has fewer.
Table *table_resume(const char *path, int64_t rows, Error *error);

// Fields of the row being made, each name once. A failure here is reported by table_end_row.
void table_integer(Table *table, const char *name, int64_t value);
void table_population(Table *table, const char *name, Population value);
void table_number(Table *table, const char *name, double value);
void table_literal(Table *table, const char *name, const char *text, size_t size); // as JSON spells it
void table_boolean(Table *table, const char *name, bool value);
void table_text(Table *table, const char *name, const char *text, size_t size);
void table_absent(Table *table, const char *name); // an empty cell, or null
// In CSV the four columns x, y, width and height; in JSON an object. An empty one is absent.
void table_rect(Table *table, const char *name, Rect rect);
bool table_end_row(Table *table, Error *error);

int64_t table_rows(const Table *table);
// Puts every row so far on disk under the file's own name.
bool table_sync(Table *table, Error *error);
bool table_commit(Table *table, Error *error);
// Rows since the last sync or commit may be lost.
void table_destroy(Table *table); // NULL is allowed
