// Cells at rest: an immutable set of live cells with their states and positions.
// It is a quadtree with shared nodes, so size follows the variety of the cells, not their number or spread.
// Patterns are reference-counted, and safe to read from several threads.
#pragma once

#include "pattern/block.h"
#include "pattern/digest.h"

typedef struct Pattern Pattern;

Pattern *pattern_retain(Pattern *pattern);
void pattern_release(Pattern *pattern); // NULL is allowed

Population pattern_population(const Pattern *pattern);
Rect pattern_bounds(const Pattern *pattern);
int pattern_highest_state(const Pattern *pattern);
// Of the cells where they lie.
Digest pattern_digest(const Pattern *pattern);

// Overwrites `picture`, which needs enough planes for the highest state.
void pattern_read(const Pattern *pattern, Viewport viewport, Block *picture);
// Visits blocks that do not overlap and together hold every live cell, in no set order.
bool pattern_each_block(const Pattern *pattern, BlockVisitor *visit, void *context, Error *error);

// Each gives a new reference. Rotation and flips keep the top-left corner of the bounds.
typedef enum Flip { FLIP_LEFT_RIGHT, FLIP_TOP_BOTTOM } Flip;
Pattern *pattern_empty(Error *error);
Pattern *pattern_translate(const Pattern *pattern, int64_t dx, int64_t dy, Error *error);
Pattern *pattern_rotate(const Pattern *pattern, int quarter_turns_clockwise, Error *error);
Pattern *pattern_flip(const Pattern *pattern, Flip flip, Error *error);
Pattern *pattern_crop(const Pattern *pattern, Rect area, Error *error);
Pattern *pattern_erase(const Pattern *pattern, Rect area, Error *error);
// Where both have a live cell, `over` wins.
Pattern *pattern_union(const Pattern *under, const Pattern *over, Error *error);
// The live cells of `from` that `taken` does not have in the same state.
Pattern *pattern_subtract(const Pattern *from, const Pattern *taken, Error *error);

// The same states at the same positions.
bool pattern_equal(const Pattern *a, const Pattern *b, bool *equal, Error *error);
