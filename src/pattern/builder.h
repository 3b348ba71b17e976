// Collects cells, in any order, into a Pattern. Later live cells replace earlier ones; dead ones are skipped.
#pragma once

#include "pattern/pattern.h"

typedef struct PatternBuilder PatternBuilder;

PatternBuilder *builder_create(Error *error);
void builder_destroy(PatternBuilder *builder); // NULL is allowed

// These fail for a live cell past COORDINATE_LIMIT.
bool builder_add_run(PatternBuilder *builder, int64_t x, int64_t y, int64_t length, int state, Error *error);
// Bit i of word p is bit p of the state of cell (x + i, y).
bool builder_add_words(PatternBuilder *builder, int64_t x, int64_t y, const uint64_t *words, int planes,
                       Error *error);
bool builder_add_block(PatternBuilder *builder, const Block *cells, int64_t x, int64_t y, Error *error);

// Destroys the builder, also on failure.
Pattern *builder_finish(PatternBuilder *builder, Error *error);
