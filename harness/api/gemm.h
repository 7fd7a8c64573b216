// Describes a product of dense matrices, for a back end's library to compute.
#pragma once

#include <stdint.h>

// TF32 is stored as FP32. All but FP64 add up in FP32.
typedef enum { GEMM_FP64, GEMM_FP32, GEMM_TF32, GEMM_BF16, GEMM_FP16 } GemmFormat;

// C is m x n. The rows of A, the columns of B and the columns of C are each contiguous.
typedef struct {
    uint64_t m, n, k;
    GemmFormat format;
} GemmShape;
