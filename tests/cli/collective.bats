#!/usr/bin/env bats
# Collectives: their rates, and who is named when a member fails. tests/device/collectives.sh has
# the checks of their answers under MPI.
load common

# collective [KEYS] [MEASURE]: writes job.yaml with one small collective.
collective() {
    printf '%s\n' "measure: {max_time: 1ms, min_samples: 6, ${2:-}}" 'benchmarks:' \
        "  - {benchmark: collective, size: 4KiB, ${1:-}}" >job.yaml
}

# From here on there are three PoCL devices, which can use the stand-in for NCCL.
with_stand_in() {
    export POCL_DEVICES="pthread pthread pthread" GPUVET_WORKER_DIR=$FAULTY GPUVET_HOST_POINTERS=1 \
        LD_LIBRARY_PATH=$PREFIX/tests/nccl
}

# The members of the latest run's collectives, in order, as "STATUS/CAUSE ...".
members() {
    sql "SELECT status || coalesce('/' || cause, '') FROM results
         WHERE run_id = (SELECT run_id FROM runs ORDER BY started DESC LIMIT 1) ORDER BY result_key" | xargs
}

@test "sizes and bus bandwidth are those of nccl-tests, and the group's rate is counted once" {
    simulate '{"devices": 3, "plants": [{"device": 1, "speed": 0.5}]}'
    echo 'benchmarks: [{benchmark: collective, size: 1000, operation: [all_reduce, all_gather, reduce_scatter, all_to_all, broadcast]}]' >job.yaml
    gpuvet run job.yaml
    # Of 1000 bytes, three parts of 320 are used.
    equal "$(sql "SELECT json_extract(params, '$.operation'), json_extract(params, '$.library'), round(rate * seconds * 1e9, 1), count(*)
                  FROM results GROUP BY case_number, rate" | xargs)" \
        "all_reduce|nccl|1333.3|3 all_gather|nccl|640.0|3 reduce_scatter|nccl|640.0|3 all_to_all|nccl|640.0|3 broadcast|nccl|1000.0|3"
    equal "$(sql "SELECT count(*) FROM device_groups JOIN results USING (group_id) WHERE total_rate = rate")" 15
    equal "$(sql "SELECT round(value / seconds, 1) FROM results JOIN metrics USING (result_id)
                  WHERE name = 'own_seconds' AND case_number = 1 ORDER BY device_id" | xargs)" "0.5 1.0 0.5"
}

@test "ranks that share a device use MPI, and their rates are not added" {
    simulate '{}'
    collective
    says 1 "skipped: needs 2 devices" gpuvet run job.yaml --db alone.db
    mpirun -n 2 gpuvet run job.yaml --set share_devices=true
    equal "$(sql "SELECT DISTINCT json_extract(results.params, '$.library'), slots, figures.rate = results.rate FROM figures, results")" "mpi|2|1"
}

@test "a group that cannot be formed is skipped with the reason" {
    simulate '{"devices": 2}'
    collective 'concurrency: 1'
    says 1 "skipped: needs two members or more" gpuvet run job.yaml
    echo 'benchmarks: [{benchmark: collective, operation: all_gather, size: 16}]' >job.yaml
    says 1 "at least 16 bytes for each of its 2 members" gpuvet run job.yaml
    collective 'path: host, library: nccl'
    says 2 "path: host needs library: mpi" gpuvet run job.yaml
}

@test "a member that fails is named on every node, and the verdicts blame no other card" {
    collective 'concurrency: cluster' 'timeout: 2s'
    for plant in wrong:wrong_answer crash:crashed hang:crashed; do
        rm -f gpuvet.db
        simulate "{\"devices\": 2, \"plants\": [{\"host\": \"node002\", \"device\": 1, \"fault\": \"${plant%:*}\"}]}"
        exits 1 on_nodes 2 gpuvet run job.yaml
        equal "$(sql "SELECT count(*) FROM results WHERE status = 'skipped' AND reason LIKE 'device 1 of node002, in its group, failed: %'")" 3
        for report in fleet health; do
            equal "$(alerts report $report | tr ';' '\n' | grep fail)" "fail ${plant#*:} card node002 01"
        done
    done
}

@test "a slow group is laid to its node, and to none of its cards" {
    simulate '{"devices": 4}'
    echo 'benchmarks: [{benchmark: collective}, {benchmark: stream}]' >job.yaml
    on_nodes 2 gpuvet run job.yaml --set tags.when=before
    simulate '{"devices": 4, "plants": [{"host": "node002", "device": 1, "benchmark": "collective", "speed": 0.5}]}'
    on_nodes 2 gpuvet run job.yaml
    equal "$(alerts report fleet)" ""
    equal "$(alerts compare tag:when=before run:latest --fail-below 90%)" "fail slow node node002"
    printf '%s\n' 'rates: [{benchmark: collective, at_least: 20 GB/s}]' >order.yaml
    equal "$(alerts check order.yaml)" "fail slow node node002"
}

@test "under MPI, a member that dies or hangs costs its group one case" {
    export POCL_DEVICES="pthread pthread pthread" GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT_DEVICE=1 GPUVET_FAULT_SIZE=4096
    collective 'concurrency: node'
    echo '  - {benchmark: collective, size: 8KiB, concurrency: node}' >>job.yaml
    GPUVET_FAULT=crash exits 1 mpirun -n 2 --bind-to none gpuvet run job.yaml
    equal "$(members)" "skipped/group crashed/device skipped/group ok ok ok"
    collective '' 'timeout: 5s'
    GPUVET_FAULT=hang says 1 "device 1 of $(hostname), in its group, failed: the worker hung" gpuvet run job.yaml
    equal "$(members)" "skipped/group timeout/device skipped/group"
}

@test "through NCCL every operation is right, and its version, transports and settings are stored" {
    with_stand_in
    collective 'operation: [all_reduce, all_gather, reduce_scatter, all_to_all, broadcast]'
    echo '  - {benchmark: collective, size: 300008, precision: fp64}' >>job.yaml
    NCCL_PROTO=Simple NCCL_ALGO=Ring mpirun -n 2 --bind-to none gpuvet run job.yaml
    equal "$(sql "SELECT count(*), status, instr(flags, 'through_host'), json_extract(facts, '$.transport'), json_extract(facts, '$.library_version')
                  FROM results WHERE json_extract(facts, '$.nccl_settings') LIKE 'NCCL_ALGO=Ring%NCCL_PROTO=Simple%' AND facts NOT LIKE '%DEBUG_FILE%' GROUP BY 2, 3, 4, 5")" \
        "18|ok|0|NCCL 2.28.9: NET/IB/GDRDMA + P2P/CUMEM|NCCL 2.28.9"
}

@test "exchange and fft_distributed run through NCCL too" {
    with_stand_in
    printf '%s\n' 'measure: {max_time: 1ms, min_samples: 6}' 'benchmarks:' \
        '  - {benchmark: exchange, library: auto, pattern: [ring, all_pairs], size: 4099}' \
        '  - {benchmark: fft_distributed, shape: 50x64, concurrency: node}' >job.yaml
    gpuvet run job.yaml
    equal "$(sql "SELECT benchmark, count(*), instr(flags, 'group_rate') > 0 FROM results
                  WHERE status = 'ok' AND params LIKE '%nccl%' AND facts LIKE '%NCCL 2.28.9%' GROUP BY 1, 3" | xargs)" "exchange|9|0 fft_distributed|3|1"
    rm gpuvet.db
    FAKE_NCCL_SPOILS=1 exits 1 gpuvet run job.yaml
    equal "$(sql "SELECT benchmark, cause, count(*) FROM results WHERE status = 'wrong' GROUP BY 1, 2" | xargs)" "exchange|device|4 fft_distributed|group|1"
}

@test "through NCCL, the member at fault is named if the evidence shows one" {
    with_stand_in
    collective
    GPUVET_FAULT_DEVICE=1 GPUVET_FAULT=late_element exits 1 gpuvet run job.yaml
    equal "$(members)" "skipped/group wrong/device skipped/group"
    FAKE_NCCL_REFUSES=2 says 1 "ncclCommInitRank: invalid usage" gpuvet run job.yaml
    equal "$(members)" "skipped/group skipped/group error/setup"
    GPUVET_FAULT_DEVICE=0 GPUVET_FAULT=crash exits 1 gpuvet run job.yaml
    equal "$(members)" "crashed/device skipped/group skipped/group"

    # Either end, or the link between them, may have spoilt this data.
    rm gpuvet.db
    collective 'operation: all_to_all'
    FAKE_NCCL_SPOILS=1 says 1 "in what arrived from member 0, element 0 is 0" gpuvet run job.yaml
    equal "$(members)" "skipped/group wrong/group skipped/group"
    equal "$(alerts report fleet | tr ';' '\n' | grep fail)" "fail wrong_answer node $(hostname)"
}

@test "without NCCL, auto takes MPI and nccl is skipped with the cause" {
    collective 'library: [auto, nccl]'
    says 0 "skipped: NCCL runs only under CUDA" gpuvet run job.yaml
    equal "$(members)" "ok ok skipped/unsupported skipped/unsupported"
    with_stand_in
    touch libnccl.so.2
    LD_LIBRARY_PATH=$PWD says 0 "skipped: NCCL 2.7 or later is not installed" gpuvet run job.yaml
    equal "$(members)" "ok ok ok skipped/unavailable skipped/unavailable skipped/unavailable"
}

@test "report scaling says whether one FFT gets faster, and what a faster link could add" {
    simulate '{"devices": 4, "plants": [{"nccl_rate": 10}]}'
    gpuvet run fft-distributed --set repeats=1 --set benchmarks.0.shape=256x256x256
    # One GPU passes over 2 arrays, and each of four over 5 quarters, of 256 MiB. It sends 48 MiB at 10 GB/s.
    equal "$(rows scaling fft_distributed 'map(select(.gpus == 4 and .library == "nccl") | [.speedup, .exchange_share, .speedup_without_exchange] | map(. * 100 | round))')" '[[12,92,159]]'
    equal "$(rows scaling scaling length)" 0
    text=$(brief report scaling)
    contains "$text" "distributed FFT gets slower: at best, 4 GPUs through NCCL reach 12% of the speed of one GPU"
    contains "$text" "NVLink could make the FFT at most 13× as fast as now"
    fits_screen "$(gpuvet report scaling)"

    rm gpuvet.db
    simulate '{"devices": 4, "plants": [{"nccl_rate": 5000, "service": {"active_nvlinks": 18}}]}'
    gpuvet run fft-distributed --set repeats=1 --set benchmarks.0.shape=256x256x256
    text=$(brief report scaling)
    contains "$text" "gets faster: at best, 4 GPUs through NCCL are 1.5"
    contains "$text" "With NVLink, the exchange takes 2% of the time"
}
