// Golly's way to name a grid after a rule, such as the ":T64,48" of "B3/S23:T64,48".
#pragma once

#include "pattern/grid.h"
#include "rule/rule.h"

typedef struct GridSuffix {
    bool is_present;
    Grid grid; // GRID_PLANE if there is none
} GridSuffix;

enum { SUFFIX_TEXT_SIZE = 64 };

// Writes the suffix with its colon, or "" for the plane. Golly cannot name wrap-x, wrap-y, `distinct` where
// it matters, or a side of 0: then the result is false, and the text is the nearest that it can.
bool suffix_format(const Grid *grid, char text[SUFFIX_TEXT_SIZE]);

// Golly makes no side shorter than the rule's least_side, not even one that the suffix gives as infinite.
bool suffix_is_too_narrow(const Grid *grid, const Rule *rule);
// Does the same, with a warning.
void suffix_widen(Grid *grid, const Rule *rule);

// Reads the suffix whose colon is at `colon` in `rule_text`.
bool suffix_parse(const char *rule_text, const char *colon, Grid *grid, Error *error);
