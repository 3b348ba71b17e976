// Turns a rule's questions into signals, adding to the circuit whatever scratch planes they need.
#pragma once

#include "kernel/circuit/circuit.h"

enum { MAX_ANSWER_BITS = 8 };

// A small sum is added up by gates, and is `base` plus the number that `bits` spell. For a wide sum or a
// draw, only comparisons can be had.
typedef struct Answer {
    bool is_ready, has_bits;
    Signal bits[MAX_ANSWER_BITS];
    int bit_count;
    int64_t base;
    size_t stencil; // and the next one too, mirrored, if the sum is triangular
} Answer;

// Start it zeroed but for the first three members.
typedef struct Answers {
    const CircuitSpec *spec;
    Circuit *circuit;
    Logic *logic; // also records failure
    Answer *by_question;
    ProgramOutput *worths; // the scratch planes that the circuit's first program must fill
    size_t worth_count, worth_capacity, stencil_capacity, draw_cut_capacity;
} Answers;

void answers_destroy(Answers *answers);

// NULL on failure.
const Answer *answers_get(Answers *answers, size_t question);
// For an Answer without bits.
Signal answers_above(Answers *answers, size_t question, int64_t value);
