// The vector of words that the files of this folder are written over. They are compiled once for each
// instruction set, which ISA names. C's bitwise operators work on a Vector, lane by lane.
//
// Each instruction set's header gives:
//   LANES, Vector
//   vector_lanes_up(before, v)     each lane takes the lane before it, the first from `before`
//   vector_lanes_down(v, after)    each lane takes the lane after it, the last from `after`
//   vector_nonzero_lanes(v)        a bit for each lane, set if it is not 0
//   word_to_bytes, word_from_bytes 64 bits as 64 bytes of 0 or 1, and back from bytes of 0 or 255
//   vector_multiply_halves(v)      the product of each lane's two 32-bit halves
// and may give VECTOR_LOGIC, with vector_xor3 and vector_carry, in a faster form than below.
#pragma once

#include <stdint.h>
#include <string.h>

#include "base/number.h"

#if defined(ISA_avx512)
#include "kernel/vector/avx512.h"
#elif defined(ISA_avx2)
#include "kernel/vector/avx2.h"
#elif defined(ISA_neon)
#include "kernel/vector/neon.h"
#else
#include "kernel/vector/portable.h"
#endif

// Gives a function of this folder its instruction set's suffix.
#define FOR_ISA(name) JOIN_EXPANDED(name, ISA)
#define JOIN_EXPANDED(name, isa) JOIN(name, isa)
#define JOIN(name, isa) name##_##isa

ALWAYS_INLINE Vector vector_load(const uint64_t *words) {
    Vector vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

ALWAYS_INLINE void vector_store(uint64_t *words, Vector vector) {
    memcpy(words, &vector, sizeof vector);
}

ALWAYS_INLINE Vector vector_of(uint64_t word) {
    return (Vector){0} | word;
}

#ifndef VECTOR_LOGIC

// One of the 16 functions of two inputs. With a constant table the compiler keeps only its own case.
ALWAYS_INLINE Vector vector_logic2(unsigned table, Vector a, Vector b) {
    Vector flip = vector_of(table & 1 ? UINT64_MAX : 0);
    switch ((table & 1 ? ~table : table) & 15) {
    case 0x2: return flip ^ (~a & b);
    case 0x4: return flip ^ (a & ~b);
    case 0x6: return flip ^ a ^ b;
    case 0x8: return flip ^ (a & b);
    case 0xa: return flip ^ b;
    case 0xc: return flip ^ a;
    case 0xe: return flip ^ (a | b);
    default: return flip;
    }
}

// Bit 4a + 2b + c of the constant `table`, for each bit of the inputs.
#define VECTOR_LOGIC(table, a, b, c) \
    (vector_logic2(table, b, c) ^ ((a)&vector_logic2((table) ^ (table) >> 4, b, c)))

ALWAYS_INLINE Vector vector_xor3(Vector a, Vector b, Vector c) {
    return a ^ (b ^ c);
}

// That of a + b + c, given their vector_xor3. With `a` out of the way, no input has to be copied.
ALWAYS_INLINE Vector vector_carry(Vector sum, Vector b, Vector c) {
    return (b & c) | ((b ^ c) & ~sum);
}

#endif
