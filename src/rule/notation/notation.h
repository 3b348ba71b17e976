// Rule strings, without blanks or a grid suffix.
#pragma once

#include "rule/rule.h"

// Any notation, or a built-in name of a two-state rule followed by "History" or "Super".
Rule *notation_parse(const char *text, Error *error);

// Whether the text was more likely meant as a rule string than as a name, which decides the error to give.
bool notation_is_likely(const char *text);
