#include "backends/cuda/cublas.h"

#ifdef CUBLAS_VER_MAJOR

static const cudaDataType_t types[NUMBER_TYPES] = {
    [NUMBER_FP64] = CUDA_R_64F,    [NUMBER_FP32] = CUDA_R_32F,  [NUMBER_BF16] = CUDA_R_16BF,
    [NUMBER_FP16] = CUDA_R_16F,    [NUMBER_INT32] = CUDA_R_32I, [NUMBER_INT8] = CUDA_R_8I,
#if CUDART_VERSION >= 11080
    [NUMBER_FP8] = CUDA_R_8F_E4M3,
#endif
};

bool cublas_format(GemmPrecision precision, CublasFormat *format, GError **error) {
    static const double zero = 0, fp64_one = 1; // zero has the same bits in every type
    static const float fp32_one = 1;
    static const int32_t int32_one = 1;
    static const struct {
        cublasComputeType_t arithmetic;
        const void *one;
    } sums[NUMBER_TYPES] = {[NUMBER_FP64] = {CUBLAS_COMPUTE_64F, &fp64_one},
                            [NUMBER_FP32] = {CUBLAS_COMPUTE_32F, &fp32_one},
                            [NUMBER_INT32] = {CUBLAS_COMPUTE_32I, &int32_one}};
    const GemmFormat *own = &gemm_formats[precision];
    *format = (CublasFormat){types[own->input],
                             types[own->sum],
                             types[own->output],
                             own->units == MATRIX_TF32 ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                       : sums[own->sum].arithmetic,
                             sums[own->sum].one,
                             &zero};
    return CUDART_VERSION >= 11080 || precision != GEMM_FP8 ||
           FAIL(error, ERROR_UNAVAILABLE, "fp8 needs a gpuvet built with CUDA 11.8 or later");
}

bool cublas_succeeded(cublasStatus_t status, const char *call, GError **error) {
    if (status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_ARCH_MISMATCH)
        return FAIL(error, ERROR_UNSUPPORTED,
                    "cuBLAS cannot do this precision and shape on this card");
    if (status == CUBLAS_STATUS_ALLOC_FAILED)
        return FAIL(error, ERROR_NO_MEMORY, "%s: cuBLAS is out of memory", call);
    return status == CUBLAS_STATUS_SUCCESS ||
           FAIL(error, ERROR_FAILED, "%s: cuBLAS error %d", call, (int)status);
}

#endif
