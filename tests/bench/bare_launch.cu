// The yardstick for `launch`: an empty kernel in a plain loop, with nothing of gpuvet in it.
//
//   bare_launch      microseconds a launch: without waiting, and waiting for each
#include <algorithm>
#include <chrono>
#include <cstdio>

static __global__ void nothing() {}

static double median_microseconds(cudaStream_t stream, bool waits) {
    enum { ROUNDS = 51, LAUNCHES = 2000 };
    double rounds[ROUNDS];
    for (double &round : rounds) {
        const auto start = std::chrono::steady_clock::now();
        for (int i = 0; i < LAUNCHES; i++) {
            nothing<<<1, 1, 0, stream>>>();
            if (waits)
                cudaStreamSynchronize(stream);
        }
        cudaStreamSynchronize(stream);
        round = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                    .count() /
                LAUNCHES;
    }
    std::sort(rounds, rounds + ROUNDS);
    return rounds[ROUNDS / 2];
}

int main() {
    cudaStream_t stream = nullptr;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    const double enqueue = median_microseconds(stream, false);
    printf("%.3f %.3f\n", enqueue, median_microseconds(stream, true));
    return cudaGetLastError() != cudaSuccess;
}
