// x86 with AVX-512, in which any function of three inputs is one instruction.
#pragma once

#include <immintrin.h>

enum { LANES = 8 };
typedef uint64_t Vector __attribute__((vector_size(64)));

#define VECTOR_LOGIC(table, a, b, c) \
    ((Vector)_mm512_ternarylogic_epi64((__m512i)(a), (__m512i)(b), (__m512i)(c), table))

ALWAYS_INLINE Vector vector_xor3(Vector a, Vector b, Vector c) {
    return VECTOR_LOGIC(0x96, a, b, c);
}

ALWAYS_INLINE Vector vector_carry(Vector sum, Vector b, Vector c) {
    return VECTOR_LOGIC(0xd4, b, c, sum);
}

ALWAYS_INLINE unsigned vector_nonzero_lanes(Vector vector) {
    return _mm512_test_epi64_mask((__m512i)vector, (__m512i)vector);
}

ALWAYS_INLINE Vector vector_lanes_up(Vector before, Vector vector) {
    return (Vector)_mm512_alignr_epi64((__m512i)vector, (__m512i)before, LANES - 1);
}

ALWAYS_INLINE Vector vector_lanes_down(Vector vector, Vector after) {
    return (Vector)_mm512_alignr_epi64((__m512i)after, (__m512i)vector, 1);
}

ALWAYS_INLINE Vector vector_multiply_halves(Vector vector) {
    return (Vector)_mm512_mul_epu32((__m512i)vector, (__m512i)(vector >> 32));
}

ALWAYS_INLINE void word_to_bytes(uint64_t word, uint8_t bytes[64]) {
    _mm512_storeu_si512(bytes, _mm512_maskz_set1_epi8(word, 1));
}

ALWAYS_INLINE uint64_t word_from_bytes(const uint8_t bytes[64]) {
    return _mm512_movepi8_mask(_mm512_loadu_si512(bytes));
}
