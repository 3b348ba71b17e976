// What the writer of each format works with: a document that is ready to be written, and a buffer.
// The first failure sticks, so a writer can put all it likes and need only ask in its long loops.
#pragma once

#include "base/span.h"
#include "format/document.h"

// Formats that spell out each cell, dead or alive; and each live cell or run.
#define WRITER_MAX_AREA ((int64_t)1 << 30)
#define WRITER_MAX_POPULATION ((int64_t)1 << 34)

enum { WRITER_BUFFER_SIZE = 1 << 15 };

// Takes the text in pieces; the last has `is_last` set.
typedef bool TextSink(void *context, const char *text, size_t size, bool is_last, Error *error);

typedef struct Writer {
    const Document *document; // in the file's coordinates, and its frame is what the file covers
    const Rule *rule;         // NULL if the document's rule cannot be found
    TextSink *sink;
    void *sink_context;
    Error *error;
    bool has_failed;
    size_t used;
    char buffer[WRITER_BUFFER_SIZE];
} Writer;

typedef bool FormatWriter(Writer *writer, Error *error);

// False if anything so far has failed.
bool writer_flush(Writer *writer, bool is_last);

static inline void writer_put(Writer *writer, char c) {
    if (writer->used == WRITER_BUFFER_SIZE) writer_flush(writer, false);
    writer->buffer[writer->used++] = c;
}

void writer_put_span(Writer *writer, Span text);
void writer_put_text(Writer *writer, const char *text);
void writer_put_integer(Writer *writer, int64_t value);

// The rule's name and the grid's suffix.
void writer_put_rule(Writer *writer);
// A line for each comment, starting with `mark`; then, with `notes_grid`, the grid's note if it needs one.
void writer_put_comments(Writer *writer, const char *mark, bool notes_grid);

// How to spell out each cell of the frame. Without `letters`, states are numbers.
typedef struct RowStyle {
    const char *letters;
    const char *row_start, *between_cells, *row_end, *between_rows;
} RowStyle;

bool writer_put_rows(Writer *writer, RowStyle style, Error *error);
// Fails for more live cells than are worth listing one by one.
bool writer_check_population(const Writer *writer, int64_t limit, Error *error);
