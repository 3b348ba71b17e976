// A diagram as one array of numbers, so that following a branch is a single load.
//
// An entry below MAX_STATES is a next state, ENTRY_UNKNOWN has yet to be learnt, and any other is the
// position of a node. A node starts with its question's number, and goes on as its Shape says.
#pragma once

#include "kernel/probe.h"

enum { ENTRY_UNKNOWN = MAX_STATES, FIRST_NODE };

typedef enum Shape {
    SHAPE_BY_STATE,  // the question has one tap: an entry for each state of that cell
    SHAPE_BY_ANSWER, // an entry for each answer from the lowest
    SHAPE_BY_DRAW,   // pairs of a highest draw and an entry
} Shape;

typedef struct WalkTable {
    const Rule *rule;
    const Probe *probes;
    uint32_t *entries; // the first is the root
    size_t count, capacity;
    bool has_draws;
} WalkTable;

// A question number of its own, since a rule with an oracle need not list the draw.
static inline uint32_t walk_draw_question(const WalkTable *table) {
    return (uint32_t)table->rule->diagram.question_count;
}

Shape walk_shape(const WalkTable *table, size_t question);

// With every entry known, or for a rule with an oracle, none. Free `entries` also after a failure.
bool walk_table_build(WalkTable *table, Error *error);

// Which entry of a node holds for the cell at hand: a state or an answer, as the Shape says.
typedef struct Surroundings {
    int64_t (*index)(const void *context, size_t question);
    const void *context;
} Surroundings;

// Asks the oracle about one cell, and adds the path that it took.
bool walk_table_learn(WalkTable *table, const Surroundings *surroundings, Error *error);
