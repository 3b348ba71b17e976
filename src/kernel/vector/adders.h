// Counts neighbours with adders that work on a vector of cells at once.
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

// A number from 0 to 8.
typedef struct Count {
    Vector ones, twos, fours, eights;
} Count;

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

ALWAYS_INLINE Line line_at(const uint64_t *words, bool is_folded) {
    Vector before = vector_load(words - 1), cells = vector_load(words), after = vector_load(words + 1);
    return is_folded ? line_of(before, cells, after)
                     : line_of((cells + cells) | before >> 63, cells, cells >> 1 | after << 63);
}

ALWAYS_INLINE Count count_of(Sum before, Sum ends, Sum after) {
    Sum low = add3(before.ones, ends.ones, after.ones), high = add3(before.twos, ends.twos, after.twos);
    return (Count){low.ones, low.twos ^ high.ones, xor_and(high.twos, low.twos, high.ones),
                   VECTOR_LOGIC(0x80, high.twos, low.twos, high.ones)};
}
