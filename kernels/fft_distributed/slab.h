// Fills and checks the part of a separable grid that one member holds.
#pragma once

#include "api/context.h"
#include "fft_distributed/separable.h"

// A run of rows or of columns.
typedef struct {
    uint64_t first, count;
} Slab;

// Splits `count` rows or columns among the members as evenly as can be.
static inline Slab slab_of(uint64_t count, int members, int member) {
    const uint64_t first = (uint64_t)member * count / (uint64_t)members;
    return (Slab){first, (uint64_t)(member + 1) * count / (uint64_t)members - first};
}

// A rectangle of the grid, and where it lies in a device buffer. It is stored in lines: its rows,
// or its columns if it is transposed.
typedef struct {
    const Buffer *buffer;
    Precision precision;
    Slab rows, columns;
    Domain row_domain, column_domain;
    bool is_transposed;
    uint64_t offset, line_stride; // in complex elements
} Block;

// The block's lines must have no gaps between them.
bool block_fill(BenchContext *bench, const Separable *data, const Block *block, GError **error);

// Checks every element. Raises `worst` to the largest error found, as a share of its tolerance.
bool block_check(BenchContext *bench, const Separable *data, const Block *block, double *worst,
                 GError **error);
