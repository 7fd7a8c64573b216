// The baseline for `fft` and `fft_step`: cuFFT in a plain loop, with nothing of gpuvet in it.
//
//   bare_cufft N BATCH    microseconds a call, for N x N double complex, out of place
//   bare_cufft N step     microseconds for transform, product and inverse, as one graph
#include "bare.h"

#include <cstring>
#include <cufft.h>

static __global__ void multiply(cuDoubleComplex *grid, const cuDoubleComplex *factors, int count) {
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index < count)
        grid[index] = cuCmul(grid[index], factors[index]);
}

int main(int argc, char **argv) {
    require(argc != 3, "reading N and BATCH");
    const bool is_step = strcmp(argv[2], "step") == 0;
    const int n = atoi(argv[1]), batch = is_step ? 1 : atoi(argv[2]),
              calls = (1024 + batch - 1) / batch;
    const cudaStream_t stream = new_stream();
    cuDoubleComplex *in = random_array<cuDoubleComplex>((size_t)n * n * batch);
    cuDoubleComplex *out = random_array<cuDoubleComplex>((size_t)n * n * batch);
    cufftHandle plan = 0;
    int extents[] = {n, n};
    require(cufftPlanMany(&plan, 2, extents, nullptr, 1, 0, nullptr, 1, 0, CUFFT_Z2Z, batch) ||
                cufftSetStream(plan, stream),
            "planning");
    const auto forward = [&] {
        require(cufftExecZ2Z(plan, in, out, CUFFT_FORWARD), "cufftExecZ2Z");
    };
    if (!is_step)
        return printf("%.3f\n", median_microseconds(stream, calls, forward)) < 0;

    const cuDoubleComplex *factors = random_array<cuDoubleComplex>((size_t)n * n);
    cudaGraph_t recorded = nullptr;
    cudaGraphExec_t graph = nullptr;
    require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), "cudaStreamBeginCapture");
    forward();
    multiply<<<(n * n + 255) / 256, 256, 0, stream>>>(out, factors, n * n);
    require(cufftExecZ2Z(plan, out, out, CUFFT_INVERSE) ||
                cudaStreamEndCapture(stream, &recorded) ||
                cudaGraphInstantiateWithFlags(&graph, recorded, 0),
            "recording");
    printf("%.3f\n", median_microseconds(stream, calls / 4, [&] {
               require(cudaGraphLaunch(graph, stream), "cudaGraphLaunch");
           }));
}
