// Diagrams for two-state rules on the 3 x 3 neighbourhood, and for the families that are built on them.
#pragma once

#include "rule/draft.h"
#include "rule/moore.h"

// The taps of a set of neighbours such as MOORE_RING.
uint32_t two_state_taps(Draft *draft, unsigned neighbors);

// Leads to fates[1] where the table gives life to a cell whose own state is `center`, else to fates[0].
// Neighbours count as alive if their state is in `alive`.
Decision two_state_draft(Draft *draft, const MooreTable *table, StateSet alive, int center,
                         const Decision fates[2]);

Rule *two_state_create(const MooreTable *table, const RuleLabel *label, Error *error);

// As draft_finish, but a rule that has a MooreTable gets that table's diagram, and is_life_like if it is.
Rule *two_state_finish(Draft *draft, Decision root, const RuleLabel *label);
