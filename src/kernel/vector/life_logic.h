// The logic of Life-like rules.
#pragma once

#include "kernel/vector/adders.h"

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

// The next state of the middle of `line`, which lies between two lines with the given sums.
ALWAYS_INLINE Vector next_state(Terms *terms, Sum before, Line line, Sum after) {
    if (!terms) {
        Sum low = add3(before.ones, line.ends.ones, after.ones);
        Sum high = add3(before.twos, line.ends.twos, after.twos);
        Vector two_or_three = VECTOR_LOGIC(0x06, high.twos, low.twos, high.ones); // ~a & (b ^ c)
        return VECTOR_LOGIC(0xe0, two_or_three, low.ones, line.middle);           // a & (b | c)
    }
    terms->by_term[TERM_IF_ALIVE] = line.middle;
    terms->by_term[TERM_IF_DEAD] = ~line.middle;
    const Vector *const *term = terms->of_count;
    Count count = count_of(before, line.ends, after);
    Vector ones = count.ones, twos = count.twos;
    Vector below_four = xor_and(xor_and(*term[0], ones, *term[1]), twos, xor_and(*term[2], ones, *term[3]));
    Vector from_four = xor_and(xor_and(*term[4], ones, *term[5]), twos, xor_and(*term[6], ones, *term[7]));
    return xor_and(xor_and(below_four, count.fours, from_four), count.eights, *term[8]);
}
