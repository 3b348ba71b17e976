// History and Super rules: a two-state rule runs in the lowest bit, and the rest of the state marks it up.
#pragma once

#include "rule/base_rule.h"

// `scheme` is STATES_HISTORY or STATES_SUPER.
Rule *history_create(const BaseRule *base, StateScheme scheme, Error *error);
