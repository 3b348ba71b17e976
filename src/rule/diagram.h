// The one model of every rule: a decision diagram. Each node asks a question about the cell's surroundings,
// the answer picks a branch, and a leaf is the cell's next state.
//
// A question is a weighted sum over nearby cells. That covers "what state am I in?" (one tap, each state
// worth itself), "is my north neighbour odd?" and "how many cells within 500 are in state 1?". So Life is
// three nodes, an isotropic rule a binary decision diagram, and a rule table a tree with shared branches.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "pattern/block.h"

typedef struct Tap {
    int16_t dx, dy;
    int32_t weight; // never 0
} Tap;

typedef enum QuestionKind {
    QUESTION_SUM,            // the sum of weight * worth[state of the cell at dx, dy]
    QUESTION_TRIANGULAR_SUM, // the same, but dy is negated for cells with odd x + y
    QUESTION_DRAW,           // the cell's random number, 0 to 2^32 - 1; it has no taps
} QuestionKind;

typedef struct Question {
    QuestionKind kind;
    Tap *taps; // no offset twice
    size_t tap_count;
    uint8_t worth[MAX_STATES];
} Question;

// Below MAX_STATES a next state; otherwise node number `decision - MAX_STATES`.
typedef uint32_t Decision;

static inline bool decision_is_state(Decision decision) {
    return decision < MAX_STATES;
}

// Taken for answers above the previous branch's `up_to`, to this one's. A node's last has INT64_MAX.
typedef struct Branch {
    int64_t up_to;
    Decision next;
} Branch;

typedef struct DiagramNode {
    uint32_t question;
    uint32_t first_branch, branch_count;
} DiagramNode;

// A node's branches lead only to earlier nodes. There is at most one QUESTION_DRAW.
typedef struct Diagram {
    Question *questions;
    DiagramNode *nodes;
    Branch *branches;
    size_t question_count, node_count, branch_count;
    Decision root;
    void *tap_store; // holds every question's taps; questions with equal taps have the same pointer
} Diagram;

// The Decision of `node` for this answer.
static inline Decision diagram_follow(const Diagram *diagram, const DiagramNode *node, int64_t answer) {
    const Branch *branch = &diagram->branches[node->first_branch];
    while (answer > branch->up_to) branch++;
    return branch->next;
}
