// Larger than Life and HROT rules: birth and survival by a sum over a wide neighbourhood.
#pragma once

#include "rule/notation/shape.h"
#include "rule/scanner.h"

typedef struct CountRange {
    int64_t lowest, highest;
} CountRange;

typedef struct CountList {
    CountRange *ranges; // in any order
    size_t count, capacity;
} CountList;

typedef struct LargerRule {
    Shape shape;
    int states;
    Lattice lattice;
    bool has_limits;    // it is written with "..", as Larger than Life: each list has one range
    bool counts_itself; // M1
    Span state_weights; // a hexadecimal digit a state, or empty if only state 1 counts
    CountList birth, survival;
} LargerRule;

bool count_list_add(CountList *list, int64_t lowest, int64_t highest, Error *error);

// Frees the lists.
void larger_destroy(LargerRule *larger);
// Puts the lists in order. Fails if they have a count that the neighbourhood cannot reach.
Rule *larger_create(LargerRule *larger, const Scanner *scanner);

bool larger_is_next(const Scanner *scanner);
Rule *larger_parse(Scanner *scanner);
