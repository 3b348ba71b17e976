// Life-like rules in the form that their own kernel takes. It needs no compiling, so a sweep can try
// every rule, and it keeps the neighbour counts in registers.
#pragma once

#include "rule/rule.h"

// A function of the cell itself: bit 0 is its value for a dead cell, bit 1 for a live one.
typedef enum LifeTerm { TERM_NEVER, TERM_IF_DEAD, TERM_IF_ALIVE, TERM_ALWAYS } LifeTerm;

// The next state is the exclusive or of term[n] over each n whose bits are all set in the count.
typedef struct LifeTerms {
    bool is_conway; // B3/S23 has a shorter circuit
    uint8_t term[9];
} LifeTerms;

// For cells that are stored inverted now, next generation, or both.
LifeTerms life_terms(LifeLike rule, bool inverts_input, bool inverts_output);
