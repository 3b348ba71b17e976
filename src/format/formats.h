// The reader and writer of each format, and what each can hold. To add a format, add a row to FORMATS and a
// test for its first line to detect.c.
#pragma once

#include "format/reader.h"
#include "format/writer.h"

// What a format keeps besides cells.
enum {
    KEEPS_POSITION = 1 << 0,
    KEEPS_RULE = 1 << 1, // and the grid
    KEEPS_GENERATION = 1 << 2,
    KEEPS_WHOLE_GRID = 1 << 3, // it spells out each cell of a bounded grid
};

typedef struct FormatTraits {
    const char *name;
    const char *extensions[2];
    FormatReader *read;
    FormatWriter *write; // or NULL
    int highest_state;   // that it can write
    unsigned keeps;
} FormatTraits;

extern const FormatTraits FORMATS[FORMAT_COUNT];

FormatReader rle_read, plaintext_read, life_read, mcell_read, macrocell_read, json_read, delimited_read,
    digits_read, apgcode_read;
FormatWriter rle_write, plaintext_write, life_106_write, macrocell_write, json_write, csv_write, tsv_write,
    numpy_write, digits_write;

// What detection asks of the formats, each about one trimmed line.
bool rle_is_header(Span line);
bool rle_is_body(Span line);
bool plaintext_is_row(Span line, bool allows_counts);
// This line is not trimmed. The format is CSV, TSV or numpy text, by the line's delimiter.
typedef enum Likeness { UNLIKELY, DAMAGED, LIKELY } Likeness;
Likeness delimited_row_likeness(Span line, bool has_row_labels, Format *format);
