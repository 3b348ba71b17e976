// Catagolue's names for two-state objects, such as xq4_153.
#pragma once

#include "format/document.h"

// Whether the text starts as the codes that hold cells do: xs, xp or xq, a number and an underscore.
bool apgcode_has_prefix(const char *text);

// What follows the prefix, for one phase in the best of its eight orientations. The caller frees it.
// Fails for a state above 1, or a side longer than APGCODE_MAX_SIDE.
enum { APGCODE_MAX_SIDE = 1 << 11 };
char *apgcode_encode(const Pattern *phase, Error *error);

// Whether `a` is the better code: shorter, or as short and earlier in ASCII.
bool apgcode_precedes(const char *a, const char *b);
