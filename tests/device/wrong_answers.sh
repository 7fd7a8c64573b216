#!/usr/bin/env bash
# Every benchmark notices a wrong element, a NaN and a kernel that does nothing.
source "$(dirname "$0")/common.bash"

# A small cache spares memtest the time of emptying a large one.
export GPUVET_CACHE_BYTES=65536

# The arrays are longer than the period of their data, so that the device's check has its part.
job='
measure: {max_time: 5ms}
benchmarks:
  - {benchmark: stream, kernel: [triad, dot], precision: fp32, size: 3000008}
  - {benchmark: stream, kernel: write, size: 3000008}
  - {benchmark: flops, intensity: 2048}
  - {benchmark: transfer, direction: [h2d, d2h], size: 3000008}
  - {benchmark: transfer, direction: both, memory: mapped, size: 3000008}
  - {benchmark: fft, shape: 12x7, batch: 3, precision: fp32}
  - {benchmark: fft, shape: 12x7, batch: 3, transform: r2c, placement: in}
  - {benchmark: launch, mode: [enqueue, roundtrip]}
  - {benchmark: pipeline, size: 3000008, host_work: 1, measure: {min_samples: 6}}
  - {benchmark: fft_step, shape: 12x7, batch: 3, data: [resident, roundtrip]}
  - {benchmark: fft_distributed, shape: 12x7}
  - {benchmark: memtest, size: 3000008, pattern: random}
  - {benchmark: mandelbrot, shape: 131x97, iterations: 50, precision: [fp64, fp64_emulated]}
  - {benchmark: gemm, shape: 132x70x33, precision: [fp64, fp32]}
'
# In this shape, no planted element is so near zero that its wrong sign would be within BF16's rounding.
[[ $backends != *cuda* ]] || job+='  - {benchmark: gemm, backend: cuda, shape: 144x71x48, precision: [bf16, fp8, int8]}
  - {benchmark: launch, backend: cuda, mode: graph}'

with_fault none run_job 0 <<<"$job"
expect_all "without a fault, all is well" "status = 'ok'"

for plant in element@0 element@1 nan@0.6 nothing@0 late_element@0.4 late_nothing@0; do
    GPUVET_FAULT_AT=${plant#*@} with_fault "${plant%@*}" run_job 1 <<<"$job"
    expect_all "$plant is caught" "status = 'wrong' AND rate IS NULL AND reason LIKE '%should be%'"
    if [[ $plant == late_* ]]; then
        expect_all "$plant is caught by the second check" "reason LIKE 'after sampling%'"
    fi
done
