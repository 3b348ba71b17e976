// The reader keeps, for each level, a band: the nodes that lie side by side across the current row.
// A band's top or bottom quadrants make the band below it, down to the leaves, whose rows are then scanned.
#include "pattern/runs.h"

#include "base/memory.h"
#include "pattern/tree/tree.h"

// Copies of one node that touch, so that a line of any length is a few of these.
typedef struct Stretch {
    uint64_t x; // from the tree's corner
    uint64_t count;
    NodeId node;
} Stretch;

typedef struct Band {
    Stretch *stretches;
    size_t count, capacity;
    uint64_t y;
    int halves_read;
} Band;

struct RunReader {
    Pattern *pattern;
    const Tree *tree;
    Band bands[MAX_TREE_LEVEL + 1];
    int level; // of the lowest band in use

    // The next cell to look at in the band of leaves.
    int row, column;
    size_t stretch;
    uint64_t copy;

    CellRun ahead; // read, but not yet given out
};

static bool band_add(Band *band, int level, Stretch stretch, Error *error) {
    if (stretch.node == EMPTY_NODE) return true;
    Stretch *last = band->count ? &band->stretches[band->count - 1] : NULL;
    if (last && last->node == stretch.node && last->x + (last->count << level) == stretch.x) {
        last->count += stretch.count;
        return true;
    }
    if (!RESERVE(band->stretches, band->capacity, band->count + 1, error)) return false;
    band->stretches[band->count++] = stretch;
    return true;
}

RunReader *runs_open(Pattern *pattern, Error *error) {
    RunReader *reader = memory_new(1, sizeof *reader, error);
    if (!reader) return NULL;
    reader->pattern = pattern_retain(pattern);
    reader->tree = pattern_tree(pattern);
    reader->level = reader->tree->square.level;
    if (band_add(&reader->bands[reader->level], reader->level, (Stretch){0, 1, reader->tree->root}, error))
        return reader;
    runs_close(reader);
    return NULL;
}

void runs_close(RunReader *reader) {
    if (!reader) return;
    for (size_t level = 0; level < COUNT_OF(reader->bands); level++)
        memory_free(reader->bands[level].stretches);
    pattern_release(reader->pattern);
    memory_free(reader);
}

// Adds two quadrants of each node in a stretch to the band of `level`.
static bool add_halves(Band *band, int level, Stretch whole, NodeId west, NodeId east, Error *error) {
    if (west == east) return band_add(band, level, (Stretch){whole.x, 2 * whole.count, west}, error);
    if (!RESERVE(band->stretches, band->capacity, band->count + 2 * whole.count, error)) return false;
    for (uint64_t i = 0; i < 2 * whole.count; i++)
        if (!band_add(band, level, (Stretch){whole.x + (i << level), 1, i & 1 ? east : west}, error))
            return false;
    return true;
}

static bool descend(RunReader *reader, Error *error) {
    int level = reader->level - 1;
    Band *above = &reader->bands[level + 1], *band = &reader->bands[level];
    int half = above->halves_read;
    band->count = 0;
    band->halves_read = 0;
    band->y = above->y + ((uint64_t)half << level);
    for (size_t i = 0; i < above->count; i++) {
        Quad quad = forest_quad(reader->tree->forest, above->stretches[i].node);
        if (!add_halves(band, level, above->stretches[i], quad.at[2 * half], quad.at[2 * half + 1], error))
            return false;
    }
    above->halves_read++;
    if (band->count) reader->level = level;
    return true;
}

// The cells of a leaf's row that are in the same state as the one in `column`.
static LeafRow cells_like(const LeafRow *row, int planes, int column, int *state) {
    LeafRow alike = ~(LeafRow)0;
    *state = 0;
    for (int plane = 0; plane < planes; plane++, row += MAX_LEAF_SIDE) {
        bool is_set = *row >> column & 1;
        alike &= is_set ? *row : ~*row;
        *state |= is_set << plane;
    }
    return alike;
}

// The next run within a leaf of the current stretch, or the whole stretch if that is one run.
static bool scan_stretch(RunReader *reader, const Band *band, CellRun *piece) {
    const Stretch *stretch = &band->stretches[reader->stretch];
    const LeafRow *row = forest_leaf(reader->tree->forest, stretch->node) + reader->row;
    int planes = reader->tree->forest->shape.planes;
    uint64_t live = 0;
    for (int plane = 0; plane < planes; plane++) live |= row[plane * MAX_LEAF_SIDE];
    if (!(live >> reader->column)) reader->column = 0, reader->copy++;
    if (!live || reader->copy >= stretch->count) return false;

    int column = reader->column + __builtin_ctzll(live >> reader->column);
    int length = __builtin_ctzll(~((uint64_t)cells_like(row, planes, column, &piece->state) >> column));
    piece->x = (int64_t)(reader->tree->square.x + stretch->x + reader->copy * MAX_LEAF_SIDE + column);
    piece->y = (int64_t)(reader->tree->square.y + band->y + reader->row);
    piece->length = length;
    reader->column = column + length;
    if (length == MAX_LEAF_SIDE) {
        piece->length = (int64_t)stretch->count * MAX_LEAF_SIDE;
        reader->copy = stretch->count;
    }
    return true;
}

static bool scan_leaves(RunReader *reader, CellRun *piece) {
    const Band *band = &reader->bands[MAX_LEAF_LEVEL];
    for (; reader->row < MAX_LEAF_SIDE; reader->row++, reader->stretch = 0)
        for (; reader->stretch < band->count; reader->stretch++, reader->copy = 0, reader->column = 0)
            if (scan_stretch(reader, band, piece)) return true;
    reader->row = 0;
    return false;
}

// A run that the next piece may go on with; of length 0 at the end.
static bool next_piece(RunReader *reader, CellRun *piece, Error *error) {
    while (reader->level <= reader->tree->square.level) {
        if (reader->level == MAX_LEAF_LEVEL && scan_leaves(reader, piece)) return true;
        if (reader->level == MAX_LEAF_LEVEL || reader->bands[reader->level].halves_read == 2)
            reader->level++;
        else if (!descend(reader, error))
            return false;
    }
    *piece = (CellRun){0};
    return true;
}

bool runs_next(RunReader *reader, CellRun *run, Error *error) {
    CellRun *ahead = &reader->ahead, piece;
    if (!ahead->length && !next_piece(reader, ahead, error)) return false;
    for (;; ahead->length += piece.length) {
        if (!next_piece(reader, &piece, error)) return false;
        if (!piece.length || piece.y != ahead->y || piece.x != ahead->x + ahead->length ||
            piece.state != ahead->state)
            break;
    }
    *run = *ahead;
    *ahead = piece;
    return true;
}
