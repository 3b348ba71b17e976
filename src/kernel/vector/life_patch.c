// Steps whole rows under a Life-like rule.
#include "kernel/vector/life_logic.h"

// Walks down a column one vector wide, so that each row's sum is made once and used three times.
typedef struct Walker {
    const uint64_t *from;
    uint64_t *to;
    Sum above;
    Line line;
} Walker;

ALWAYS_INLINE void step_down(Terms *terms, Walker *walker, size_t stride, bool is_folded) {
    __builtin_prefetch(walker->from + 16); // for a later column: a wide chunk does not fit the fastest cache
    Line below = line_at(walker->from + stride, is_folded);
    vector_store(walker->to, next_state(terms, walker->above, walker->line, below.all));
    *walker = (Walker){walker->from + stride, walker->to + stride, walker->line.all, below};
}

ALWAYS_INLINE void step_column(Terms *terms, const uint64_t *from, uint64_t *to, size_t stride, int64_t rows,
                               bool is_folded) {
    enum { UNROLLED = 4 }; // by hand, or the compiler copies the sums from register to register
    Walker walker = {from, to, line_at(from - stride, is_folded).all, line_at(from, is_folded)};
    for (; rows >= UNROLLED; rows -= UNROLLED)
        for (int row = 0; row < UNROLLED; row++) step_down(terms, &walker, stride, is_folded);
    for (; rows > 0; rows--) step_down(terms, &walker, stride, is_folded);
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
        Vector next = next_state(terms, line_at(from + at - stride, false).all, line_at(from + at, false),
                                 line_at(from + at + stride, false).all);
        store_at_most(to + at, next, count - at);
    }
}

// A lane is a row, so the lines of three run down, and turning a word gives the lines beside.
ALWAYS_INLINE void step_bare(Terms *terms, const Patch *patch) {
    const uint64_t *from = patch->from;
    uint64_t *to = patch->to;
    size_t count = (size_t)patch->rows;
    Vector last = vector_of((uint64_t)patch->width - 1), cells = vector_of(low_bits(patch->width));
    Vector wrapped = vector_of(patch->form == ROWS_BARE_WRAPPED ? UINT64_MAX : 0);
    for (size_t at = 0; at < count; at += LANES) {
        Line line = line_of(vector_load(from + at - 1), vector_load(from + at), vector_load(from + at + 1));
        Vector ones = line.all.ones, twos = line.all.twos;
        Sum west = {(ones + ones) | (ones >> last & wrapped), (twos + twos) | (twos >> last & wrapped)};
        Sum east = {ones >> 1 | (ones << last & wrapped), twos >> 1 | (twos << last & wrapped)};
        store_at_most(to + at, next_state(terms, west, line, east) & cells, count - at);
    }
}

// The last column may overlap its neighbour.
ALWAYS_INLINE void step_columns(Terms *terms, const Patch *patch, size_t words, bool is_folded) {
    for (size_t column = 0; column < words; column += LANES) {
        size_t at = column + LANES <= words ? column : words - LANES;
        step_column(terms, patch->from + at, patch->to + at, patch->stride, patch->rows, is_folded);
    }
}

ALWAYS_INLINE void step_patch(Terms *terms, const Patch *patch) {
    size_t words = (size_t)(patch->width + 63) / 64;
    if (patch->form == ROWS_FOLDED)
        step_columns(terms, patch, words, true);
    else if (patch->form != ROWS_HAVE_MARGINS)
        step_bare(terms, patch);
    else if (words >= LANES)
        step_columns(terms, patch, words, false);
    else
        step_flat(terms, patch->from, patch->to, patch->stride, patch->stride * (size_t)patch->rows);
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
