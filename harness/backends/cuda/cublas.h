// What cuBLAS and cuBLASLt share. Both are opened only when they are needed, since they are large
// and an install may lack them.
#pragma once

#include "backends/cuda/session.h"

#if __has_include(<cublasLt.h>)

#include <cublasLt.h>

#define CUBLAS_LIBRARIES_IF_BUILT &cublaslt_library, &cublas_library,

extern const GemmLibrary cublaslt_library, cublas_library;

// A product's number format, as cuBLAS takes it.
typedef struct {
    cudaDataType_t input, sum, output;
    cublasComputeType_t arithmetic;
    const void *one, *zero; // of the type `sum`
} CublasFormat;

// Fails if the CUDA that gpuvet was built with lacks the precision.
bool cublas_format(GemmPrecision precision, CublasFormat *format, GError **error);

bool cublas_succeeded(cublasStatus_t status, const char *call, GError **error);

// Calls a function that is a member of the variable `plan`.
#define CUBLAS(error, function, ...) cublas_succeeded(plan->function(__VA_ARGS__), #function, error)

#else
#define CUBLAS_LIBRARIES_IF_BUILT
#endif
