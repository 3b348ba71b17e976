// A file of results that grows a row at a time: CSV or JSON Lines, by its extension.
// It appears at the first sync or commit, and always ends in a whole row.
#pragma once

#include <stddef.h>

#include "pattern/geometry.h"

enum { LOGBOOK_MAX_COLUMNS = 1000 };

typedef struct Logbook Logbook;

// Goes on with an existing file after its first `kept_rows` rows, or with 0 starts a new one.
// "-" is CSV on standard output.
Logbook *logbook_open(const char *path, int64_t kept_rows, Error *error);

// Fields of the row being made, each name once. A failure here is reported by logbook_end_row.
void logbook_integer(Logbook *book, const char *name, int64_t value);
void logbook_population(Logbook *book, const char *name, Population value);
void logbook_number(Logbook *book, const char *name, double value);
void logbook_literal(Logbook *book, const char *name, const char *text, size_t size); // as JSON spells it
void logbook_boolean(Logbook *book, const char *name, bool value);
void logbook_text(Logbook *book, const char *name, const char *text, size_t size);
void logbook_absent(Logbook *book, const char *name); // an empty cell, or null
// In CSV the four columns x, y, width and height; in JSON an object. An empty one is absent.
void logbook_rect(Logbook *book, const char *name, Rect rect);
bool logbook_end_row(Logbook *book, Error *error);

int64_t logbook_rows(const Logbook *book);
// Both put every row so far under the file's own name; the first also waits for the disk.
bool logbook_sync(Logbook *book, Error *error);
bool logbook_commit(Logbook *book, Error *error);
// Rows since the last sync or commit may be lost.
void logbook_destroy(Logbook *book); // NULL is allowed
