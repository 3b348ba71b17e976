// A cell's random number, from the seed, the generation and its position alone.
// What a seed gives is a public promise: never change these values.
#pragma once

#include "base/random.h"

static inline uint64_t draw_row_key(uint64_t seed, int64_t generation, int64_t y) {
    return random_at(random_at(random_key(seed, RANDOM_CHANCE), (uint64_t)generation), (uint64_t)y);
}

// Shared by the cells of a row whose x differs only in its low 32 bits.
static inline uint64_t draw_span_key(uint64_t row_key, int64_t x) {
    return random_at(row_key, (uint64_t)x >> 32);
}

// In 32-bit arithmetic, so that a vector holds many.
static inline uint32_t draw_in_span(uint64_t span_key, uint32_t x) {
    uint32_t value = x + (uint32_t)span_key;
    value = (value ^ (value >> 16)) * 0x7feb352dU;
    value = ((value ^ (value >> 15)) + (uint32_t)(span_key >> 32)) * 0x846ca68bU;
    return value ^ (value >> 16);
}

static inline uint32_t draw_at(uint64_t row_key, int64_t x) {
    return draw_in_span(draw_span_key(row_key, x), (uint32_t)x);
}
