// Test data that repeats. The host makes one period of random input, and works out one period of
// the answer; the device then shows that every later period of its output equals the first. So
// every element is checked against the host's reference, in milliseconds at any size.
#pragma once

#include "api/context.h"
#include "base/random.h"
#include "geometry.h"

enum { PATTERN_BYTES = PATTERN_PACKS * PACK_BYTES };

// A host buffer of reals, 1 to 2 in size and of either sign. The last two bits of each are zero,
// which keeps three times it exact.
Buffer *pattern_random(BenchContext *bench, Precision precision, size_t size, Random *random,
                       GError **error);

// Fills `buffer` with copies of `period`.
bool pattern_spread(BenchContext *bench, const Buffer *buffer, const Buffer *period,
                    GError **error);

// A new buffer, so filled.
Buffer *pattern_allocate(BenchContext *bench, MemoryKind kind, size_t size, const Buffer *period,
                         GError **error);

// Does `buffer` hold exactly copies of the host's `period`? If not, the error is ERROR_WRONG.
bool pattern_check(BenchContext *bench, const Buffer *buffer, Precision precision,
                   const Buffer *period, GError **error);

// Is every real of a device's buffer within `tolerance` of its twin among the first `period`?
bool pattern_check_repeats(BenchContext *bench, const Buffer *buffer, Precision precision,
                           uint64_t period, double tolerance, GError **error);

// A launch after which the device's cache holds nothing of use.
bool pattern_prepare_sweep(BenchContext *bench, Launch *sweep, GError **error);
