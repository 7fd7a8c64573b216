#!/usr/bin/env bats
# The report host, on a real H200's results and against needs planted in simulated servers.
load common

# size PLANTS [OPTION...]: runs host-sizing on one card of a server with 16 cores a socket, with 2% noise.
size() {
    server 16 "0 1 2 3"
    simulate "{\"devices\": ${DEVICES:-1}, \"noise\": 0.02, \"plants\": [$1]}"
    local status=0
    gpuvet run host-sizing "${@:2}" &>log || status=$?
    # A busy machine can miss the real share of CPU time, on which simulated times do not depend.
    sql "UPDATE result SET flags = (SELECT json_group_array(value) FROM json_each(flags) WHERE value <> 'share_missed')"
    return $status
}

# answer [KEY=VALUE...]: the brief, with those parameters.
answer() {
    brief report host "${@/#/--param=}"
}

@test "on the H200, the headline rests on the six firm workloads, and its figures are the sections'" {
    recorded_h200
    fits_screen "$(gpuvet report host)"
    fits_screen "$(gpuvet report host --param gpus=4 --param cores=16 --param lanes=64 --param memory_bandwidth=300)"
    text=$(answer gpus=4 cores=16 lanes=64 memory_bandwidth=300)
    contains "$text" "$(rows host needs '"1 core per GPU is enough for \(map(select(.fewest_cores == 1)) | length) of \(length) workloads"' | jq -r .), so 4 GPUs need 4 cores."
    contains "$text" "prepared on the CPU needs more: $(rows host needs 'map(.fewest_cores) | max') cores per GPU, in a synthetic and noisy test."
    contains "$text" "One socket is enough for 4 GPUs, except in the most demanding work, which takes $(rows host one_socket '.[0].needed' --param gpus=4) cores"
    contains "$text" "Memory bandwidth, GB/s $(rows host slowdown 'map(select(.params.memory == "pinned") | 4 * .rate) | max | ceil') $(rows host one_socket '.[2].needed' --param gpus=4) 300"
    contains "$text" "pageable upload 1 $(rows host needs '.[] | select(.params.memory == "pageable") | .worst_slowdown * 10 | round / 10')× slower at 25% speed"
    contains "$(answer)" "A slower CPU slows down $(rows host needs 'map(select(.lowest_share == 1)) | length') of 7 workloads."
    # The noisy 8 cores show only that 2 are too few.
    equal "$(rows host one_socket '.[0].finding' --param gpus=4 --param cores=16)" '"not checked"'
    equal "$(rows host one_socket '.[0].finding' --param gpus=4 --param cores=8)" '"too few"'
    contains "$(brief report host --work 'pipeline host_work=1' --param gpus=4 --param cores=16)" \
        "so 4 GPUs need 32 cores; the result is noisy. It is not proven that one socket is enough for 4 GPUs: the results do not show"
}

@test "--work narrows the answer and the sections, as it names a case for cost" {
    recorded_h200
    text=$(brief report host --work 'FFT shape=1024x1024 weight=2' --param gpus=4 --param cores=4 --param lanes=64 --param memory_bandwidth=1)
    contains "$text" "1 core per GPU is enough for the 1024×1024 FP64 FFT, batch of 8, so 4 GPUs need 4 cores. One socket is enough for 4 GPUs, by"
    equal "$(rows host needs 'map(.params.memory)' --work transfer)" '["pinned"]'
    equal "$(rows host needs 'map(.params.shape // .params.mode)' --work fft --param 'work=launch mode=roundtrip')" '["128x128","roundtrip"]'
    says 2 "unknown parameter 'shap'" gpuvet report host --work 'fft shap=1'
    says 2 "--work: the report pcie does not take a workload" gpuvet report pcie --work fft
    gpuvet generate "$PREFIX/share/gpuvet/reports/host.sql" >mine.sql
    equal "$(rows ./mine.sql needs length --work launch)" 1
}

@test "a workload that was not sized gets the command that sizes it" {
    size ''
    work=(--work 'fft shape=96x96 precision=fp32' --work 'pipeline size=1MiB host_work=2' --work launch)
    socket=(--param cores=64 --param lanes=64 --param memory_bandwidth=999)
    fits_screen "$(gpuvet report host "${work[@]}")"
    text=$(brief report host "${work[@]}" "${socket[@]}")
    contains "$text" ". Not measured: no run has tried the pipeline of 1 MiB chunks"
    contains "$text" "Not measured here: the 96×96 FP32 FFT is from gpuvet's reference results"
    contains "$text" "It is not proven that one socket is enough"
    # The commands work as they are pasted, though the longer one is wrapped.
    eval "$(gpuvet report host "${work[@]}" "${socket[@]}" | sed -n '/^Next: gpuvet run/,/^Add --all/{/^Add/d; s/^Next: //; p}')" &>log
    text=$(brief report host "${work[@]}" "${socket[@]}")
    contains "$text" "1 core per GPU is enough for all 3 workloads. One socket is enough"
    lacks "$text" "Not measured"
    contains "$(brief report host --work 'command mine')" "With your program's job as JOB: gpuvet run JOB --set 'host_cores="
}

@test "a user's program is sized, and its traffic is not taken to be nothing" {
    size '' --set 'benchmarks=[{benchmark: command, argv: [sleep, "0.001"], host_share: 1}]' --set measure.max_time=10ms
    text=$(answer 'work=command sleep' cores=64 lanes=64 memory_bandwidth=999)
    contains "$text" " for the program 'sleep 0.001'"
    contains "$text" "the need for memory bandwidth was not measured"
}

@test "the page gives its work to host, with or without offers" {
    size ''
    contains "$(gpuvet report --format html --param 'work=launch mode=roundtrip')" "is enough for the kernel launches with a wait for each"
    contains "$(gpuvet report --format html --work 'fft shape=96x96')" "interpolated between the measured sizes"
    contains "$(gpuvet report host --format svg)" "Kernel launches with a wait for each"
}

@test "a workload that needs two cores, and one that needs half of one" {
    DEVICES=4 size '{"benchmark": "pipeline", "cores": 2}, {"benchmark": "launch", "cores": 0.5}'
    equal "$(rows host needs 'map([.benchmark, .fewest_cores, .lowest_share]) | unique')" \
        '[["fft",1,0.25],["launch",1,0.5],["pipeline",2,1],["transfer",1,0.25]]'
    contains "$(answer gpus=8)" "6 of 7 workloads, so 8 GPUs need 8 cores. Only the pipeline of 16 MiB chunks prepared on the CPU needs more: 2 cores per GPU, in a synthetic test."
    contains "$(brief report host --work 'pipeline host_work=1' --param gpus=8)" "so 8 GPUs need 16 cores."
    contains "$(answer)" "slower at 25% speed; 50% is enough"
    contains "$(answer)" "stands in for a slower CPU"
    sql "UPDATE result SET flags = '[\"share_missed\"]' WHERE setup IN (SELECT id FROM setup WHERE json_extract(conditions, '$.host_share') = 0.25)"
    contains "$(answer)" "unsure: the share of 25% was missed"
}

@test "a firm workload that needs more cores sets the headline" {
    size '{"work": "128x128", "cores": 2}' --set 'host_cores=[1, 2, 4]'
    contains "$(answer gpus=4 cores=6)" "2 cores per GPU are enough for all 7 workloads, so 4 GPUs need 8 cores. One socket is not enough for 4 GPUs, which need 8 cores (it has 6)."
}

@test "one socket gets a yes only with cores, lanes and memory all checked" {
    size '{"benchmark": "pipeline", "cores": 2}'
    contains "$(gpuvet report host --section verdict --param gpus=4)" "It is not proven that one socket is enough for 4 GPUs. No --param gives its cores, PCIe lanes and memory bandwidth."
    contains "$(answer gpus=4 cores=64 lanes=128)" "It is not proven"
    contains "$(answer gpus=4 cores=64 lanes=40 memory_bandwidth=460.8)" "One socket is not enough for 4 GPUs, which need 64 PCIe lanes (it has 40)."
    contains "$(answer gpus=4 lanes=40)" "One socket is not enough"
    contains "$(answer gpus=4 cores=3 lanes=128 memory_bandwidth=460)" "One socket is not enough"
    contains "$(answer gpus=4 cores=6 lanes=128 memory_bandwidth=460)" "except in the most demanding work, which takes 8 cores (it has 6)."
    contains "$(answer gpus=4 cores=6 lanes=128 memory_bandwidth=460 'work=pipeline host_work=1')" "One socket is not enough"
    contains "$(answer gpus=4 cores=64 lanes=128 memory_bandwidth=50)" "One socket is not enough"
    contains "$(answer gpus=4 cores=64 lanes=128 memory_bandwidth=460)" "One socket is enough for 4 GPUs, by these figures."
    contains "$(answer gpus=4 cores=64 lanes=128 memory_bandwidth=460)" "Check which PCIe slots the board wires to which socket"
    says 2 "--param lanes: " gpuvet report host --param lanes=many
    size '{"benchmark": "pipeline", "cores": 24}'
    contains "$(answer)" "at least 16 cores per GPU"
    contains "$(answer gpus=4 cores=128 lanes=128 memory_bandwidth=460)" "except in the most demanding work, which takes at least 64 cores"
    contains "$(answer gpus=4 cores=128 lanes=128 memory_bandwidth=460 'work=pipeline host_work=1')" "It is not proven that one socket is enough for 4 GPUs: more cores than were tried"
}

@test "with little data, or none, the answer is that nothing was measured" {
    job
    gpuvet run job.yaml --set devices=0
    for selection in run:latest host:nowhere; do
        fits_screen "$(gpuvet report host --select $selection)"
        contains "$(brief report host --select $selection)" "Not measured: no run has tried a workload with fewer cores"
        contains "$(gpuvet report host --section verdict --select $selection)" "gpuvet run host-sizing"
    done
}

@test "a failed case is never passed over" {
    exits 1 size '{"benchmark": "pipeline", "fault": "wrong"}'
    contains "$(answer cores=64 lanes=128 memory_bandwidth=999)" "It is not proven that one socket is enough"
    [[ $(answer) =~ 30\ results\ of\ pipeline\ .*failed ]]
    lacks "$(answer work=launch)" failed
}

@test "host neither mixes runs, nor calls the fewest cores tried a need" {
    size ''
    simulate '{"devices": 1, "plants": [{"speed": 1.3}]}'
    gpuvet run pcie-study --set repeats=1 &>log
    contains "$(answer)" "1 core per GPU is enough for all 7 workloads. A CPU with 75% of this one's speed would do."
    rm gpuvet.db
    size '' --set 'benchmarks=[{benchmark: launch, host_cores: [4, 8], host_share: 1}]'
    contains "$(answer gpus=8 cores=16)" "so 8 GPUs need at most 32; fewer were not tried. It is not proven"
    equal "$(rows host needs 'map(.to_the_host)')" '["not sensitive"]'
}

@test "like nodes fold into the median node, and unlike ones get a row each" {
    for host in n1 n2 n3; do
        GPUVET_HOST=$host size '{"host": "n2", "benchmark": "launch", "cores": 2}'
    done
    contains "$(answer)" "1 core per GPU is enough for all 7 workloads."
    contains "$(answer)" "Some workloads need more cores on n2."
    GPUVET_HOST=n4 size '{"model": "Other"}, {"benchmark": "launch", "cores": 2}' --set 'host_cores=[1, 2, 4]'
    fits_screen "$(gpuvet report host --param cores=1)"
    contains "$(answer)" "For most workloads, a GPU needs 1 to 2 cores on these 2 kinds of machine."
    contains "$(answer cores=1)" "n[1-3] 1 for 7 of 7 workloads not proven"
    contains "$(answer cores=1)" "n4 2 for 7 of 7 workloads no"
}

@test "a fleet's answer fits the screen, and shares alone say nothing of cores" {
    "$PREFIX/tests/make_fleet" --cards 64 --job host-sizing --set host_cores=all --set 'benchmarks=[{benchmark: launch}, {benchmark: transfer}]' gpuvet.db
    fits_screen "$(gpuvet report host --param gpus=8)"
    contains "$(answer)" "in 8 nodes"
    contains "$(answer)" "Not measured: how many cores a GPU needs. A CPU with 25% of this one's speed would do."
}

# size_only ENTRIES [PLANTS [OPTION...]]
size_only() {
    size "${2:-}" --set "benchmarks=[$1]" --set repeats=1 "${@:3}"
}

@test "a slower CPU is not said to do without a run at the full share, or where the share was missed" {
    size_only '{benchmark: launch, host_share: 25%}'
    equal "$(rows host needs 'map([.fewest_cores, .lowest_share])')" '[[1,null]]'
    lacks "$(answer)" "would do"
    size_only '{benchmark: launch, host_share: [100%, 25%]}'
    contains "$(answer)" "A CPU with 25% of this one's speed would do."
    sql "UPDATE result SET flags = '[\"share_missed\"]'"
    contains "$(answer)" "It is not known whether a slower CPU would do"
}

@test "one socket is not proven while a workload has not run with fewer cores" {
    size_only '{benchmark: transfer, host_share: 1}, {benchmark: launch, host_cores: all, host_share: [100%, 25%]}'
    contains "$(answer cores=64 lanes=64 memory_bandwidth=999)" "It is not proven that one socket is enough for 1 GPU: some workloads did not run with fewer cores."
    equal "$(rows host one_socket '.[0].finding' --param cores=64)" '"not checked"'
}

@test "a rate past the card's limit sizes nothing" {
    size_only '{benchmark: transfer, host_share: 1}, {benchmark: launch, host_share: 1}' '{"benchmark": "transfer", "speed": 5}'
    equal "$(rows host needs 'map(.benchmark)')" '["launch"]'
    [[ $(answer cores=64 lanes=64 memory_bandwidth=999) =~ "It is not proven that one socket is enough".*"Results of transfer on ".*" are past the card's limit" ]]
}

@test "a card and its replacement are one GPU" {
    size_only '{benchmark: launch, host_share: 1}'
    size_only '{benchmark: launch, host_share: 1}' '{"serial": 2}'
    equal "$(rows host one_socket 'map(.gpus) | unique')" '[1]'
}

@test "CLBlast is measured under OpenCL, and its need of the CPU has a caution" {
    size_only '{benchmark: launch, host_share: 1}'
    simulate_both_backends '{}'
    eval "$(rows host next '.[0] | del(.section) | first(.[])' --work 'gemm library=clblast' | jq -r .) --set repeats=1 --set host_share=1" &>log
    equal "$(rows host needs 'map(.backend)' --work 'gemm library=clblast')" '["opencl"]'
    contains "$(brief report host --work 'gemm library=clblast')" "CLBlast may be several times slower"
}
