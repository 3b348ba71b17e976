#include "kernel/vector/adders.h"

ALWAYS_INLINE uint64_t count_bits(Vector vector) {
    uint64_t lanes[LANES], count = 0;
    vector_store(lanes, vector);
    for (int lane = 0; lane < LANES; lane++) count += (uint64_t)__builtin_popcountll(lanes[lane]);
    return count;
}

ALWAYS_INLINE Vector live_at(const MaskedWords *cells, int planes, size_t at) {
    Vector live = vector_load(cells->words + at);
    for (int plane = 1; plane < planes; plane++)
        live |= vector_load(cells->words + (size_t)plane * cells->plane_stride + at);
    return cells->mask ? live & vector_load(cells->mask + at) : live;
}

// Adds two vectors into `total`, and gives the carry.
ALWAYS_INLINE Vector add_into(Vector *total, Vector a, Vector b) {
    Sum sum = add3(*total, a, b);
    *total = sum.ones;
    return sum.twos;
}

// Harley and Seal's way: adders leave only one vector in eight to be counted.
ALWAYS_INLINE uint64_t count_planes(const MaskedWords *cells, int planes) {
    Vector ones = vector_of(0), twos = ones, fours = ones;
    uint64_t population = 0;
    size_t at = 0;
    while (at + 8 * LANES <= cells->count) {
        Vector pairs[4];
        for (int pair = 0; pair < 4; pair++, at += 2 * LANES)
            pairs[pair] = add_into(&ones, live_at(cells, planes, at), live_at(cells, planes, at + LANES));
        Vector first = add_into(&twos, pairs[0], pairs[1]), second = add_into(&twos, pairs[2], pairs[3]);
        population += 8 * count_bits(add_into(&fours, first, second));
    }
    if (at > 0) population += count_bits(ones) + 2 * count_bits(twos) + 4 * count_bits(fours);
    for (; at < cells->count; at++) {
        uint64_t live = 0;
        for (int plane = 0; plane < planes; plane++)
            live |= cells->words[(size_t)plane * cells->plane_stride + at];
        population += (uint64_t)__builtin_popcountll(cells->mask ? live & cells->mask[at] : live);
    }
    return population;
}

uint64_t FOR_ISA(count_live)(const MaskedWords *cells) {
    return cells->planes == 1 ? count_planes(cells, 1) : count_planes(cells, cells->planes);
}

// After the NH hash of UMAC.
uint64_t FOR_ISA(hash_cells)(const MaskedWords *cells, const uint64_t *keys) {
    uint64_t hash = 0;
    Vector any = vector_of(0);
    for (int plane = 0; plane < cells->planes; plane++) {
        const uint64_t *words = cells->words + (size_t)plane * cells->plane_stride;
        Vector sums = vector_of(0);
        size_t at = 0;
        for (; at + LANES <= cells->count; at += LANES) {
            Vector key = vector_load(keys + at),
                   live = vector_load(words + at) & vector_load(cells->mask + at);
            any |= live;
            sums += vector_multiply_halves(live ^ key);
        }
        for (; at < cells->count; at++) {
            any |= words[at] & cells->mask[at];
            hash += random_mix(words[at] & cells->mask[at]) * (keys[at] | 1);
        }
        uint64_t lanes[LANES];
        vector_store(lanes, sums);
        for (int lane = 0; lane < LANES; lane++) hash += lanes[lane];
        hash = random_mix(hash);
    }
    return vector_nonzero_lanes(any) ? hash : 0;
}

ALWAYS_INLINE void gather_rows(uint64_t *window, const uint64_t *const tiles[3], int first, int count) {
    const uint64_t *west = tiles[0] + first, *middle = tiles[1] + first, *east = tiles[2] + first;
    for (int row = 0; row < count; row += LANES)
        vector_store(window + row, vector_load(west + row) >> (TILE_SIDE - TILE_MARGIN) |
                                       vector_load(middle + row) << TILE_MARGIN |
                                       vector_load(east + row) << (TILE_SIDE + TILE_MARGIN));
}

void FOR_ISA(gather_window)(uint64_t window[WINDOW_SIDE], const uint64_t *const around[9]) {
    gather_rows(window, around, TILE_SIDE - TILE_MARGIN, TILE_MARGIN);
    gather_rows(window + TILE_MARGIN, around + 3, 0, TILE_SIDE);
    gather_rows(window + TILE_MARGIN + TILE_SIDE, around + 6, 0, TILE_MARGIN);
}

ALWAYS_INLINE unsigned is_any(Vector vector) {
    return vector_nonzero_lanes(vector) != 0;
}

// Which of three tiles side by side can see the middle one's changes.
ALWAYS_INLINE unsigned watchers_of(Vector changes) {
    uint64_t west = low_bits(TILE_MARGIN), east = west << (TILE_SIDE - TILE_MARGIN);
    return is_any(changes & west) | is_any(changes) << 1 | is_any(changes & east) << 2;
}

unsigned FOR_ISA(scatter_window)(const uint64_t window[WINDOW_SIDE], const uint64_t *before,
                                 uint64_t *after) {
    Vector live = vector_of(0), top = live, bottom = live, anywhere = live;
#pragma GCC unroll 48
    for (int row = 0; row < TILE_SIDE; row += LANES) {
        Vector cells = vector_load(window + TILE_MARGIN + row) >> TILE_MARGIN & low_bits(TILE_SIDE);
        Vector difference = cells ^ vector_load(before + row);
        vector_store(after + row, cells);
        live |= cells;
        anywhere |= difference;
        if (row < TILE_MARGIN) top |= difference;
        if (row >= TILE_SIDE - TILE_MARGIN) bottom |= difference;
    }
    return watchers_of(top) | watchers_of(anywhere) << 3 | watchers_of(bottom) << 6 |
           is_any(live) * SCATTER_IS_LIVE;
}
