// 64-bit Arm.
#pragma once

#include <arm_neon.h>

enum { LANES = 2 };
typedef uint64_t Vector __attribute__((vector_size(16)));

ALWAYS_INLINE Vector vector_lanes_up(Vector before, Vector vector) {
    return (Vector)vextq_u64((uint64x2_t)before, (uint64x2_t)vector, 1);
}

ALWAYS_INLINE Vector vector_lanes_down(Vector vector, Vector after) {
    return (Vector)vextq_u64((uint64x2_t)vector, (uint64x2_t)after, 1);
}

ALWAYS_INLINE unsigned vector_nonzero_lanes(Vector vector) {
    return (unsigned)(vector[0] != 0) | (unsigned)(vector[1] != 0) << 1;
}

ALWAYS_INLINE Vector vector_multiply_halves(Vector vector) {
    return (Vector)vmull_u32(vmovn_u64((uint64x2_t)vector), vshrn_n_u64((uint64x2_t)vector, 32));
}

ALWAYS_INLINE uint8x16_t bit_of_each_byte(void) {
    return vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201U));
}

ALWAYS_INLINE void word_to_bytes(uint64_t word, uint8_t bytes[64]) {
    for (int at = 0; at < 64; at += 16) {
        uint8x16_t spread =
            vcombine_u8(vdup_n_u8((uint8_t)(word >> at)), vdup_n_u8((uint8_t)(word >> (at + 8))));
        vst1q_u8(bytes + at, vshrq_n_u8(vtstq_u8(spread, bit_of_each_byte()), 7));
    }
}

ALWAYS_INLINE uint64_t word_from_bytes(const uint8_t bytes[64]) {
    uint8x16_t bits[4];
    for (int part = 0; part < 4; part++)
        bits[part] = vandq_u8(vld1q_u8(bytes + 16 * part), bit_of_each_byte());
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(bits[0], bits[1]), vpaddq_u8(bits[2], bits[3]));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
}
