// A seeded random number generator (SplitMix64), so that every device gets the same inputs,
// quickly.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

// Returns a uniform number in [-1, 1).
static inline double random_signed(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-52 - 1;
}
