#!/usr/bin/env bats
# The job and the report gemm, and how the answers treat each precision and library, on simulated H100s.
load verdicts

# A simulated product reaches 68% of its peak: 672.8 TFLOP/s in BF16.
best() {
    rows gemm best_shapes ".[] | select(.params == $1) | [.burst_shape, ((.burst_share // 0) * 100 | round), .sustained_shape, (.sustained_share * 100 | round)]"
}

through_opencl() {
    simulate_both_backends '{"plants": [{"model": "NVIDIA H100 80GB HBM3", "sensors": true}, {"backend": "opencl", "benchmark": "gemm", "speed": 0.2}]}'
    echo "benchmarks: [{benchmark: gemm, precision: fp64, $1}]" >job.yaml
    GPUVET_HOST=n1 gpuvet run job.yaml
}

@test "the report finds each precision's best shape, in a burst and sustained" {
    gpuvet init gemm
    mv gemm.yaml job.yaml
    CARDS=2 visit n1 '{"keeps": 0.75}, {"work": "1536x2816", "speed": 1.25, "keeps": 0.5}, {"work": "8192x8192", "speed": 1.1}'
    for format in '"bf16"' '"fp8"' '"fp8", accumulation: "fast"' '"int8"'; do
        equal "$(best "{precision: $format}")" '["1536x2816x32768",85,"8192x8192x8192",56]'
    done
    equal "$(rows gemm shapes length)" 72
    contains "$(brief report gemm)" "reaches 841 TFLOP/s in a burst (85% of the dense data sheet) and 555.1 TFLOP/s under sustained load (56% of the data sheet)"
    contains "$(brief report gemm)" "lasted 2 s"
    contains "$(gpuvet report --format html)" "Matrix products at their best shapes"
    contains "$(brief report)" "gpuvet report gemm"
    equal "$(alerts report fleet)" ""
}

@test "the sustained rate is that of all the repeats of the newest load" {
    echo 'benchmarks: [{benchmark: gemm, precision: bf16}]' >job.yaml
    CARDS=1 visit n1 '' --set duration=1min
    CARDS=1 visit n1 '{"speed": 0.25, "slow_repeats": [1]}' --set duration=2s --set repeats=3
    equal "$(best '{precision: "bf16"}' | cut -d, -f4)" "51]"
}

@test "the command that repeats a failed burst gives its pause a unit" {
    echo 'benchmarks: [{benchmark: gemm, pause: 50ms}]' >job.yaml
    CARDS=1 visit n1 '{"fault": "wrong"}'
    contains "$(gpuvet report card --select host:n1 --all)" '"pause":"0.05s"'
}

@test "plain cuBLAS is taken to use tensor cores only where the card has them" {
    echo 'benchmarks: [{benchmark: gemm, precision: [fp64, fp16], library: cublas}]' >job.yaml
    CARDS=1 visit n1 '{"model": "Tesla V100-SXM2-32GB"}'
    contains "$(brief report roofline)" "FP16 on tensor cores"
    lacks "$(brief report roofline)" "FP64 on tensor cores"
}

@test "a wrong or impossible rate is no best shape, and no result is no answer" {
    echo '{pause: 50ms, benchmarks: [{benchmark: gemm, precision: fp8, shape: [2048, 4096, 8192]}]}' >job.yaml
    CARDS=1 visit n1 '{"work": "8192x", "speed": 4}, {"work": "2048x", "fault": "wrong"}'
    equal "$(rows gemm best_shapes 'map([.burst_shape, .sustained_rate])')" '[["4096x4096x4096",null]]'
    contains "$(brief report gemm)" "1 rate on n1 is not credible"
    contains "$(brief report gemm)" "1 result of gemm on n1 failed"
    rm gpuvet.db job.yaml
    CARDS=1 visit n1
    contains "$(brief report gemm)" "Not measured"
    contains "$(brief report gemm)" "gpuvet run gemm"
}

@test "FP8 and INT8 are held against their own peaks" {
    echo 'benchmarks: [{benchmark: gemm, precision: [fp8, int8], shape: 8192}]' >job.yaml
    CARDS=1 visit n1
    checked 0 'rates: [{benchmark: gemm, precision: fp8, at_least: 65%}, {benchmark: gemm, precision: int8, at_least: 65%}]'
    checked 1 'rates: {benchmark: gemm, precision: int8, at_least: 70%}'
    CARDS=1 visit n1 '{"work": "fp8", "speed": 0.5}'
    equal "$(alerts report fleet)" "fail slow card n1 00"
}

@test "full accumulation can be named, and is meant where none is" {
    echo 'benchmarks: [{benchmark: gemm, precision: fp8, accumulation: [full, fast]}]' >job.yaml
    CARDS=1 visit n1 '{"work": "fast", "speed": 0.9}'
    checked 0 'rates: {benchmark: gemm, accumulation: full, at_least: 65%}'
    checked 1 'rates: {benchmark: gemm, accumulation: fast, at_least: 65%}'
    printf '%s\n' offer,price,gpu a,1000,'H100 SXM' >quotes.csv
    for work in 'gemm precision=fp8' 'gemm precision=fp8 accumulation=full'; do
        contains "$(brief cost quotes.csv --work "$work")" "4096³ FP8 matrix product"
        lacks "$(brief cost quotes.csv --work "$work")" "fast accumulation"
    done
    echo 'benchmarks: [{benchmark: gemm, precision: bf16, accumulation: fast}]' >job.yaml
    run -2 gpuvet plan job.yaml
    contains "$output" "accumulation: fast is only for precision: fp8"
}

@test "a low rate from CLBlast is not held against the card" {
    through_opencl 'backend: opencl'
    equal "$(alerts report fleet)" "unproven unjudged card n1 00"
    checked 3 'rates: {benchmark: gemm, at_least: 50%}'
    contains "$(brief check order.yaml || true)" "but from CLBlast"
    checked 1 'rates: {benchmark: gemm, library: clblast, at_least: 50%}'
    checked 0 'rates: {benchmark: gemm, at_least: 10%}'
    equal "$(gpuvet predict --from 'H100 SXM' --to A100-SXM4-80GB --work 'gemm precision=fp64' --format json | jq -c 'map(.flags)')" '[["reference"]]'
}

@test "cuBLASLt beside CLBlast is no comparison of the APIs" {
    through_opencl 'backend: [cuda, opencl]'
    equal "$(rows api ratios length)" 0
    equal "$(rows api different_libraries 'map([.cuda_library, .opencl_library])')" '[["cublaslt","clblast"]]'
}
