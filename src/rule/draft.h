// A Diagram in the making. Equal questions and equal nodes are made only once, and a node that decides
// nothing is not made at all, so two Decisions of one draft that are built alike are the same number.
//
// A failure sticks: later calls do nothing and return 0, and draft_finish reports it. So the code that
// describes a rule needs no checks.
#pragma once

#include "rule/create.h"
#include "rule/memo.h"

// Start one as (Draft){.error = error}.
typedef struct Draft {
    Error *error;
    bool has_failed;
    Memo tap_sets, questions, nodes;
    int64_t *key;
    size_t key_capacity;
} Draft;

// Which states add 1 to a sum.
typedef struct StateSet {
    uint64_t words[MAX_STATES / 64];
} StateSet;

static inline bool state_set_has(const StateSet *set, int state) {
    return set->words[state / 64] >> state % 64 & 1;
}

static inline void state_set_add(StateSet *set, int state) {
    set->words[state / 64] |= (uint64_t)1 << state % 64;
}

static inline StateSet state_set_of(int state) {
    StateSet set = {0};
    state_set_add(&set, state);
    return set;
}

// These give numbers for draft_question, and for the node makers below.
uint32_t draft_taps(Draft *draft, const Tap *taps, size_t count);
uint32_t draft_question(Draft *draft, QuestionKind kind, uint32_t taps, const uint8_t worth[MAX_STATES]);
uint32_t draft_count_question(Draft *draft, uint32_t taps, StateSet counted);
uint32_t draft_state_question(Draft *draft, int dx, int dy, int states);
uint32_t draft_draw_question(Draft *draft);

// The last branch takes all higher answers, whatever its `up_to`.
Decision draft_node(Draft *draft, uint32_t question, const Branch *branches, size_t count);
// `by_answer` is for the answers from 0 up.
Decision draft_choice(Draft *draft, uint32_t question, const Decision *by_answer, size_t count);
Decision draft_if(Draft *draft, uint32_t question, Decision if_positive, Decision otherwise);

size_t draft_bytes(const Draft *draft);
// Of everything drafted so far.
uint64_t draft_hash(const Draft *draft, Decision root);
// The state that `root` leads to. There must be no draw on the way.
Decision draft_decide(const Draft *draft, Decision root, const Witness *witness);

// All three destroy the draft. The first keeps only what `root` needs. The second keeps every question
// under its number and no node, and releases the oracle if it fails.
Rule *draft_finish(Draft *draft, Decision root, const RuleLabel *label);
Rule *draft_finish_with_oracle(Draft *draft, Oracle oracle, const RuleLabel *label);
void draft_destroy(Draft *draft);
