// Steps a window under a Life-like rule. A lane is a row, so the lines of three run down, and a shift gives
// the lines beside.
#include "kernel/vector/life_logic.h"

// Takes all rows before `first` and from `end` on to be empty.
ALWAYS_INLINE void step_rows(Terms *terms, Vector *rows, int first, int end) {
    Vector before = vector_of(0);
#pragma GCC unroll 16
    for (int at = first; at < end; at++) {
        Vector cells = rows[at], after = at + 1 < end ? rows[at + 1] : vector_of(0);
        Line line = line_of(vector_lanes_up(before, cells), cells, vector_lanes_down(cells, after));
        Sum west = {line.all.ones + line.all.ones, line.all.twos + line.all.twos};
        Sum east = {line.all.ones >> 1, line.all.twos >> 1};
        rows[at] = next_state(terms, west, line, east);
        before = cells;
    }
}

// Unrolled, with a constant height, the rows stay in registers where there are enough.
ALWAYS_INLINE void step_conway_rows(uint64_t *words, int height, int generations) {
    enum { JUNK_VECTORS = TILE_MARGIN / LANES };
    int vectors = height / LANES, generation = 0;
    Vector rows[WINDOW_SIDE / LANES];
#pragma GCC unroll 16
    for (ptrdiff_t at = 0; at < vectors; at++) rows[at] = vector_load(words + at * LANES);
    for (; generation < generations && generation < TILE_MARGIN; generation++)
        step_rows(NULL, rows, 0, vectors);
    for (; height == WINDOW_SIDE && generation < generations; generation++)
        step_rows(NULL, rows, JUNK_VECTORS, vectors - JUNK_VECTORS);
#pragma GCC unroll 16
    for (ptrdiff_t at = 0; at < vectors; at++) vector_store(words + at * LANES, rows[at]);
}

typedef struct Band {
    int first, end;
} Band;

// The rows that life can reach. Most windows of a sparse pattern hold one small ship, or only its edge.
ALWAYS_INLINE Band reach_of(const uint64_t words[WINDOW_SIDE], int generations) {
    uint64_t live = 0;
#pragma GCC unroll 16
    for (int row = 0; row < WINDOW_SIDE; row += LANES)
        live |= (uint64_t)vector_nonzero_lanes(vector_load(words + row)) << row;
    if (!live) return (Band){0, 0};
    return (Band){(int)max64(0, __builtin_ctzll(live) - generations),
                  (int)min64(WINDOW_SIDE, bit_length(live) + generations)};
}

static void step_conway_band(uint64_t words[WINDOW_SIDE], Band band, int generations) {
    enum { THIN = 2 * TILE_MARGIN, THICK = 3 * TILE_MARGIN };
    int rows = band.end - band.first;
    if (rows > THICK)
        step_conway_rows(words, WINDOW_SIDE, generations);
    else if (rows > THIN)
        step_conway_rows(words + min64(band.first, WINDOW_SIDE - THICK), THICK, generations);
    else if (rows > 0)
        step_conway_rows(words + min64(band.first, WINDOW_SIDE - THIN), THIN, generations);
}

void FOR_ISA(step_life_window)(const LifeTerms *const rules[2], uint64_t words[WINDOW_SIDE], int height,
                               int generations) {
    bool has_birth_on_none = (rules[0]->term[0] | rules[1]->term[0]) & TERM_IF_DEAD;
    bool may_be_sparse = height == WINDOW_SIDE && generations <= TILE_MARGIN && !has_birth_on_none;
    Band band = may_be_sparse ? reach_of(words, generations) : (Band){0, height};
    if (height == WINDOW_SIDE && rules[0]->is_conway && rules[1]->is_conway) {
        step_conway_band(words, band, generations);
        return;
    }
    for (int generation = 0; generation < generations; generation++) {
        Terms terms;
        terms_start(&terms, rules[generation & 1]);
        step_rows(&terms, (Vector *)(void *)words, (int)max64(band.first, generation) / LANES,
                  (int)ceil_div(min64(band.end, height - generation), LANES));
    }
}
