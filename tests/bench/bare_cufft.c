// The yardstick for `fft`: cuFFT in a plain loop, with nothing of gpuvet in it.
//
//   bare_cufft N BATCH      microseconds a call, for N x N double complex, out of place
#include <cuda_runtime_api.h>
#include <cufft.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 21, TRANSFORMS_IN_A_ROUND = 1024 };

static void require(int status, const char *what) {
    if (status != 0) {
        fprintf(stderr, "bare_cufft: %s failed with %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

static int compare(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

int main(int argc, char **argv) {
    require(argc != 3, "reading N and BATCH");
    const int n = (int)strtol(argv[1], NULL, 10), batch = (int)strtol(argv[2], NULL, 10);
    const size_t reals = (size_t)2 * n * n * batch, size = reals * sizeof(double);
    double *host = malloc(size);
    for (size_t i = 0; i < reals; i++)
        host[i] = 2 * drand48() - 1;
    void *in = NULL, *out = NULL;
    require(cudaMalloc(&in, size) || cudaMalloc(&out, size), "cudaMalloc");
    require(cudaMemcpy(in, host, size, cudaMemcpyHostToDevice), "cudaMemcpy");
    free(host);

    cufftHandle plan = 0;
    cudaEvent_t start = NULL, stop = NULL;
    require(cufftPlanMany(&plan, 2, (int[]){n, n}, NULL, 1, 0, NULL, 1, 0, CUFFT_Z2Z, batch),
            "cufftPlanMany");
    require(cudaEventCreate(&start) || cudaEventCreate(&stop), "cudaEventCreate");
    const int calls = (TRANSFORMS_IN_A_ROUND + batch - 1) / batch;
    float milliseconds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        require(cudaEventRecord(start, NULL), "cudaEventRecord");
        for (int call = 0; call < calls; call++)
            require(cufftExecZ2Z(plan, in, out, CUFFT_FORWARD), "cufftExecZ2Z");
        require(cudaEventRecord(stop, NULL) || cudaEventSynchronize(stop) ||
                    cudaEventElapsedTime(&milliseconds[round], start, stop),
                "timing");
    }
    qsort(milliseconds, ROUNDS, sizeof *milliseconds, compare);
    printf("%.3f\n", 1e3 * milliseconds[ROUNDS / 2] / calls);
    return EXIT_SUCCESS;
}
