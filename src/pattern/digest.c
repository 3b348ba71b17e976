#include "pattern/digest.h"

#include "base/random.h"

// The prime 2^64 - 59, modulo which 2 has the greatest possible order. With base 2, a row's words are its
// digits.
enum { PRIME_GAP = 59 };
static const uint64_t PRIME = -(uint64_t)PRIME_GAP;
static const uint64_t ROW_BASE = 0x9e3779b97f4a7c15U;

static Digest reduce(Uint128 value) {
    value = (value >> 64) * PRIME_GAP + (uint64_t)value;
    value = (value >> 64) * PRIME_GAP + (uint64_t)value;
    return (uint64_t)(value >= PRIME ? value - PRIME : value);
}

Digest digest_add(Digest a, Digest b) {
    return a >= PRIME - b ? a - (PRIME - b) : a + b;
}

Digest digest_multiply(Digest digest, Digest factor) {
    return reduce((Uint128)digest * factor);
}

static Digest power(Digest base, uint64_t exponent) {
    Digest result = 1;
    for (; exponent; exponent >>= 1, base = digest_multiply(base, base))
        if (exponent & 1) result = digest_multiply(result, base);
    return result;
}

// `inverse` is that of `base`: small negative powers are then as quick as small positive ones.
static Digest signed_power(Digest base, Digest inverse, int64_t exponent) {
    return exponent < 0 ? power(inverse, -(uint64_t)exponent) : power(base, (uint64_t)exponent);
}

Digest digest_move_factor(int64_t dx, int64_t dy) {
    static const uint64_t ROW_BASE_INVERSE = 0x1b31fd932dd6dc65U;
    return digest_multiply(signed_power(2, PRIME / 2 + 1, dx), signed_power(ROW_BASE, ROW_BASE_INVERSE, dy));
}

static Digest digest_of_row(const uint64_t *row, int64_t width) {
    int64_t last = (width - 1) / 64;
    uint64_t digest = row[last] & low_bits(width - 64 * last);
    while (last--) digest = reduce((Uint128)digest << 64 | row[last]);
    return digest;
}

Digest digest_of_block(const Block *block) {
    Digest total = 0;
    for (int plane = 0; plane < block->planes && block->width > 0; plane++) {
        Digest digest = 0;
        for (int64_t y = block->height; y--;)
            digest =
                reduce((Uint128)digest * ROW_BASE + digest_of_row(block_row(block, plane, y), block->width));
        total = digest_add(total, digest_multiply(digest, random_at(0, (uint64_t)plane)));
    }
    return total;
}
