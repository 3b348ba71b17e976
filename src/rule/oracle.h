// A rule given as a pure function, which finds the next state by asking a Diagram's questions.
// Since it is pure, the answers that it asked for decide its outcome wherever else they hold.
#pragma once

#include "rule/diagram.h"

// Gives the answer to question number `question`, which is never the draw.
typedef struct Witness {
    int64_t (*answer)(void *context, size_t question);
    void *context;
} Witness;

// The next state by the cell's draw. With one branch the outcome is certain.
typedef struct Outcome {
    size_t count;
    Branch branches[MAX_STATES]; // each `next` is a state
} Outcome;

// It may be called only on the thread that made it.
typedef struct Oracle {
    bool (*decide)(void *context, const Witness *witness, Outcome *outcome, Error *error);
    void (*release)(void *context);
    void *context;
} Oracle;

// The Outcome that a finished diagram gives. Its draws must lead straight to states.
void diagram_decide(const Diagram *diagram, const Witness *witness, Outcome *outcome);
