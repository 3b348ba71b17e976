#include "format/grid_note.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "rule/suffix.h"

bool grid_note_write(const Grid *grid, const Rule *rule, char note[GRID_NOTE_SIZE]) {
    char suffix[SUFFIX_TEXT_SIZE];
    snprintf(note, GRID_NOTE_SIZE, GRID_NOTE_PREFIX "%" PRId64 " %" PRId64 " %s%s", grid->width, grid->height,
             EDGES_NAMES[grid->edges], grid->distinct ? " distinct" : "");
    return (rule && suffix_is_too_narrow(grid, rule)) || !suffix_format(grid, suffix);
}

static bool take_side(Span *note, int64_t *side) {
    Span word = span_take_word(note);
    *side = span_take(&word, "-1") ? GRID_ENDLESS : span_take_digits(&word);
    return span_is_empty(word);
}

static bool take_edges(Span *note, Edges *edges) {
    Span word = span_take_word(note);
    int index = 0;
    while (EDGES_NAMES[index] && !span_equals(word, EDGES_NAMES[index])) index++;
    if (EDGES_NAMES[index]) *edges = (Edges)index;
    return EDGES_NAMES[index] != NULL;
}

static bool refine(Span note, Grid *grid) {
    Grid noted = *grid;
    if (!span_take(&note, GRID_NOTE_PREFIX) || !take_side(&note, &noted.width) ||
        !take_side(&note, &noted.height) || !take_edges(&note, &noted.edges))
        return false;
    noted.distinct = span_equals(span_take_word(&note), "distinct");
    Error ignored;
    if (!grid_check(&noted, &ignored)) return false;

    char suffix[SUFFIX_TEXT_SIZE];
    char nearest[SUFFIX_TEXT_SIZE];
    suffix_format(grid, suffix);
    suffix_format(&noted, nearest);
    if (strcmp(suffix, nearest) != 0) return false;
    *grid = noted;
    return true;
}

bool grid_note_apply(Span note, Document *document, Error *error) {
    if (refine(note, &document->grid) || !document->rule || grid_is_plane(&document->grid)) return true;
    // A rule that cannot be found is no failure here, since the user may name another.
    if (!document_try_rule(document, &document->known_rule, error)) return false;
    if (document->known_rule) suffix_widen(&document->grid, document->known_rule);
    return true;
}
