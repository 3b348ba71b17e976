// What a frame says about itself in its text chunks, for people and for loading it back as cells.
#pragma once

#include "base/bytes.h"
#include "engine/world.h"
#include "frame/framing.h"
#include "frame/palette.h"

#define NOTE_SOFTWARE "Software" // SOFTWARE_NAME, a space and the version
#define NOTE_RULE "Rule"         // with the grid as Golly's suffix
#define NOTE_EDGES "Edges"       // only where that suffix cannot say them: a name, then maybe " distinct"
#define NOTE_GENERATION "Generation"
#define NOTE_SEED "Seed"
#define NOTE_VIEW "View"     // x,y,width,height in cells
#define NOTE_CELL "Cell"     // pixels a cell
#define NOTE_LEGEND "Legend" // only if the pixels tell the states: the numbers of a Legend

#define SOFTWARE_NAME "cellua"

enum { NOTES_MAX = 8 };

// How to find the cells among the pixels. Files hold its members in this order.
typedef struct Legend {
    Rect box;
    int64_t left, top; // of the view's first cell, from the corner of the box
    int64_t is_hexagonal;
    int64_t states; // each is its own index in the palette
    Rect covered;   // by a caption
    int64_t check;  // of the size and the palette, which an editor or optimiser may have changed
} Legend;

int64_t legend_check(Extent frame, const Palette *palette);

// Each key and then its value, with a NUL after both.
typedef Bytes Notes;

// Replaces the notes by one that names the program.
bool notes_start(Notes *notes, Error *error);
bool notes_add_world(Notes *notes, const World *world, const Framing *framing, Error *error);
bool notes_add_legend(Notes *notes, const Legend *legend, Error *error);

bool notes_name_cellua(const char *software);
// Reads just `count` numbers with commas between them. `text` may be NULL.
bool notes_parse_numbers(const char *text, void *int64s, size_t count);
