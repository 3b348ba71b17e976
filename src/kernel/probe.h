// A rule's questions as one kernel asks them: on a narrow `distinct` torus some taps are left out.
#pragma once

#include "kernel/kernel.h"

typedef struct Probe {
    QuestionKind kind;
    const Tap *taps;
    size_t tap_count;
    const uint8_t *worth;
    int64_t constant;        // added to the sum
    int64_t lowest, highest; // of the answers
    Tap *own_taps;           // `taps`, if they are not the rule's
} Probe;

// One for each of the rule's questions. They point into the rule.
Probe *probes_create(const Rule *rule, const KernelOptions *options, Error *error);
void probes_destroy(Probe *probes, size_t count); // NULL is allowed
