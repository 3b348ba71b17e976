// Runs of bits in a row of words, and bits as bytes.
#pragma once

#include <stdint.h>

#include "base/number.h"

// `count` bits, 1 to 64, from bit `at` on. It touches only the words that hold them.
static inline uint64_t bits_load(const uint64_t *row, int64_t at, int64_t count) {
    int64_t shift = at & 63;
    row += at >> 6;
    uint64_t bits = row[0] >> shift;
    if (shift + count > 64) bits |= row[1] << (64 - shift);
    return bits & low_bits(count);
}

// The reverse. `bits` has none set past `count`.
static inline void bits_store(uint64_t *row, int64_t at, int64_t count, uint64_t bits) {
    int64_t shift = at & 63;
    uint64_t mask = low_bits(count);
    row += at >> 6;
    row[0] = (row[0] & ~(mask << shift)) | bits << shift;
    if (shift + count > 64) row[1] = (row[1] & ~(mask >> (64 - shift))) | bits >> (64 - shift);
}

#define LOW_BIT_OF_EACH_BYTE 0x0101010101010101U

// Bit i of the low byte becomes the low bit of byte i.
static inline uint64_t bits_to_bytes(uint64_t bits) {
    uint64_t alone = ((bits & 0xff) * LOW_BIT_OF_EACH_BYTE) & 0x8040201008040201U;
    return ((alone + 0x7f * LOW_BIT_OF_EACH_BYTE) >> 7) & LOW_BIT_OF_EACH_BYTE;
}

static inline uint64_t bits_from_bytes(uint64_t bytes) {
    return ((bytes & LOW_BIT_OF_EACH_BYTE) * 0x0102040810204080U) >> 56;
}

// Without a library call where the baseline processor has no such instruction.
static inline uint64_t bits_count(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fU) * LOW_BIT_OF_EACH_BYTE) >> 56;
}
