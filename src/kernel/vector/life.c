// Steps Life-like rules. Neighbours are counted by adders that work on a vector of cells at once.
#include "kernel/vector/declarations.h"

// A number from 0 to 3 for each cell.
typedef struct Sum {
    Vector ones, twos;
} Sum;

// Three cells in a line.
typedef struct Line {
    Vector middle;
    Sum ends, all;
} Line;

// A rule's terms as addresses in `by_term`, so that choosing one costs a load and no logic.
// NULL stands for B3/S23.
typedef struct Terms {
    Vector by_term[4];
    const Vector *of_count[9];
} Terms;

ALWAYS_INLINE void terms_start(Terms *terms, const LifeTerms *rule) {
    terms->by_term[TERM_NEVER] = vector_of(0);
    terms->by_term[TERM_ALWAYS] = vector_of(UINT64_MAX);
    for (int count = 0; count <= 8; count++) terms->of_count[count] = &terms->by_term[rule->term[count]];
}

ALWAYS_INLINE Sum add3(Vector a, Vector b, Vector c) {
    return (Sum){vector_xor3(a, b, c), vector_majority(a, b, c)};
}

ALWAYS_INLINE Line line_of(Vector first, Vector middle, Vector last) {
    return (Line){middle, {first ^ last, first & last}, add3(first, last, middle)};
}

ALWAYS_INLINE Line line_at(const uint64_t *words) {
    Vector cells = vector_load(words);
    return line_of(vector_west(cells, vector_load(words - 1)), cells,
                   vector_east(cells, vector_load(words + 1)));
}

ALWAYS_INLINE Vector xor_and(Vector a, Vector b, Vector c) {
    return VECTOR_LOGIC(0x78, a, b, c);
}

// The next state of the middle of `line`, which lies between two lines with the given sums.
ALWAYS_INLINE Vector next_state(Terms *terms, Sum before, Line line, Sum after) {
    Sum low = add3(before.ones, line.ends.ones, after.ones);
    Sum high = add3(before.twos, line.ends.twos, after.twos);
    if (!terms) {
        Vector two_or_three = VECTOR_LOGIC(0x06, high.twos, low.twos, high.ones); // ~a & (b ^ c)
        return VECTOR_LOGIC(0xe0, two_or_three, low.ones, line.middle);           // a & (b | c)
    }
    terms->by_term[TERM_IF_ALIVE] = line.middle;
    terms->by_term[TERM_IF_DEAD] = ~line.middle;
    const Vector *const *term = terms->of_count;
    Vector ones = low.ones, twos = low.twos ^ high.ones, fours = xor_and(high.twos, low.twos, high.ones);
    Vector eights = VECTOR_LOGIC(0x80, high.twos, low.twos, high.ones);
    Vector below_four = xor_and(xor_and(*term[0], ones, *term[1]), twos, xor_and(*term[2], ones, *term[3]));
    Vector from_four = xor_and(xor_and(*term[4], ones, *term[5]), twos, xor_and(*term[6], ones, *term[7]));
    return xor_and(xor_and(below_four, fours, from_four), eights, *term[8]);
}

// Walks down a column one vector wide, so that each row's sum is made once and used three times.
ALWAYS_INLINE void step_column(Terms *terms, const uint64_t *from, uint64_t *to, size_t stride,
                               int64_t rows) {
    Sum above = line_at(from - stride).all;
    Line line = line_at(from);
#pragma GCC unroll 2
    for (; rows > 0; rows--, to += stride) {
        from += stride;
        Line below = line_at(from);
        vector_store(to, next_state(terms, above, line, below.all));
        above = line.all;
        line = below;
    }
}

ALWAYS_INLINE void store_at_most(uint64_t *to, Vector cells, size_t count) {
    if (count >= LANES) {
        vector_store(to, cells);
    } else {
        uint64_t last[LANES];
        vector_store(last, cells);
        memcpy(to, last, count * sizeof *to);
    }
}

// For rows narrower than a vector: takes all the words in memory order, several rows at a time.
ALWAYS_INLINE void step_flat(Terms *terms, const uint64_t *from, uint64_t *to, size_t stride, size_t count) {
    for (size_t at = 0; at < count; at += LANES) {
        Vector next = next_state(terms, line_at(from + at - stride).all, line_at(from + at),
                                 line_at(from + at + stride).all);
        store_at_most(to + at, next, count - at);
    }
}

// A lane is a row, so the lines of three run down, and turning a word gives the lines beside.
ALWAYS_INLINE void step_bare(Terms *terms, const Patch *patch) {
    const uint64_t *from = patch->from;
    uint64_t *to = patch->to;
    size_t count = (size_t)patch->rows;
    Vector last = vector_of((uint64_t)patch->width - 1), cells = vector_of(low_bits(patch->width));
    Vector wrapped = vector_of(patch->ends == ROWS_BARE_WRAPPED ? UINT64_MAX : 0);
    for (size_t at = 0; at < count; at += LANES) {
        Line line = line_of(vector_load(from + at - 1), vector_load(from + at), vector_load(from + at + 1));
        Vector ones = line.all.ones, twos = line.all.twos;
        Sum west = {(ones + ones) | (ones >> last & wrapped), (twos + twos) | (twos >> last & wrapped)};
        Sum east = {ones >> 1 | (ones << last & wrapped), twos >> 1 | (twos << last & wrapped)};
        store_at_most(to + at, next_state(terms, west, line, east) & cells, count - at);
    }
}

ALWAYS_INLINE void step_patch(Terms *terms, const Patch *patch) {
    if (patch->ends != ROWS_HAVE_MARGINS) {
        step_bare(terms, patch);
        return;
    }
    size_t words = (size_t)(patch->width + 63) / 64;
    if (words < LANES) {
        step_flat(terms, patch->from, patch->to, patch->stride, patch->stride * (size_t)patch->rows);
        return;
    }
    for (size_t column = 0; column < words; column += LANES) {
        size_t at =
            column + LANES <= words ? column : words - LANES; // the last column overlaps its neighbour
        step_column(terms, patch->from + at, patch->to + at, patch->stride, patch->rows);
    }
}

void FOR_ISA(step_life_patch)(const LifeTerms *rule, const Patch *patch) {
    if (rule->is_conway) {
        step_patch(NULL, patch);
        return;
    }
    Terms terms;
    terms_start(&terms, rule);
    step_patch(&terms, patch);
}

// In a window a lane is a row, so the lines of three run down, and a shift gives the lines beside.
// Unrolled, with constant bounds, a window stays in registers where there are enough.
ALWAYS_INLINE void step_rows(Terms *terms, Vector *rows, int first, int end) {
    Vector before = rows[first];
#pragma GCC unroll 16
    for (int at = first; at < end; at++) {
        Vector cells = rows[at], after = rows[at + 1 < end ? at + 1 : at];
        Line line = line_of(vector_lanes_up(before, cells), cells, vector_lanes_down(cells, after));
        Sum west = {line.all.ones + line.all.ones, line.all.twos + line.all.twos};
        Sum east = {line.all.ones >> 1, line.all.twos >> 1};
        rows[at] = next_state(terms, west, line, east);
        before = cells;
    }
}

static void step_whole_conway_window(uint64_t words[WINDOW_SIDE], int generations) {
    enum { VECTORS = WINDOW_SIDE / LANES, JUNK_VECTORS = TILE_MARGIN / LANES };
    Vector rows[VECTORS];
#pragma GCC unroll 16
    for (ptrdiff_t at = 0; at < VECTORS; at++) rows[at] = vector_load(words + at * LANES);
    int generation = 0;
    for (; generation < generations && generation < TILE_MARGIN; generation++)
        step_rows(NULL, rows, 0, VECTORS);
    for (; generation < generations; generation++)
        step_rows(NULL, rows, JUNK_VECTORS, VECTORS - JUNK_VECTORS);
#pragma GCC unroll 16
    for (ptrdiff_t at = 0; at < VECTORS; at++) vector_store(words + at * LANES, rows[at]);
}

void FOR_ISA(step_life_window)(const LifeTerms *const rules[2], uint64_t words[WINDOW_SIDE], int side,
                               int generations) {
    if (side == WINDOW_SIDE && rules[0]->is_conway && rules[1]->is_conway) {
        step_whole_conway_window(words, generations);
        return;
    }
    for (int generation = 0; generation < generations; generation++) {
        Terms terms;
        terms_start(&terms, rules[generation & 1]);
        step_rows(&terms, (Vector *)(void *)words, generation / LANES, side / LANES - generation / LANES);
    }
}
