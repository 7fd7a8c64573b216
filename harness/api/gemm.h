// Describes a product of dense matrices, for a back end's library to compute.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    MATRIX_NONE,
    MATRIX_FP64,
    MATRIX_TF32,
    MATRIX_FP16,
    MATRIX_FP8,
    MATRIX_INT8,
    MATRIX_KINDS
} MatrixUnits;

// How one element is stored.
typedef enum {
    NUMBER_FP64,
    NUMBER_FP32,
    NUMBER_BF16,
    NUMBER_FP16,
    NUMBER_FP8, // E4M3
    NUMBER_INT32,
    NUMBER_INT8,
    NUMBER_TYPES
} NumberType;

// A floating-point number has a sign, then its exponent, then its fraction.
typedef struct {
    size_t bytes;
    uint32_t fraction_bits; // 0 for an integer
} NumberLayout;

extern const NumberLayout number_layouts[NUMBER_TYPES];

typedef enum {
    GEMM_FP64,
    GEMM_FP32,
    GEMM_TF32,
    GEMM_BF16,
    GEMM_FP16,
    GEMM_FP8,
    GEMM_INT8,
    GEMM_PRECISIONS
} GemmPrecision;

extern const char *const gemm_precision_names[];

typedef struct {
    NumberType input; // of A and B
    NumberType sum;
    NumberType output;             // of C
    MatrixUnits units;             // that may do the arithmetic
    int first_nvidia_architecture; // that has the format, such as 800 for sm_80; 0 if all have it
} GemmFormat;

extern const GemmFormat gemm_formats[GEMM_PRECISIONS];

// C is m x n. The rows of A, the columns of B and the columns of C are each contiguous.
typedef struct {
    uint64_t m, n, k;
    GemmPrecision precision;
    // FP8 matrix units keep fewer digits of a sum than FP32 has. Unless this is set, the library
    // adds their partial sums in FP32 at intervals.
    bool has_fast_accumulation;
} Product;
