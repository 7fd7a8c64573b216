// The baseline for `launch`: an empty kernel in a plain loop, with nothing of gpuvet in it.
//
//   bare_launch    microseconds a launch: without waiting, and waiting for each
#include "bare.h"

static __global__ void nothing() {}

int main() {
    const cudaStream_t stream = new_stream();
    const auto launch = [&] { nothing<<<1, 1, 0, stream>>>(); };
    printf("%.3f ", median_microseconds(stream, 4000, launch));
    printf("%.3f\n", median_microseconds(stream, 4000, [&] {
               launch();
               cudaStreamSynchronize(stream);
           }));
    require(cudaGetLastError(), "launching");
}
