#include "format/grid_note.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "rule/parse.h"

// Golly widens a grid that is too narrow for a Larger than Life rule, the only notation with commas.
static bool may_widen(const char *rule, const Grid *grid) {
    return rule && strchr(rule, ',') && !grid_is_plane(grid);
}

bool grid_note_write(const Grid *grid, const Rule *rule, char note[GRID_NOTE_SIZE]) {
    char suffix[SUFFIX_TEXT_SIZE];
    bool is_narrow =
        rule && may_widen(rule->name, grid) && min64(grid->width, grid->height) < 2 * rule->range;
    snprintf(note, GRID_NOTE_SIZE, GRID_NOTE_PREFIX "%" PRId64 " %" PRId64 " %s%s", grid->width, grid->height,
             EDGES_NAMES[grid->edges], grid->distinct ? " distinct" : "");
    return is_narrow || !suffix_format(grid, suffix);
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

// A rule that cannot be read is no failure here, since the user may name another.
static bool widen(Document *document, Error *error) {
    char suffix[SUFFIX_TEXT_SIZE];
    suffix_format(&document->grid, suffix);
    Bytes text = {0};
    GridSuffix widened;
    Rule *rule = bytes_print(&text, error, "%s%s", document->rule, suffix)
                     ? rule_parse(text.data, NULL, &widened, error)
                     : NULL;
    memory_free(text.data);
    if (!rule) return error->kind == ERROR_FAILED;
    document->grid = widened.grid;
    document->known_rule = rule;
    return true;
}

bool grid_note_apply(Span note, Document *document, Error *error) {
    return refine(note, &document->grid) || !may_widen(document->rule, &document->grid) ||
           widen(document, error);
}
