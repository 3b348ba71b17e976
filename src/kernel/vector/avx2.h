// x86 with AVX2.
#pragma once

#include <immintrin.h>

enum { LANES = 4 };
typedef uint64_t Vector __attribute__((vector_size(32)));

// The upper half of `first` and the lower half of `second`.
ALWAYS_INLINE __m256i straddle(Vector first, Vector second) {
    return _mm256_permute2x128_si256((__m256i)first, (__m256i)second, 0x21);
}

ALWAYS_INLINE Vector vector_lanes_up(Vector before, Vector vector) {
    return (Vector)_mm256_alignr_epi8((__m256i)vector, straddle(before, vector), 8);
}

ALWAYS_INLINE Vector vector_lanes_down(Vector vector, Vector after) {
    return (Vector)_mm256_alignr_epi8(straddle(vector, after), (__m256i)vector, 8);
}

ALWAYS_INLINE unsigned vector_nonzero_lanes(Vector vector) {
    return (unsigned)_mm256_movemask_pd((__m256d)(vector == 0)) ^ 15;
}

ALWAYS_INLINE Vector vector_multiply_halves(Vector vector) {
    return (Vector)_mm256_mul_epu32((__m256i)vector, (__m256i)(vector >> 32));
}

ALWAYS_INLINE void word_to_bytes(uint64_t word, uint8_t bytes[64]) {
    const __m256i byte_of_bit =
        _mm256_set_epi64x(0x0303030303030303, 0x0202020202020202, 0x0101010101010101, 0);
    const __m256i bit = _mm256_set1_epi64x((long long)0x8040201008040201U);
    for (int at = 0; at < 64; at += 32) {
        __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32((int)(word >> at)), byte_of_bit);
        __m256i ones = _mm256_min_epu8(_mm256_and_si256(spread, bit), _mm256_set1_epi8(1));
        _mm256_storeu_si256((void *)(bytes + at), ones);
    }
}

ALWAYS_INLINE uint64_t word_from_bytes(const uint8_t bytes[64]) {
    uint32_t low = (uint32_t)_mm256_movemask_epi8(_mm256_loadu_si256((const void *)bytes));
    uint32_t high = (uint32_t)_mm256_movemask_epi8(_mm256_loadu_si256((const void *)(bytes + 32)));
    return (uint64_t)high << 32 | low;
}
