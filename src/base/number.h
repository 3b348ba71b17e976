// Integer helpers.
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 Uint128;
__extension__ typedef __int128 Int128;

enum { UINT128_TEXT_SIZE = 40 };

// Writes decimal digits and a NUL, and returns `text`.
char *uint128_to_text(Uint128 value, char text[UINT128_TEXT_SIZE]);

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
// For a function whose speed depends on arguments that are constants.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// These three take a positive divisor.
static inline int64_t floor_div(int64_t a, int64_t divisor) {
    return a / divisor - (a % divisor < 0);
}

static inline int64_t ceil_div(int64_t a, int64_t divisor) {
    return a / divisor + (a % divisor > 0);
}

static inline int64_t floor_mod(int64_t a, int64_t divisor) {
    return a % divisor + (a % divisor < 0 ? divisor : 0);
}

// How many bits `value` needs; 0 for 0.
static inline int bit_length(uint64_t value) {
    return value ? 64 - __builtin_clzll(value) : 0;
}

// A word with its lowest `count` bits set, for a count of 0 to 64.
static inline uint64_t low_bits(int64_t count) {
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}
