#!/usr/bin/env bats
# The reports roofline and fft, and fleet's causes, against what is planted in a simulated card.
load common

# measure JOB PLANTS [OPTION...]: the card is there under both back ends.
measure() {
    simulate_both_backends "{\"noise\": ${NOISE:-0.003}, \"devices\": ${DEVICES:-1}, \"plants\": [$2]}"
    gpuvet run "$ROOT/jobs/$1.yaml" "${@:3}" &>log
}

@test "roofline names what limits each case" {
    measure card '{"work": "shape=64x64", "host_bound": true}'
    equal "$(rows roofline results 'map(select(.benchmark != "gemm") | "\(.benchmark) \(.params.data // .params.shape // "") \(.limited_by)") | unique')" \
        '["fft 1024x1024 arithmetic","fft 1024x1024 memory","fft 64x64 host","fft_step resident memory","fft_step roundtrip link","flops  arithmetic","launch  host","stream  memory","transfer  link"]'
    equal "$(rows roofline roofs 'map(.basis) | unique')" '["measured"]'
}

@test "roofline names no limit for work that is far below every roof" {
    measure card '{"work": "shape=1024x1024", "speed": 0.05}' --set duration=1s
    equal "$(rows roofline results 'map(select(.params.batch == 32) | .limited_by) | unique')" '["unexplained"]'
    equal "$(rows roofline roofs 'map(.basis) | unique')" '["measured"]'
}

@test "roofline falls back on rated peaks, and says so" {
    measure fft-fp64 '' --set 'benchmarks=[{benchmark: fft, batch: 64}]'
    equal "$(rows roofline roofs 'map([.roof, (.rate | round), .basis])')" \
        '[["fp32",20000,"rated"],["fp64",10000,"rated"],["link",32,"rated"],["memory",2000,"rated"]]'
    contains "$(verdict roofline)" "gpuvet run card"
}

readonly H100='{"model": "NVIDIA H100 80GB HBM3"}'

@test "roofline does not blame the card for a low rate from CLBlast" {
    measure quick "$H100"', {"work": "2048x", "speed": 0.6}, {"work": "4096x", "speed": 1.2}' --set backend=opencl --set 'benchmarks=[{benchmark: gemm, shape: [2048, 4096]}]'
    equal "$(rows roofline results 'map(.limited_by)')" '["library","arithmetic"]'
    contains "$(brief report roofline)" "perhaps CLBlast's tuning 1 2048³ FP32 matrix product"
}

@test "a rate that is not credible is no roof" {
    measure quick "$H100"', {"benchmark": "stream", "speed": 3}, {"work": "8192x", "speed": 4}' \
        --set 'benchmarks=[{benchmark: stream, size: 1GiB}, {benchmark: gemm, precision: bf16, shape: [4096, 8192]}]'
    equal "$(rows roofline roofs 'map(select(.roof | IN("memory", "tensor bf16")) | [(.rate | round), .basis])')" '[[3352,"rated"],[989400,"rated"]]'
    contains "$(brief report roofline)" "2 figures are past the card's limit"
}

@test "a burst counts as what the tensor cores can do, and the chart names its tensor roof" {
    measure quick "$H100" --set 'benchmarks=[{benchmark: gemm, precision: fp8, pause: 50ms}, {benchmark: gemm, precision: bf16}]'
    [[ $(brief report roofline) =~ "FP8 on tensor cores 13"..\ "TFLOP/s 1979 TFLOP/s" ]]
    contains "$(brief report roofline)" "Both cases of matrix products are limited by arithmetic."
    contains "$(gpuvet report roofline --format svg)" "FP8 tensor roof, rated"
}

@test "a product is not held against the roof of other units" {
    products='benchmarks=[{benchmark: gemm, library: cublas, precision: [fp32, fp64, bf16, int8]}]'
    not_known="UPDATE result SET facts = json_object('units', 'not known')"
    measure quick '' --set "$products"
    with_roof='map(select(.arithmetic_share).params.precision) | sort'
    sql "$not_known"
    equal "$(rows roofline results "$with_roof")" '["fp32"]'
    sql "UPDATE result SET facts = json_object('units', 'ordinary cores')"
    equal "$(rows roofline results "$with_roof")" '["bf16","fp32","fp64"]'
    rm gpuvet.db
    measure quick "$H100" --set "$products"
    sql "$not_known"
    equal "$(rows roofline roofs 'map(.roof | select(startswith("tensor")))')" '["tensor bf16","tensor fp64","tensor int8"]'
}

@test "roofline's brief dates its oldest figure, and names a failure before the roofs that it lacks" {
    models=$(jq -nr '[range(5) | {device: ., model: "Model \(.)"} | tojson] | join(",")')
    DEVICES=5 measure quick "$models" --set 'benchmarks=[{benchmark: fft}]'
    redate '-400 days'
    DEVICES=5 exits 1 measure quick "$models"', {"benchmark": "gemm", "fault": "wrong"}' --set 'benchmarks=[{benchmark: flops}, {benchmark: gemm}]'
    contains "$(brief report roofline)" "measured from $(sql "SELECT date(min(measured_at)) FROM results") to"
    contains "$(brief report roofline)" "5 results of gemm"
}

@test "fft gives each gain, and the larger size that is fastest" {
    measure fft-fp64 '{"work": "1009x1009", "speed": 0.25}, {"work": "1023x1023", "speed": 0.5}, {"work": "launch=graph", "speed": 1.5}'
    equal "$(rows fft faster_sizes 'map([.params.shape, .larger_shape]) | unique')" '[["1009x1009","1024x1024"],["1023x1023","1024x1024"]]'
    equal "$(rows fft graphs 'map(.gain * 10 | round) | [length, unique]')" '[6,[15]]'
    # Twice the bytes, where they are the limit; and 10 us of latency, shared by 64.
    equal "$(rows fft precision 'map(select(.params.batch == 64 and .params.shape == "1024x1024") | .fp64_over_fp32 * 10 | round)')" '[16]'
    equal "$(rows fft batching 'map(select(.params.shape == "64x64") | .gain / 42.4 - 1 | fabs < 0.03)')" '[true]'
    equal "$(rows fft resident_data 'map(.gain > 1) | [length, all]')" '[6,true]'
    contains "$(verdict fft)" "FFT step: a CUDA graph makes it 1.5× as fast"
    lacks "$(verdict fft)" "Not measured"
}

@test "fleet says why a card is slow" {
    simulate '{"devices": 8, "noise": 0.003, "plants": [{"device": 1, "speed": 0.7, "throttled_by": "heat"}, {"device": 5, "width": 8}]}'
    gpuvet run "$ROOT/jobs/acceptance.yaml" --set repeats=1 2>log
    equal "$(rows fleet outliers 'map([.pci_address[5:7], .likely_cause[:22]]) | unique')" \
        '[["01","throttled by heat, at "],["05","its link runs at PCIe "]]'
}

@test "health tells a card that fades from one that holds, and no load is no pass" {
    measure quick ''
    contains "$(verdict health)" "0000:00:00.0 had no sustained load."
    contains "$(verdict health)" "gpuvet run burn-in"
    measure burn-in '{"keeps": 0.98}'
    contains "$(verdict health)" "1 device held a checked load for at least 40 min with no fault, and kept at least 98%"
    measure burn-in '{"benchmark": "flops", "keeps": 0.7}'
    contains "$(verdict health)" "keeps only 70% of its burst speed in FP32 arithmetic"
    lacks "$(verdict health)" "no fault"
}

@test "health allows for the power cap within reason, and one bad card does not void the others" {
    DEVICES=4 exits 1 measure burn-in '{"device": 0, "keeps": 0.8, "throttled_by": "power cap"},
        {"device": 1, "keeps": 0.3, "throttled_by": "power cap"}, {"device": 2, "fault": "wrong"}'
    contains "$(verdict health)" "keeps only 30% of its burst speed"
    contains "$(verdict health)" "2 devices held a checked load"
    contains "$(verdict health)" "since some of its devices did not keep running"
}

@test "health takes neither launches nor a mistyped command for evidence on the card" {
    measure burn-in '' --set 'benchmarks=[{benchmark: launch}, {benchmark: command, argv: [typo], duration: 1s}]'
    contains "$(verdict health)" "0000:00:00.0 had no sustained load"
}

@test "with no data, each names its job, and all run in the stock shell" {
    measure quick ''
    for report in api roofline fft energy health; do
        text=$(gpuvet report $report --select host:nowhere)
        [[ $text == *"gpuvet run "* || $report == health && $text == *"matches no card"* ]]
        sqlite3 -bail gpuvet.db <"$ROOT/scripts/reports/$report.sql" >/dev/null
    done
}
