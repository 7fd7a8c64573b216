#!/usr/bin/env bash
# fft_step and mandelbrot are right with every parameter, at odd sizes, and count as documented.
source "$(dirname "$0")/common.bash"

run_job 0 <<'JOB'
measure: {max_time: 5ms, min_samples: 6}
benchmarks:
  - {benchmark: fft_step, shape: 12x7, batch: 3, precision: [fp32, fp64], data: [resident, roundtrip], launch: [direct, graph]}
  - {benchmark: fft_step, shape: [2, 5x6x8], library: vkfft, launch: [direct, graph]}
  - {benchmark: mandelbrot, shape: [1, 131x97], iterations: [1, 7, 1200], precision: [fp32, fp64, fp64_emulated]}
JOB
only_cuda="json_extract(params, '$.launch') IS 'graph'"
expect_all "every case is ok" "status = 'ok' OR status = 'skipped' AND reason LIKE '%without VkFFT%'" \
    "backend = 'cuda' OR NOT ($only_cuda)"
if [[ $backends == *opencl* ]]; then
    expect_all "what only CUDA has is skipped" "status = 'skipped' AND reason LIKE '%CUDA%'" "backend = 'opencl' AND ($only_cuda)"
fi
expect_all "each grid of a batch counts a step" "abs(rate * seconds - 3) < 1e-9" "status = 'ok' AND params LIKE '%12x7%'"
expect_all "pixels are counted" "abs(rate * 1e6 * seconds - 131 * 97) < 1e-6" "params LIKE '%131x97%'"

if [[ $kind == cpu ]]; then
    POCL_EXTRA_BUILD_FLAGS=-cl-unsafe-math-optimizations run_job 1 <<<'benchmarks: [{benchmark: mandelbrot, shape: 64x64, precision: fp64_emulated}]'
    expect_all "a compiler that removes the extra digits is caught" "status = 'wrong' AND reason LIKE '%lacks its extra digits'"
fi
