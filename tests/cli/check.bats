#!/usr/bin/env bats
# check, on simulated nodes of two cards that do about 1,830 GB/s in a triad and 25 GB/s in an upload.
load common

# deliver PLANTS [NODES [OPTION...]]
deliver() {
    simulate '{"devices": 2, "plants": [{"model": "NVIDIA A100-SXM4-80GB"}'"${1:+, $1}"']}'
    echo '{measure: {max_time: 1s}, benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: transfer}]}' >job.yaml
    for node in ${2:-n1 n2}; do
        GPUVET_HOST=$node gpuvet run job.yaml "${@:3}" || return
    done
}

# judged STATUS ORDER [OPTION...]: prints each clause that did not pass.
judged() {
    echo "$2" >order.yaml
    says "$1" "" gpuvet check order.yaml --format json "${@:3}" >&2 || return
    jq -r 'map(select(.status != "pass") | "\(.clause): \(.status)\(if .at_fault then " on " + .at_fault else "" end)") | join("; ")' stdout
}

ORDER='{nodes: 2, gpu: A100 SXM4 80GB, gpus: 2, gpu_memory: 80GiB, link_generation: 4, link_width: 16, host_cores: 1, host_memory: 1GiB,
        max_spread: 5%, rates: [{benchmark: stream, at_least: 75%}, {benchmark: transfer, direction: h2d, at_least: 20000 MB/s}]}'

@test "with nodes lacking, a clause shows its own finding, or else that it holds so far" {
    deliver "" n1
    judged 3 '{nodes: 2, gpus: 2, max_remapped_rows: 0}'
    equal "$(jq -r 'map(.evidence) | join("; ")' stdout)" "1 measured; it holds, but not every node was measured; not reported"
}

@test "a sound delivery passes every clause" {
    deliver ""
    equal "$(judged 0 "$ORDER" --job job.yaml)" ""
    equal "$(jq length stdout)" 14
    contains "$(cat stderr)" "The delivery meets the order"
}

@test "each fault fails its clause, and names its device" {
    deliver '{"host": "n1", "device": 0, "width": 8}, {"host": "n2", "device": 1, "benchmark": "stream", "speed": 0.8}'
    equal "$(judged 1 "$ORDER")" "link_width: fail on n1 0000:00:00.0; rate 1: stream: fail on n2 0000:01:00.0; \
rate 2: transfer direction=h2d: fail on n1 0000:00:00.0; max_spread: fail on n1 0000:00:00.0, n2 0000:01:00.0"
    equal "$(judged 1 '{gpu: A100 PCIe 80GB, gpus: 3, gpu_memory: 94GiB, host_cores: 999999}' --select host:n1)" \
        "host_cores: fail on n1; gpu: fail on n1 0000:00:00.0, n1 0000:01:00.0; gpus: fail on n1; gpu_memory: fail on n1 0000:00:00.0, n1 0000:01:00.0"
}

@test "the order's GPU is named as anywhere else, also with its architecture" {
    deliver '{}' n1
    equal "$(judged 0 '{gpu: NVIDIA Ampere A100 SXM4 80GB}')" ""
}

@test "a card that has gone, or has been replaced, no longer counts" {
    deliver '{"device": 1, "speed": 0.5}' n1
    deliver '{"device": 1, "serial": 7}' n1
    equal "$(judged 0 '{gpus: 2, max_spread: 5%}')" ""
    deliver '{"device": 1, "absent": true}' n1
    equal "$(judged 1 '{gpus: 2}')" "gpus: fail on n1"
}

@test "what is missing, unknown, in the cache or too noisy is not proven" {
    deliver "" n1
    equal "$(judged 3 '{nodes: "n[1-2]", link_width: 16}')" "nodes: not proven on n2; link_width: not proven"
    equal "$(judged 3 '{ecc: on, nvlinks: 12, power_limit: 400W, max_errors: 0, max_remapped_rows: 0, rates: {benchmark: fft, at_least: 1%}}' |
        grep -o 'not proven' | wc -l)" 6
    middle=$(sql "SELECT rate FROM results WHERE benchmark = 'stream' ORDER BY rate LIMIT 1")
    judged 3 "rates: {benchmark: stream, at_least: $middle GB/s}"
    contains "$(cat stderr)" "too noisy to tell"
    deliver "" n2 --db cache.db --set benchmarks.stream.size=256KiB
    judged 3 'rates: {benchmark: stream, at_least: 1%}' --db cache.db
    contains "$(cat stderr)" "from the cache"
    CUDA_VISIBLE_DEVICES=0 gpuvet run job.yaml --db hidden.db
    judged 3 '{gpus: 2}' --db hidden.db
}

@test "imported figures prove nothing" {
    printf '%s\n' gpu,benchmark,value,unit 'T4,stream,300,GB/s' >figures.csv
    gpuvet import figures.csv
    equal "$(judged 3 '{nodes: 1, gpu: T4, rates: {benchmark: stream, at_least: 1 GB/s}}' | grep -o 'not proven' | wc -l)" 3
}

@test "a vendor's runs are held against the job" {
    deliver "" n1 --set measure.max_time=10ms
    deliver "" n2 --set benchmarks.transfer.size=1MiB
    exits 1 deliver '{"device": 0, "benchmark": "stream", "fault": "wrong", "unless_file": "mended"}' n3
    touch mended
    GPUVET_HOST=n3 gpuvet run job.yaml --retry-failed
    equal "$(judged 1 'nodes: 3' --job job.yaml)" "right answers: fail on n3 0000:00:00.0; job cases: not proven on n2 0000:00:00.0, n2 0000:01:00.0; \
job measure: fail on n1 0000:00:00.0, n1 0000:01:00.0; job retries: fail on n3 0000:00:00.0"
}

@test "NVML's record and counters are held against the order" {
    echo '{devices: cpu, benchmarks: [{benchmark: transfer, size: 4096, duration: 0.3s}]}' >job.yaml
    GPUVET_WORKER_DIR=$FAULTY GPUVET_AS_NVIDIA=1 GPUVET_NVML=errors LD_LIBRARY_PATH=$PREFIX/tests/nvml gpuvet run job.yaml
    equal "$(judged 1 '{ecc: on, nvlinks: 3, power_limit: 300W, max_errors: 0, max_remapped_rows: 0}' | sed "s/$HOSTNAME //g")" \
        "max_errors: fail on device 1; max_remapped_rows: fail on device 1"
    equal "$(judged 1 '{ecc: off, nvlinks: 4, power_limit: 301}' | grep -o fail | wc -l)" 3
}

@test "a bad order is refused, with its place" {
    deliver "" n1
    for case in 'gpuz: 2|1:1: unknown key' 'gpu: H100|H100 PCIe' 'name: empty|no clause' 'gpu_memory: 80|needs a unit' \
        'rates: {benchmark: stream, at_least: 5}|neither a rate' 'rates: {benchmark: flops, at_least: 5 GB/s}|neither a rate' \
        'rates: {benchmark: stream, kernal: copy, at_least: 5%}|kernel' 'nodes: 0|from 1'; do
        echo "${case%|*}" >order.yaml
        says 2 "${case#*|}" gpuvet check order.yaml
    done
    says 1 "" gpuvet check "$ROOT/jobs/order.yaml"
}

@test "a machine that the vendor ran too is one node" {
    deliver "" n1 --set tags.vendor=acme
    deliver "" n1
    equal "$(judged 0 '{nodes: n1, gpus: 2}')" ""
    equal "$(judged 3 '{nodes: 2}')" "nodes: not proven"
}

@test "a skipped case, a hidden card, a second try and another unit prove nothing" {
    deliver "" n1 --set 'benchmarks.stream.size=[1GiB, 70GiB]'
    sed 's/1GiB/70GiB/' job.yaml >large.yaml
    equal "$(judged 3 'rates: {benchmark: stream, at_least: 1%}' --job large.yaml | grep -o 'not proven' | wc -l)" 2
    deliver "" n1
    contains "$(judged 3 'nodes: 1' --job job.yaml)" "job retries: not proven"
    deliver "" n1 --set measure.max_time=10ms
    contains "$(judged 1 'nodes: 1' --job job.yaml)" "job measure: fail"
    CUDA_VISIBLE_DEVICES=0 gpuvet run job.yaml --db hidden.db --set 'benchmarks.0={benchmark: command, argv: [x]}'
    judged 3 'link_width: 16' --db hidden.db
    judged 0 '{gpus: 1, rates: {benchmark: command, at_least: 1 runs/s}}' --db hidden.db
    judged 3 '{gpus: 1, rates: {benchmark: command, at_least: 1 ktokens/s}}' --db hidden.db
}

@test "a sound card is not blamed for its copies to partners that all have narrow links" {
    simulate '{"devices": 4, "plants": [{"model": "H100 SXM"}, {"width": 4}, {"device": 2, "width": 16}, {"peer_device": 0, "device": 2, "speed": 0.25},
               {"peer_device": 1, "device": 2, "speed": 0.25}, {"peer_device": 3, "device": 2, "speed": 0.25}]}'
    echo 'benchmarks: [{benchmark: peer}]' >job.yaml
    gpuvet run job.yaml
    echo 'rates: [{benchmark: peer, at_least: 40 GB/s}]' >order.yaml
    equal "$({ gpuvet check order.yaml --section alerts --format json || true; } | jq -c 'map(select(.severity == "fail").pci_address[5:7]) | unique')" '["00","01","03"]'
}
