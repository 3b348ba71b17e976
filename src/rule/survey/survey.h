// A rule given as a function of a cell's state and its neighbours. The survey calls the function for every
// way in which the things that it reads can turn out, and so draws its diagram.
#pragma once

#include "rule/rule.h"

enum { SURVEY_MAX_CELLS = 4096 }; // for a function that reads neighbours one by one

typedef struct Survey {
    int states;
    bool by_count; // the function reads how many neighbours are in a state, not each neighbour's state
    char shape;    // the neighbourhood's letter in shape.h, or '@' for a list
    Tap *taps;     // the neighbours other than the cell itself, each of weight 1
    size_t tap_count;
    bool counts_itself;
} Survey;

// What the function may ask of a Witness.
int survey_own_state(const Witness *witness);
int survey_cell(const Witness *witness, size_t tap);
int64_t survey_count(const Survey *survey, const Witness *witness, int state);

// A rule that equals one of the standard families becomes that rule. One with too many cases keeps the
// oracle; otherwise, and on failure, the oracle is released.
Rule *survey_create_rule(const Survey *survey, Oracle oracle, Error *error);
