// Counter-based random numbers. What a seed gives is a public promise: never change these values.
#pragma once

#include <stdint.h>

typedef enum RandomStream { RANDOM_SOUP = 1, RANDOM_CHANCE = 2, RANDOM_SCRIPT = 3 } RandomStream;

// SplitMix64's finaliser, also a good hash of one word.
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

// Word number `index` of the sequence that `key` names. It can serve as the key of another sequence.
static inline uint64_t random_at(uint64_t key, uint64_t index) {
    return random_mix(key + (index + 1) * 0x9e3779b97f4a7c15U);
}

static inline uint64_t random_key(uint64_t seed, RandomStream stream) {
    return random_at(random_mix(seed), stream);
}
