#!/usr/bin/env bats
# What each clause of an order accepts, on simulated nodes of four H100s.
load verdicts

evidence() {
    { gpuvet check order.yaml --format json "$@" 2>/dev/null || (($? != 2)); } | jq -r 'map(select(.status != "pass").evidence) | join("; ")'
}

@test "a rate with a condition is not met by results under the default conditions" {
    visit n1
    for condition in 'host_cores: 1' 'duration: 1s' 'concurrency: node'; do
        checked 3 "rates: {benchmark: stream, $condition, at_least: 1%}"
    done
    checked 0 'rates: {benchmark: stream, host_cores: all, host_share: 1, at_least: 1%}'
}

@test "host_cores counts cores and not hardware threads" {
    server 16 "0,1" "2,3"
    visit n1
    sql "UPDATE host SET cores = 64, cpu = 'Intel(R) Xeon(R) Gold 6326 CPU @ 2.90GHz'"
    checked 1 'host_cores: 64'
    checked 0 '{host_cores: 32, cpu: xeon gold 6326}'
    checked 1 'cpu: Xeon Gold 632'
}

@test "gpu_memory is as sold, and a smaller card fails" {
    while read -r model shown sold status; do
        rm -f gpuvet.db
        CARDS=1 visit n1 "{\"model\": \"${model//_/ }\"}"
        sql "UPDATE device SET memory_bytes = $shown * 1073741824"
        checked "$status" "gpu_memory: ${sold}GiB"
    done <<'CARDS'
NVIDIA_L40S 44.42 48 0
Tesla_T4 14.56 16 0
NVIDIA_GeForce_RTX_2080_Ti 10.9 12 1
NVIDIA_H100_80GB_HBM3 39.5 80 1
CARDS
}

@test "driver, vbios, mig and max_temperature" {
    visit n1 '{"driver": "550.90.07", "celsius": 80, "service": {"vbios": "96.00.7A"}}'
    checked 0 '{driver: [535, 550.90], vbios: 96.00.7a, mig: off, max_temperature: 80C}'
    for clause in 'driver: 550.9' 'vbios: 96.00' 'mig: on' 'max_temperature: 79C'; do checked 1 "$clause"; done
    equal "$(alerts check order.yaml | cut -d';' -f1)" "fail not_as_ordered card n1 00"
    visit n1 '{"sensors": false}'
    for clause in 'vbios: 96.00.7a' 'mig: off' 'max_temperature: 80C'; do checked 3 "$clause"; done
}

@test "other jobs do not count as runs of the job that was sent" {
    visit n1 "" --set name=sent
    sed '1i name: sent' job.yaml >sent.yaml
    visit n1 "" --set name=other --set measure.max_time=10ms
    checked 0 'gpus: 4' --job sent.yaml
    visit n1 "" --set name=sent
    checked 3 'gpus: 4' --job sent.yaml
    contains "$(evidence --job sent.yaml)" "the job ran 2 times"
}

@test "a node that ran only another job has not changed the one that was sent" {
    visit n1 "" --set name=sent
    sed '1i name: sent' job.yaml >sent.yaml
    visit n2 "" --set name=other --set measure.max_time=10ms --set benchmarks.stream.size=2GiB
    checked 3 'gpus: 4' --job sent.yaml
    contains "$(evidence --job sent.yaml)" "only other jobs ran"
    visit n2 "" --set name=renamed --set measure.max_time=10ms
    checked 1 'gpus: 4' --job sent.yaml
    contains "$(evidence --job sent.yaml)" "changed to max_time 0.01, "
}

@test "a case that another job ran on one node is not asked of the others" {
    visit "n1 n2 n3"
    visit n1 "" --set benchmarks.stream.size=2GiB
    checked 0 '{rates: {benchmark: stream, at_least: 85%}, max_spread: 5%}'
    visit n2 '{"speed": 0.9}' --set benchmarks.stream.size=4GiB
    checked 1 'rates: {benchmark: stream, at_least: 85%}'
}

@test "max_spread allows for the noise, and says how many repeats would settle it" {
    "$PREFIX/tests/make_fleet" --cards 128 --noise 0.02 --seed 1 gpuvet.db
    checked 0 'max_spread: 10%'
    checked 3 'max_spread: 4%'
    [[ $(evidence) =~ about\ [0-9]+\ repeats\ would\ settle\ it ]]
    "$PREFIX/tests/make_fleet" --cards 128 --noise 0.02 --seed 2 --plant '{"card": 9, "speed": 0.8}' slow.db
    checked 1 'max_spread: 10%' --db slow.db
}

@test "a fault that no clause asks about still fails the delivery" {
    visit n1 '{"device": 1, "speed": 0.85}'
    checked 1 'gpus: 4' >verdict
    contains "$(cat verdict)" "fail   sound hardware"
    checked 0 'max_spread: 20%'
}

@test "several faults that no clause asks about are counted, after one whole sentence" {
    visit "n1 n2" '{"device": 1, "xids": [79]}'
    checked 1 'gpus: 4'
    contains "$(brief check order.yaml)" "reported Xid 79, last on $(sql "SELECT date(max(measured_at)) FROM results"). In all, 2 such alerts, on n[1-2]."
}

@test "a single sample is said to be one" {
    printf '%s\n' '{devices: cpu, benchmarks: [{benchmark: command, argv: [echo, "7"], rate: "(\\d+)", unit: t/s, measure: {max_time: 1us, min_samples: 1}}]}' >job.yaml
    gpuvet run job.yaml
    checked 3 'rates: {benchmark: command, at_least: 5 t/s}'
    contains "$(evidence)" "7 t/s from one sample; six are needed"
}

@test "a slice of a GPU is not held against the whole GPU's data sheet" {
    visit n1 '{"benchmark": "stream", "speed": 0.14}'
    sql "UPDATE device SET device_id = 'MIG' || substr(device_id, 4)"
    checked 3 '{gpu: H100 SXM, rates: {benchmark: stream, at_least: 85%}}'
    contains "$(evidence)" "on a MIG slice"
    checked 0 'rates: {benchmark: stream, at_least: 400 GB/s}'
}

@test "a case that no clause needs, and that every card skipped, is named beside the pass" {
    echo 'benchmarks: [{benchmark: stream, kernel: copy, size: 60GiB}, {benchmark: flops}]' >job.yaml
    visit n1
    checked 0 'gpus: 4'
    [[ $(brief check order.yaml) == *"Note: n1 "*" skipped memory copy of 60 GiB: "*" Likewise 3 more. No clause needs this."* ]]
}
