#include "api/gemm.h"

const NumberLayout number_layouts[NUMBER_TYPES] = {
    [NUMBER_FP64] = {8, 52}, [NUMBER_FP32] = {4, 23}, [NUMBER_BF16] = {2, 7},
    [NUMBER_FP16] = {2, 10}, [NUMBER_FP8] = {1, 3},   [NUMBER_INT32] = {4, 0},
    [NUMBER_INT8] = {1, 0}};

const char *const gemm_precision_names[] = {"fp64", "fp32", "tf32", "bf16",
                                            "fp16", "fp8",  "int8", NULL};

const GemmFormat gemm_formats[GEMM_PRECISIONS] = {
    [GEMM_FP64] = {NUMBER_FP64, NUMBER_FP64, NUMBER_FP64, MATRIX_FP64},
    [GEMM_FP32] = {NUMBER_FP32, NUMBER_FP32, NUMBER_FP32, MATRIX_NONE},
    [GEMM_TF32] = {NUMBER_FP32, NUMBER_FP32, NUMBER_FP32, MATRIX_TF32, 800},
    [GEMM_BF16] = {NUMBER_BF16, NUMBER_FP32, NUMBER_BF16, MATRIX_FP16, 800},
    [GEMM_FP16] = {NUMBER_FP16, NUMBER_FP32, NUMBER_FP16, MATRIX_FP16},
    [GEMM_FP8] = {NUMBER_FP8, NUMBER_FP32, NUMBER_BF16, MATRIX_FP8, 890},
    [GEMM_INT8] = {NUMBER_INT8, NUMBER_INT32, NUMBER_INT32, MATRIX_INT8, 610},
};
