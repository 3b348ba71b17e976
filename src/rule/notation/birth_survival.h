// The many spellings of B3/S23, with Hensel's letters, H or V, and a Generations rule's number of states.
#pragma once

#include "rule/base_rule.h"
#include "rule/scanner.h"

// Leaves `states` alone if the rule gives none, and stops before anything else, such as "History".
bool birth_survival_parse(Scanner *scanner, BaseRule *base, int64_t *states);
