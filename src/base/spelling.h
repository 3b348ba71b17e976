// Tells which names a mistyped word may have meant.
#pragma once

#include <limits.h>

enum { SPELLING_UNLIKE = INT_MAX };

// Letters added, dropped, changed or swapped, ignoring case; SPELLING_UNLIKE if that is too many for a slip.
// A word that only stops short of the name, or runs on past it, is never unlike it.
int spelling_distance(const char *word, const char *name);
