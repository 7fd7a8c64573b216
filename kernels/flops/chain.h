// Runs chains of fused multiply-adds, x = x * x + c. With the chosen c, a chain is chaotic and
// stays between -2 and 2, so its bits keep changing, and a missed step or a wrong bit shows at its
// end.
#pragma once

#include "pattern/pattern.h"

enum {
    CHAIN_BYTES_PER_GROUP = GROUP_SIZE * FLOPS_PACKS_PER_ITEM * PACK_BYTES,
    CHAIN_HIGHEST_INTENSITY = 16384,
};

typedef struct {
    Precision precision;
    uint32_t steps;
    Buffer *starts, *ends; // one period of each, on the host
    Kernel *kernel;
} Chains;

// An element is read and written once, and a step is two flops.
static inline double chain_steps(double intensity, Precision precision) {
    return intensity * (double)real_size(precision);
}

// Checks that the intensity gives a whole number of steps, and not too many.
bool chain_check_intensity(double intensity, Precision precision, GError **error);

// Fills in the other members of `chains`, whose precision and steps the caller has set.
bool chains_prepare(Chains *chains, BenchContext *bench, GError **error);

// Returns a launch over two buffers, whose size must be a multiple of CHAIN_BYTES_PER_GROUP.
Launch chains_launch(const Chains *chains, const Buffer *out, const Buffer *in);
