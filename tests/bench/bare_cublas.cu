// The baseline for `gemm`: cublasGemmEx in a plain loop, on the same matrices.
//
//   bare_cublas N fp64|bf16    GFLOP/s, for N x N x N
#include "bare.h"
#include "gemm/numbers.h"

#include <cublas_v2.h>
#include <vector>

static void *matrix(size_t n, size_t period, GemmFormat format) {
    const size_t width = gemm_width(format);
    std::vector<char> host(n * n * width);
    Random random = {period};
    for (size_t i = 0; i < n * n; i++) {
        if (i < period * n)
            gemm_draw(&random, format, &host[i * width]);
        else
            memcpy(&host[i * width], &host[(i - period * n) * width], width);
    }
    void *array = nullptr;
    require(cudaMalloc(&array, host.size()) ||
                cudaMemcpy(array, host.data(), host.size(), cudaMemcpyHostToDevice),
            "upload");
    return array;
}

int main(int argc, char **argv) {
    require(argc != 3, "reading N and the precision");
    const int n = atoi(argv[1]);
    const bool is_wide = strcmp(argv[2], "fp64") == 0;
    const GemmFormat format = is_wide ? GEMM_FP64 : GEMM_BF16;
    const cudaDataType_t type = is_wide ? CUDA_R_64F : CUDA_R_16BF;
    void *a = matrix(n, GEMM_ROW_PERIOD, format), *b = matrix(n, GEMM_COLUMN_PERIOD, format),
         *c = matrix(n, 1, format);
    const cudaStream_t stream = new_stream();
    cublasHandle_t handle = nullptr;
    require(cublasCreate(&handle) || cublasSetStream(handle, stream), "cublasCreate");
    const double wide[] = {1, 0};
    const float narrow[] = {1, 0};
    const double microseconds = median_microseconds(stream, is_wide ? 3 : 32, [&] {
        require(cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, n, n, n,
                             is_wide ? (const void *)wide : narrow, a, type, n, b, type, n,
                             is_wide ? (const void *)(wide + 1) : narrow + 1, c, type, n,
                             is_wide ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F,
                             CUBLAS_GEMM_DEFAULT),
                "cublasGemmEx");
    });
    printf("%.0f\n", 2e-3 * n * n * n / microseconds);
}
