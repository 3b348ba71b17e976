// What a pattern file says: its cells, and what it tells of their place, rule and history.
#pragma once

#include "pattern/grid.h"
#include "pattern/pattern.h"
#include "rule/rule.h"

typedef enum Format {
    FORMAT_RLE,
    FORMAT_PLAINTEXT,
    FORMAT_LIFE_105,
    FORMAT_LIFE_106,
    FORMAT_MCELL,
    FORMAT_MACROCELL,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_NUMPY,
    FORMAT_DIGITS,
    FORMAT_APGCODE,
    FORMAT_PNG,
    FORMAT_COUNT,
} Format;

// What the coordinates of the cells mean on a finite side of a grid. On an endless one they stay as they are.
typedef enum Anchor {
    ANCHOR_NONE,   // nothing: the frame is centred
    ANCHOR_CENTRE, // (0, 0) is the middle of the grid, as in Golly and so in files
    ANCHOR_CORNER, // (0, 0) is the top-left cell, as in a World
} Anchor;

// Comments start so in place of RLE's "#N" and "#O", as they do in plaintext.
#define NAME_LABEL "Name: "
#define AUTHOR_LABEL "Author: "

// A place in a file, counted from 1; zeros if unknown.
typedef struct TextPlace {
    int64_t line, column;
} TextPlace;

// It owns all that it points to. Every string may be NULL.
typedef struct Document {
    Format format;
    char *name;   // of the file, for messages
    char *folder; // of the file, where its rule is looked for first

    Pattern *pattern;
    Anchor anchor;
    Rect frame;                          // its own rows and columns, which hold every live cell
    int64_t header_width, header_height; // as an RLE header claims, rightly or not
    bool is_against_background; // under a B0 rule, the cells are those that differ from the background
    TextPlace highest_state_place;

    char *rule;        // as written, without the grid suffix
    char *rule_source; // an embedded rule file
    TextPlace rule_place, rule_source_place;
    Rule *known_rule; // what `rule` stands for, if that is known already; else NULL
    Grid grid;        // GRID_PLANE unless it names one

    int64_t generation;
    char *comments; // lines of UTF-8 with no control characters, each ended by '\n'
    size_t comments_size, comments_capacity;
} Document;

// Takes over the reference to `pattern`, also on failure, and fails quietly if that is NULL.
// The frame starts as the pattern's bounds.
Document *document_create(Pattern *pattern, Anchor anchor, Error *error);
// The same, with the format, rule, grid, generation and comments of `model`.
Document *document_derive(const Document *model, Pattern *pattern, Anchor anchor, Error *error);
void document_destroy(Document *document); // NULL is allowed

// Sets the rule and, if the text has a suffix, the grid.
bool document_set_rule(Document *document, const char *text, size_t size, Error *error);
bool document_set_known_rule(Document *document, Rule *rule, Error *error);
// A new reference to the rule that the document names, or to Life if it names none.
Rule *document_rule(const Document *document, Error *error);
// The same for callers that can do without: a rule that cannot be found gives NULL and is no failure.
bool document_try_rule(const Document *document, Rule **rule, Error *error);

// Each line of the text, which is UTF-8, becomes one comment.
bool document_add_comment(Document *document, const char *text, size_t size, Error *error);

// Puts the document's name, and the place if it is known, before the message of an error. Returns false.
bool document_blame(const Document *document, TextPlace place, Error *error);
