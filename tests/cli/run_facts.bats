#!/usr/bin/env bats
# What a run stores for the verdicts: which GPUs it was allowed to see, and the cause of each result that is not ok.
load common

# access [COMMAND...]: prints saw_all|gpus_allowed|gpus_installed of a run that the command starts.
access() {
    rm -f gpuvet.db
    echo "{devices: ${DEVICES:-auto}, benchmarks: [{benchmark: transfer, size: 4096}], measure: {max_time: 5ms}}" >job.yaml
    "$@" gpuvet run job.yaml &>log || true
    sql "SELECT saw_all, gpus_allowed, gpus_installed FROM host"
}

causes() {
    sql "SELECT DISTINCT benchmark, status, cause FROM results ORDER BY 1, 2" "${1:-gpuvet.db}" | xargs
}

on_whole_slurm_node() {
    export SLURM_JOB_ID=11 SLURM_GPUS_ON_NODE=$1 GPUVET_SHARED_NODE=0
}

@test "a Slurm job on a whole node sees all, also when a card has gone" {
    simulate '{"devices": 4, "plants": [{"device": 2, "absent": true}]}'
    on_whole_slurm_node 4
    equal "$(access)" "1||"
    equal "$(access env CUDA_VISIBLE_DEVICES=0,1,2,3)" "1|4|"
    equal "$(access env CUDA_VISIBLE_DEVICES=0)" "0|1|"
    equal "$(access env CUDA_VISIBLE_DEVICES=0,1,2,3 ROCR_VISIBLE_DEVICES=0,1,3,-1,2)" "0|3|"
    equal "$(access env ZE_AFFINITY_MASK=0,1,2,3.0)" "1|4|"
    equal "$(access env GPUVET_SHARED_NODE=1)" "0|4|"
    equal "$(access env SLURM_GPUS_PER_NODE=2)" "0|2|"
    equal "$(access env SLURM_GPUS_PER_NODE=volta:2,kepler:1)" "0|3|"
    equal "$(DEVICES='[0, 1]' access)" "0|0|"
}

@test "the PCI tree and NVML count hidden GPUs, and the ranks' lists add up" {
    equal "$(access env LD_LIBRARY_PATH="$PREFIX/tests/nvml")" "0|0|2"
    server 4 "0 1"
    simulate '{"devices": 2}'
    equal "$(access env CUDA_VISIBLE_DEVICES=1)" "0|1|2"
    # shellcheck disable=SC2016
    equal "$(access mpirun -n 2 --bind-to none bash -c 'CUDA_VISIBLE_DEVICES=$OMPI_COMM_WORLD_RANK exec "$@"' -)" "1|2|2"
}

@test "a resumed run stores what it is allowed now" {
    server 4 "0 1"
    simulate '{"devices": 2, "plants": [{"fault": "wrong", "unless_file": "mended"}]}'
    equal "$(access env CUDA_VISIBLE_DEVICES=1)" "0|1|2"
    touch mended
    gpuvet run job.yaml --retry-failed
    equal "$(sql "SELECT saw_all, gpus_allowed, gpus_installed FROM host")" "1||2"
}

@test "each failure and skip has its cause" {
    cat >job.yaml <<'END'
devices: [0]
measure: {max_time: 5ms}
benchmarks:
  - {benchmark: transfer, size: 4096}
  - {benchmark: gemm}
  - {benchmark: stream, kernel: copy, size: 1024GiB}
  - {benchmark: command, argv: [./nosuch]}
END
    exits 1 gpuvet run job.yaml
    equal "$(causes)" "command|error|setup gemm|skipped|unsupported stream|skipped|too_large transfer|ok|"

    simulate '{"plants": [{"benchmark": "flops", "fault": "wrong"}, {"benchmark": "stream", "fault": "crash"}]}'
    echo 'benchmarks: [{benchmark: flops}, {benchmark: stream}, {benchmark: launch, backend: opencl}, {benchmark: peer}]' >job.yaml
    exits 1 gpuvet run job.yaml --db one.db
    equal "$(causes one.db)" "flops|wrong|device launch|error|setup peer|skipped|unsupported stream|crashed|device"

    simulate '{"devices": 2}'
    echo 'benchmarks: [{benchmark: flops}, {benchmark: peer}]' >job.yaml
    CUDA_VISIBLE_DEVICES=0 gpuvet run job.yaml --db hidden.db
    equal "$(causes hidden.db)" "flops|ok| peer|skipped|unavailable"
}

@test "the reasons that release 0.1 wrote get the same causes" {
    sqlite3 gpuvet.db <"$ROOT/tests/released/0.1/database.sql" >/dev/null
    cat >reasons <<'END'
error|setup|opencl is unavailable: no OpenCL platform is installed (see /etc/OpenCL/vendors)
error|setup|cannot start ./nosuch: No such file or directory
error|setup|another process holds the device's memory: cudaMalloc: out of memory
error|setup|not tried, since 3 workers in a row failed to start: cudaSetDevice: CUDA-capable device(s) is/are busy or unavailable
error|device|the program exited with status 1; its output ends: cannot start the solver
error|device|the device is no longer there
skipped|unsupported|gemm needs cuBLAS, which runs only under CUDA
skipped|unsupported|needs 2 devices of one node, and the run has 1
skipped|unsupported|nowhere is far: the node has one NUMA node
skipped|too_large|needs 2 TiB of memory, and the device has 80 GiB for it
skipped|unavailable|needs 2 TiB of memory, and the host has 1 TiB for it
skipped|unavailable|needs 2 devices of one node, and the run has 1 of its 4: ask Slurm for more --gpus-per-node
skipped|unavailable|device 1 of n1, in its group, cannot run: the device has no FP64 arithmetic
skipped|unavailable|cuBLAS is not installed: libcublasLt.so.13: cannot open shared object file
END
    sqlite3 gpuvet.db "CREATE TEMP TABLE old (status, cause, reason)" ".import reasons old" \
        "UPDATE result SET (status, reason, rate, seconds) = (old.status, old.reason, NULL, NULL) FROM old WHERE old.rowid = result.id"
    equal "$(gpuvet query --format json "SELECT status, cause, reason FROM result ORDER BY id LIMIT $(wc -l <reasons)" | jq -r '.[] | join("|")')" "$(cat reasons)"
}

@test "acceptance finds a wrong gemm and a slow pair, and tries all cards at once" {
    simulate '{"devices": 3, "plants": [{"device": 1, "benchmark": "gemm", "fault": "wrong"}, {"device": 0, "peer_device": 2, "speed": 0.5}]}'
    exits 1 gpuvet run acceptance --set repeats=1 2>log
    equal "$(sql "SELECT DISTINCT benchmark, substr(device_id, -1) FROM results WHERE status <> 'ok'")" "gemm|1"
    equal "$(sql "SELECT count(*), sum(rate < 13) FROM results WHERE benchmark = 'peer'")" "6|1"
    equal "$(sql "SELECT DISTINCT benchmark FROM results WHERE members = 3 ORDER BY 1" | xargs)" "collective gemm memtest stream transfer"
}

@test "acceptance is complete on a whole Slurm node with one GPU" {
    simulate '{"devices": 1}'
    on_whole_slurm_node 1
    export SLURM_GPUS_PER_NODE=1 GPUVET_ALL_GPUS=1
    CUDA_VISIBLE_DEVICES=0 gpuvet run acceptance --set repeats=1 2>log
    equal "$(sql "SELECT benchmark, cause FROM results WHERE status <> 'ok' ORDER BY 1" | xargs)" "collective|unsupported peer|unsupported"
    # The PCI tree has a second GPU, which Slurm does not offer.
    server 4 "0 1"
    CUDA_VISIBLE_DEVICES=0 gpuvet run acceptance --set repeats=1 --db second.db 2>log
    equal "$(sql "SELECT benchmark, cause FROM results WHERE status <> 'ok' ORDER BY 1" second.db | xargs)" "collective|unavailable peer|unavailable"
}

@test "cards that a MIG instance may hide are not proven missing" {
    server 4 "0 1"
    simulate '{"devices": 2, "plants": [{"device": 0, "mig": true}, {"device": 1, "absent": true}]}'
    job
    says 3 "the node has 2 cards, and the ranks see 1: a card in MIG mode can hide the others" gpuvet run job.yaml
    equal "$(sql "SELECT saw_all, gpus_allowed, gpus_installed FROM host")" "0|0|2"
    exits 3 gpuvet healthcheck --deadline 10min >line
    contains "$(cat line)" "MIG mode"
    simulate '{"devices": 2, "plants": [{"device": 0, "mig": true}]}'
    gpuvet run job.yaml --db both.db
    equal "$(sql "SELECT saw_all FROM host" both.db)" 1
}
