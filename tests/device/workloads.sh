#!/usr/bin/env bash
# fft_step, mandelbrot and gemm are right with every parameter, at odd sizes, and count as documented.
source "$(dirname "$0")/common.bash"

run_job 0 <<'JOB'
measure: {max_time: 5ms, min_samples: 6}
benchmarks:
  - {benchmark: fft_step, shape: 12x7, batch: 3, precision: [fp32, fp64], data: [resident, roundtrip], launch: [direct, graph]}
  - {benchmark: fft_step, shape: [2, 5x6x8], library: vkfft, launch: [direct, graph]}
  - {benchmark: mandelbrot, shape: [1, 131x97], iterations: [1, 7, 1200], precision: [fp32, fp64, fp64_emulated]}
  - {benchmark: gemm, shape: [1, 131x70x33, 256x512x4096], precision: [fp64, fp32, tf32, bf16, fp16]}
JOB
only_cuda="benchmark = 'gemm' OR json_extract(params, '$.launch') IS 'graph'"
expect_all "every case is ok" "status = 'ok' OR status = 'skipped' AND (reason LIKE '%without VkFFT%' OR reason LIKE '%sm_80%')" \
    "backend = 'cuda' OR NOT ($only_cuda)"
if [[ $backends == *opencl* ]]; then
    expect_all "what only CUDA has is skipped" "status = 'skipped' AND reason LIKE '%CUDA%'" "backend = 'opencl' AND ($only_cuda)"
fi
expect_all "each grid of a batch counts a step" "abs(rate * seconds - 3) < 1e-9" "status = 'ok' AND params LIKE '%12x7%'"
expect_all "pixels are counted" "abs(rate * 1e6 * seconds - 131 * 97) < 1e-6" "params LIKE '%131x97%'"
if [[ $backends == *cuda* ]]; then
    expect_all "a product has 2mnk flops" "abs(rate * 1e9 * seconds - 2 * 131 * 70 * 33) < 0.01" "status = 'ok' AND params LIKE '%131x70%'"
    expect_all "the units are named" \
        "json_extract(facts, '$.units') = iif(params LIKE '%fp32%', 'ordinary cores', 'tensor cores')" \
        "status = 'ok' AND params LIKE '%x4096%' AND (params LIKE '%fp32%' OR params LIKE '%bf16%' OR params LIKE '%tf32%')"
fi

if [[ $kind == cpu ]]; then
    POCL_EXTRA_BUILD_FLAGS=-cl-unsafe-math-optimizations run_job 1 <<<'benchmarks: [{benchmark: mandelbrot, shape: 64x64, precision: fp64_emulated}]'
    expect_all "a compiler that removes the extra digits is caught" "status = 'wrong' AND reason LIKE '%lacks its extra digits'"
fi
