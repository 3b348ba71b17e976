// Plain C: a vector is one word.
#pragma once

#include "pattern/bits.h"

enum { LANES = 1 };
typedef uint64_t Vector;

ALWAYS_INLINE Vector vector_lanes_up(Vector before, Vector vector) {
    (void)vector;
    return before;
}

ALWAYS_INLINE Vector vector_lanes_down(Vector vector, Vector after) {
    (void)vector;
    return after;
}

ALWAYS_INLINE unsigned vector_nonzero_lanes(Vector vector) {
    return vector != 0;
}

ALWAYS_INLINE Vector vector_multiply_halves(Vector vector) {
    return (vector >> 32) * (uint32_t)vector;
}

ALWAYS_INLINE void word_to_bytes(uint64_t word, uint8_t bytes[64]) {
    for (int at = 0; at < 64; at += 8) {
        uint64_t eight = bits_to_bytes(word >> at);
        memcpy(bytes + at, &eight, 8);
    }
}

ALWAYS_INLINE uint64_t word_from_bytes(const uint8_t bytes[64]) {
    uint64_t word = 0, eight;
    for (int at = 0; at < 64; at += 8) {
        memcpy(&eight, bytes + at, 8);
        word |= bits_from_bytes(eight) << at;
    }
    return word;
}
