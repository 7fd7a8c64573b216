// Times a plain loop on a CUDA stream, for the baseline programs that gpuvet is compared with.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

static void require(int status, const char *what) {
    if (status != 0) {
        fprintf(stderr, "%s failed with %d\n", what, status);
        exit(EXIT_FAILURE);
    }
}

template <typename Call>
static double median_microseconds(cudaStream_t stream, int calls, Call call) {
    enum { ROUNDS = 21 };
    cudaEvent_t start = nullptr, stop = nullptr;
    require(cudaEventCreate(&start) || cudaEventCreate(&stop), "cudaEventCreate");
    float milliseconds[ROUNDS];
    for (float &round : milliseconds) {
        require(cudaEventRecord(start, stream), "cudaEventRecord");
        for (int i = 0; i < calls; i++)
            call();
        require(cudaEventRecord(stop, stream) || cudaEventSynchronize(stop) ||
                    cudaEventElapsedTime(&round, start, stop),
                "timing");
    }
    std::sort(milliseconds, milliseconds + ROUNDS);
    return 1e3 * milliseconds[ROUNDS / 2] / calls;
}

static cudaStream_t new_stream() {
    cudaStream_t stream = nullptr;
    require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreate");
    return stream;
}

// Doubles from -1 to 1, on the device.
template <typename Element> static Element *random_array(size_t count) {
    const size_t size = count * sizeof(Element);
    double *host = (double *)malloc(size);
    std::generate(host, host + size / sizeof(double), [] { return 2 * drand48() - 1; });
    Element *array = nullptr;
    require(cudaMalloc(&array, size) || cudaMemcpy(array, host, size, cudaMemcpyHostToDevice),
            "upload");
    free(host);
    return array;
}
