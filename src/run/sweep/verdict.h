// Measures and classifies the world that a run has left. docs/testing-rules.md defines each figure.
#pragma once

#include "run/run.h"
#include "run/sweep/ledger.h"
#include "run/sweep/sketch.h"

typedef struct Verdict {
    Class class;
    double density, activity;
} Verdict;

// Runs `world` on a little.
bool verdict_reach(Verdict *verdict, World *world, const Stop *stop, const RunResult *result,
                   const Curve *curve, Error *error);
