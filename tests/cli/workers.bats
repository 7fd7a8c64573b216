#!/usr/bin/env bats
# Workers that misbehave, and runs that are stopped. tests/device has the faults within a case.
load common

# A worker that finds devices as the real one does, and answers a task by running the script.
fake_worker() {
    mkdir -p fake
    cat >fake/gpuvet-worker-opencl <<WORKER
#!/usr/bin/env bash
read -r request
[[ \$request != *discover* ]] || exec "$PREFIX/libexec/gpuvet/gpuvet-worker-opencl" <<<"\$request"
$1
WORKER
    chmod +x fake/gpuvet-worker-opencl
    export GPUVET_WORKER_DIR=$PWD/fake
}

no_worker_of() {
    exits 1 pgrep -f "^$1/gpuvet-worker" -r RSD
}

@test "a card without FP64 skips those cases, which is no failure" {
    job 'devices: 0'
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=no_fp64 gpuvet run job.yaml
    equal "$(sql "SELECT DISTINCT benchmark, status, reason FROM results ORDER BY 1")" \
        $'stream|skipped|the device has no FP64 arithmetic\ntransfer|ok|'
    contains "$(gpuvet report --section skipped)" "no FP64"
}

@test "what a library prints reaches neither the results nor standard output" {
    job 'devices: 0'
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=chatter gpuvet run job.yaml --format json >run.json
    equal "$(jq '.[0].ok' run.json)" 3
}

@test "a timer that disagrees with the host's clock is flagged" {
    job 'devices: 0'
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=fast_timer gpuvet run job.yaml
    equal "$(sql "SELECT count(*) FROM results WHERE instr(flags, 'timers_differ')")" 3
}

@test "a device that cannot be opened is given up after three tries, and the next has its own" {
    job 'backend: opencl'
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=crash_at_open says 1 "3 workers in a row" \
        gpuvet run job.yaml --set 'benchmarks.transfer.size=[8, 16]' --set repeats=2
    equal "$(sql "SELECT status, count(*) FROM results GROUP BY 1" | xargs)" "crashed|6 error|10"
}

@test "a back end that crashes while looking for devices is unavailable" {
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=crash_at_discovery \
        says 0 "opencl is unavailable: its worker was killed by signal 6" gpuvet devices
}

@test "the CPU does not stand in for a GPU whose driver crashes" {
    job
    mkdir mixed
    cp "$PREFIX/libexec/gpuvet/gpuvet-worker-opencl" mixed/
    printf '#!/bin/sh\nkill -SEGV $$\n' >mixed/gpuvet-worker-cuda
    chmod +x mixed/*
    GPUVET_WORKER_DIR=$PWD/mixed says 1 "a driver is at fault (cuda: its worker was killed by signal 11" gpuvet run job.yaml
}

@test "an answer that makes no sense is an error, never a rate" {
    job 'devices: 0'
    for answer in 'nonsense' '{"type": "outcome", "status": "ok"}' \
        '{"type": "outcome", "status": "ok", "samples": [0, 0, 0, 0, 0, 0]}' \
        '{"type": "outcome", "status": "splendid"}'; do
        fake_worker "echo '$answer'"
        says 1 "error: the worker" gpuvet run job.yaml
    done
    equal "$(sql "SELECT count(*), count(rate) FROM results")" "12|0"
}

@test "a worker gets no MPI variables, blocked signals or stray descriptors" {
    job 'devices: 0'
    fake_worker "env >$PWD/env; grep SigBlk /proc/self/status >$PWD/mask; ls -l /proc/\$\$/fd >$PWD/fds"
    says 1 "crashed: the worker exited with status 0" mpirun -n 1 gpuvet run job.yaml
    equal "$(grep_or_none -c '^OMPI_\|^PMI' env)" 0
    contains "$(cat mask)" 0000000000000000
    equal "$(grep -c 'socket:\|\.db' fds)" 2
}

@test "NVIDIA's OpenCL driver is put back on a list that mpirun has cut" {
    job 'devices: 0'
    fake_worker "echo \$OCL_ICD_FILENAMES >$PWD/drivers"
    OCL_ICD_FILENAMES=libpocl.so.2 says 1 crashed mpirun -n 1 gpuvet run job.yaml
    equal "$(cat drivers)" libpocl.so.2:libnvidia-opencl.so.1
}

@test "TERM, INT and USR1 end a run as interrupted, with its results kept" {
    job 'devices: 0'
    cp -r "$FAULTY" mine
    for signal in TERM INT USR1; do
        rm -f gpuvet.db
        GPUVET_WORKER_DIR=$PWD/mine GPUVET_FAULT=hang GPUVET_FAULT_SIZE=4096 gpuvet run job.yaml 2>log &
        await has_results 2
        kill "-$signal" $!
        exits 3 wait $!
        equal "$(sql "SELECT state, count(*) FROM runs, results")" "interrupted|2"
        no_worker_of "$PWD/mine"
    done
    contains "$(gpuvet report --section verdict)" "was interrupted: it has 2 of 3 results"
}

@test "a killed rank keeps its results and leaves no worker" {
    job 'devices: 0'
    cp -r "$FAULTY" mine
    GPUVET_WORKER_DIR=$PWD/mine GPUVET_FAULT=hang GPUVET_FAULT_SIZE=4096 gpuvet run job.yaml 2>log &
    await has_results 2
    kill -KILL $!
    await no_worker_of "$PWD/mine"
    contains "$(gpuvet report --section verdict)" "or was killed: it has 2 of 3 results"
}

@test "a case after a pipeline of several streams gets a new worker, and no other does" {
    simulate '{}'
    echo 'benchmarks: [{benchmark: flops}, {benchmark: pipeline, streams: [1, 3, 2]}, {benchmark: launch}]' >job.yaml
    gpuvet run job.yaml
    equal "$(sql "SELECT group_concat(case_number) FROM results JOIN metrics USING (result_id)
                  WHERE name = 'process' GROUP BY value ORDER BY 1" | xargs)" "1,2,3,4 5"
}
