// The steps in making a Rule, for this folder only. Most code needs only the label, and draft.h.
#pragma once

#include "rule/rule.h"

// What a Rule holds that its diagram does not tell. The Rule gets copies.
typedef struct RuleLabel {
    const char *name, *source;
    int states, least_side;
    Lattice lattice;
    StateScheme scheme;
    bool is_one_dimensional;
} RuleLabel;

// With an empty diagram.
Rule *rule_create(const RuleLabel *label, Error *error);
// Sets the range, has_chance and the background from the diagram or the oracle.
bool rule_derive_traits(Rule *rule, Error *error);
