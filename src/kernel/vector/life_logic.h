// The logic of Life-like rules. Neighbours are counted by adders that work on a vector of cells at once.
#pragma once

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
    Vector ones = vector_xor3(a, b, c);
    return (Sum){ones, vector_carry(ones, b, c)};
}

ALWAYS_INLINE Line line_of(Vector first, Vector middle, Vector last) {
    return (Line){middle, {first ^ last, first & last}, add3(middle, first, last)};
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
