// A seeded generator (SplitMix64): every device gets the same inputs, and gets them quickly.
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

// Uniform from -1 up to 1.
static inline double random_signed(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-52 - 1;
}
