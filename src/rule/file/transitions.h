// A @TABLE with its variables and symmetries written out: a list of transitions of which the first to match
// wins. Only `permute` is left to the matching, and under it the neighbours' sets are sorted.
#pragma once

#include "rule/draft.h"

enum { TABLE_MAX_CELLS = 9, TABLE_MAX_TRANSITIONS = 1 << 21, TABLE_MAX_TERMS = UINT16_MAX };

// Cell 0 is the centre. Unused cells hold 0, so that equal transitions have equal bytes.
typedef struct Transition {
    uint16_t sets[TABLE_MAX_CELLS]; // for each cell, the number of the set of states that match
    uint16_t next;
} Transition;

typedef struct TableNeighborhood {
    const char *name;
    int cell_count;
    int8_t offsets[TABLE_MAX_CELLS][2];
    const char *symmetries; // besides none and permute
} TableNeighborhood;

enum { TABLE_MOORE, TABLE_VON_NEUMANN, TABLE_HEXAGONAL, TABLE_ONE_DIMENSIONAL, TABLE_NEIGHBORHOOD_COUNT };
extern const TableNeighborhood TABLE_NEIGHBORHOODS[TABLE_NEIGHBORHOOD_COUNT];

// As a set in the manner of moore.h.
unsigned table_neighbors(const TableNeighborhood *neighborhood);

typedef struct TransitionList {
    int states;
    const TableNeighborhood *neighborhood;
    bool permutes;
    Memo sets; // of StateSet; set number s holds just the state s
    Transition *transitions;
    size_t transition_count, transition_capacity;
} TransitionList;

static inline const StateSet *transitions_set(const TransitionList *table, uint16_t number) {
    return memo_key(&table->sets, number);
}

void transitions_destroy(TransitionList *table);

// Gives a rule with an oracle if the diagram would be too large, and then takes over what the table holds.
Rule *transitions_compile(TransitionList *table, const RuleLabel *label, Error *error);
Rule *transitions_make_oracle(TransitionList *table, const RuleLabel *label, Error *error);
