// Random cells of state 1. Any part can be made without the rest, so a soup is never held twice.
#pragma once

#include "pattern/pattern.h"

typedef enum Symmetry {
    SYMMETRY_C1, // none
    SYMMETRY_C2, // a half turn
    SYMMETRY_C4, // quarter turns; square soups only
    SYMMETRY_D2, // a left-right mirror
    SYMMETRY_D4, // left-right and top-bottom mirrors
    SYMMETRY_D8, // every turn and mirror; square soups only
} Symmetry;

// "C1", "C2", ... in the order of Symmetry, then NULL.
extern const char *const SYMMETRY_NAMES[];

typedef struct Soup {
    int64_t width, height;
    double density;
    uint64_t seed;
    Symmetry symmetry;
} Soup;

// The functions below take only a soup that has passed this.
bool soup_check(const Soup *soup, Error *error);

// Overwrites plane 0 of `rows`, which is as wide as the soup, with the soup's rows from `first_row` on.
void soup_fill(const Soup *soup, int64_t first_row, Block *rows);
// With the soup's top-left corner at (0, 0).
Pattern *soup_to_pattern(const Soup *soup, Error *error);
