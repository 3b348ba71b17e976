// Collects cells, in any order, into a Pattern. Later live cells replace earlier ones; dead ones are skipped.
#pragma once

#include "pattern/pattern.h"

typedef struct PatternBuilder PatternBuilder;

PatternBuilder *builder_create(Error *error);
void builder_destroy(PatternBuilder *builder); // NULL is allowed

// These fail for a live cell past COORDINATE_LIMIT.
bool builder_add_run(PatternBuilder *builder, int64_t x, int64_t y, int64_t length, int state, Error *error);
// Cells of state 1: bit i is cell (x + i, y).
bool builder_add_bits(PatternBuilder *builder, int64_t x, int64_t y, uint64_t bits, Error *error);
bool builder_add_block(PatternBuilder *builder, const Block *cells, int64_t x, int64_t y, Error *error);

// Destroys the builder, also on failure.
Pattern *builder_finish(PatternBuilder *builder, Error *error);
