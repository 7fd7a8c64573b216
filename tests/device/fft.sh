#!/usr/bin/env bash
# fft is right with every parameter, in one to three dimensions, at odd and prime sizes.
source "$(dirname "$0")/common.bash"

run_job 0 <<'JOB'
measure: {max_time: 5ms}
benchmarks:
  - benchmark: fft
    library: [cufft, vkfft]
    shape: 12x7
    precision: [fp32, fp64]
    transform: [c2c, r2c]
    placement: [in, out]
    batch: 3
  - {benchmark: fft, shape: [2, 97, 5x6x8], transform: [c2c, r2c], batch: 5}
  - {benchmark: fft, shape: 19x64, precision: fp32}
JOB

impossible="backend = 'opencl' AND json_extract(params, '$.library') = 'cufft'"
no_vkfft="status = 'skipped' AND reason LIKE '%without VkFFT%'"
expect_all "every case is ok" "status = 'ok' OR ($no_vkfft)" "NOT ($impossible)"
if [[ $backends == *opencl* ]]; then
    expect_all "cuFFT is skipped under OpenCL" "status = 'skipped' AND reason LIKE '%CUDA%'" "$impossible"
fi
expect_all "auto is recorded as the library that ran" \
    "json_extract(params, '$.library') = iif(backend = 'cuda', 'cufft', 'vkfft')" \
    "status = 'ok' AND json_extract(params, '$.shape') = '97'"
expect_none "the library is part of the workload key" \
    "SELECT workload_key FROM results WHERE workload_key LIKE '%fft=%' OR workload_key LIKE '%library%'"
# 3 * 5 * 84 * log2(84), and half that from real input.
expect_all "the flops are nominal" \
    "abs(rate * 1e9 * seconds - 8054.32 / iif(json_extract(params, '$.transform') = 'r2c', 2, 1)) < 0.01" \
    "status = 'ok' AND json_extract(params, '$.shape') = '12x7'"
expect_all "the planning time is kept" \
    "(SELECT value FROM metrics WHERE result_id = results.result_id AND name = 'plan_seconds') > 0" \
    "status = 'ok'"
