// Rules in which a cell that dies fades through the higher states, and only state 1 counts as alive.
#pragma once

#include "rule/base_rule.h"
#include "rule/draft.h"

// What a cell in `state`, which is not 0, becomes unless it survives.
static inline Decision generations_fade(int state, int states) {
    return (Decision)((state + 1) % states);
}

// The root of such a rule, given the decisions for the states 0 and 1.
Decision generations_draft(Draft *draft, int states, Decision if_dead, Decision if_alive);

Rule *generations_create(const BaseRule *base, int states, Error *error);
