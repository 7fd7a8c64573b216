#!/usr/bin/env bash
# gemm is right in every precision and library, at odd sizes, and says why it skips the rest.
source "$(dirname "$0")/common.bash"

run_job 0 <<'JOB'
measure: {max_time: 5ms, min_samples: 6}
benchmarks:
  - {benchmark: gemm, shape: [1, 131x70x33, 256x512x4096], precision: [fp64, fp32, tf32, bf16, fp16]}
  - {benchmark: gemm, shape: [16x1x16, 144x70x48, 256x512x4096, 64x64x262144], precision: [fp8, int8]}
  - {benchmark: gemm, shape: [144x70x48, 256x512x4096, 64x64x262144], precision: fp8, accumulation: fast}
  - {benchmark: gemm, shape: 131x70x33, precision: fp8}
  - {benchmark: gemm, shape: 144x70x48, precision: [fp64, fp32, bf16, fp8, int8], library: [cublas, cublaslt, clblast]}
  # This one is large enough that CLBlast makes padded copies.
  - {benchmark: gemm, shape: 1021x1019x1023}
JOB
precision="json_extract(params, '$.precision')"
library="coalesce(json_extract(params, '$.library'), 'cublaslt')"
expect_all "a product has 2mnk flops" "abs(rate * 1e9 * seconds - 2 * 131 * 70 * 33) < 0.01" "status = 'ok' AND params LIKE '%131x70%'"
expect_all "the library is named" "json_extract(facts, '$.library') = $library" "status = 'ok'"
expect_all "a library is skipped under the other API" "cause = 'unsupported' AND reason LIKE '%runs only under%'" \
    "(backend = 'cuda') = ($library = 'clblast')"

if [[ $backends == *opencl* ]]; then
    expect_all "CLBlast computes FP32 and FP64" "status = 'ok'" "backend = 'opencl' AND $library = 'clblast' AND $precision IN ('fp32', 'fp64')"
    expect_all "narrower numbers need CUDA" "cause = 'unsupported' AND reason LIKE '%needs CUDA%'" \
        "backend = 'opencl' AND $library = 'clblast' AND $precision NOT IN ('fp32', 'fp64')"
fi
if [[ $backends == *cuda* ]]; then
    expect_all "cuBLAS computes all that the card has" \
        "CASE WHEN $precision = 'fp8' AND params LIKE '%131x70%' THEN reason LIKE '%multiples of 16%'
              WHEN $precision = 'fp8' AND $library = 'cublas' THEN reason LIKE '%needs library: cublaslt%'
              ELSE status = 'ok' OR reason LIKE '%needs a card of sm_%' END" "backend = 'cuda' AND $library <> 'clblast'"
    expect_all "the units are named" \
        "json_extract(facts, '$.units') = iif($precision = 'fp32', 'ordinary cores', 'tensor cores')" \
        "backend = 'cuda' AND status = 'ok' AND params LIKE '%x4096%' AND $precision IN ('fp32', 'tf32', 'bf16', 'fp8')"
    expect_all "several algorithms are tried" "$(metric algorithms) > 1" \
        "backend = 'cuda' AND params LIKE '%x4096%' AND $precision = 'fp32'"
fi

if [[ $kind == cpu ]]; then
    run_job 1 <<<'benchmarks: [{benchmark: gemm, shape: 4096x4096x16384}]'
    expect_all "a CPU is spared a large product" "cause = 'unsupported' AND reason LIKE '%too long%'"
fi
