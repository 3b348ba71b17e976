// What to say of a rule that cannot be found.
#pragma once

#include "rule/parse.h"

// Stands for the rule of an MCell file whose game has a notation of its own.
#define MCELL_ONLY_RULE "MCell-only-rule"

// Whether the name is of a kind that no search can find. If so, `error` says why.
bool unknown_rule_is_foreign(const char *name, Error *error);
// Gives the nearest known names and the folders that were searched.
void unknown_rule_fail(const char *name, const RuleOrigin *origin, Error *error);
