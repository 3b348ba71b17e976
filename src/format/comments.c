#include "format/comments.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "rule/suffix.h"

void grid_note_write(const Grid *grid, char note[GRID_NOTE_SIZE]) {
    snprintf(note, GRID_NOTE_SIZE, GRID_NOTE_PREFIX "%" PRId64 " %" PRId64 " %s%s", grid->width, grid->height,
             EDGES_NAMES[grid->edges], grid->distinct ? " distinct" : "");
}

static bool take_side(Span *note, int64_t *side) {
    Span word = span_take_word(note);
    *side = span_take(&word, "-1") ? GRID_ENDLESS : 0;
    for (; is_digit(span_first(word)) && *side >= 0 && *side <= GRID_MAX_SIDE; word.at++)
        *side = *side * 10 + (*word.at - '0');
    return span_is_empty(word);
}

static bool take_edges(Span *note, Edges *edges) {
    Span word = span_take_word(note);
    int index = 0;
    while (EDGES_NAMES[index] && !span_equals(word, EDGES_NAMES[index])) index++;
    if (EDGES_NAMES[index]) *edges = (Edges)index;
    return EDGES_NAMES[index] != NULL;
}

void grid_note_apply(Span note, Grid *grid) {
    Grid noted = *grid;
    if (!span_take(&note, GRID_NOTE_PREFIX) || !take_side(&note, &noted.width) ||
        !take_side(&note, &noted.height) || !take_edges(&note, &noted.edges))
        return;
    noted.distinct = span_equals(span_take_word(&note), "distinct");
    Error ignored;
    if (!grid_check(&noted, &ignored)) return;

    char suffix[SUFFIX_TEXT_SIZE];
    char nearest[SUFFIX_TEXT_SIZE];
    suffix_format(grid, suffix);
    suffix_format(&noted, nearest);
    if (strcmp(suffix, nearest) == 0) *grid = noted;
}
