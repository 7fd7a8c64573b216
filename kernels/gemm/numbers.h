// Generates the elements of gemm's matrices in each format. tests/bench uses this file too.
#pragma once

#include "api/gemm.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

// The rows of A repeat with the first period, and the columns of B with the second. Being prime,
// neither lines up with a library's tiles.
enum { GEMM_ROW_PERIOD = 61, GEMM_COLUMN_PERIOD = 67 };

static inline size_t gemm_width(GemmFormat format) {
    return format == GEMM_FP64 ? 8 : format >= GEMM_BF16 ? 2 : 4;
}

// Stores a random number from -1 to 1, with all the digits that the format has, and returns it.
static inline double gemm_draw(Random *random, GemmFormat format, void *to) {
    const double wide = random_signed(random);
    float narrow = (float)wide;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    if (format < GEMM_BF16) {
        memcpy(to, format == GEMM_FP64 ? (const void *)&wide : &narrow, gemm_width(format));
        return format == GEMM_FP64 ? wide : (double)narrow;
    }
    // What is too small for a normal FP16 becomes zero.
    const bool is_tiny = fabs(wide) < 0x1p-14;
    bits &= is_tiny ? 0 : format == GEMM_BF16 ? 0xffff0000U : 0xffffe000U;
    const uint16_t half = (uint16_t)(format == GEMM_BF16 || is_tiny
                                         ? bits >> 16
                                         : (bits >> 16 & 0x8000) | (((bits & 0x7fffffffU) >> 13) -
                                                                    ((127U - 15) << 10)));
    memcpy(to, &half, sizeof half);
    memcpy(&narrow, &bits, sizeof narrow);
    return (double)narrow;
}
