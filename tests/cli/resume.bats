#!/usr/bin/env bats
# Stopping and resuming, and ranks that die or fall silent.
load common

long_job() {
    printf '%s\n' "$@" 'repeats: 2' \
        'benchmarks: [{benchmark: transfer, size: {from: 1M, to: 10M, step: 1M}}]' >job.yaml
}

# The simulation, with a card that hangs in long_job's tenth case, on the host $1 if that is given.
# A run of it cannot end before the test has signalled it, however busy the machine is.
hanging_simulation() {
    jq -c '.plants += [{work: "size=10MiB", fault: "hang"} + $ARGS.named]' ${1:+--arg host "$1"} <<<"$GPUVET_SIMULATION"
}

# stop_after COUNT SIGNAL COMMAND...: interrupts the command once the database has so many results.
stop_after() {
    GPUVET_SIMULATION=$(hanging_simulation) "${@:3}" >stdout 2>stderr &
    await has_results "$1"
    kill "-$2" $!
    exits 3 wait $!
}

rank_pid() {
    local pid
    for pid in $(pgrep -P "$1" -x gpuvet); do
        ! grep -qzx "OMPI_COMM_WORLD_RANK=$2" "/proc/$pid/environ" || echo "$pid"
    done
}

@test "an interrupted run says how to go on, and resumes with other ranks, comments and order" {
    simulate '{"devices": 2}'
    long_job
    stop_after 5 USR1 gpuvet run job.yaml
    run_id=$(sql "SELECT run_id FROM runs")
    equal "$(sql "SELECT state FROM runs")" interrupted
    contains "$(cat stderr)" "--resume=${run_id:0:8}"
    contains "$(gpuvet report runs --section verdict)" "--resume=${run_id:0:8}"

    printf '%s\n' '# the same cases' 'slurm: {nodes: 9}' 'repeats: 2' 'benchmarks:' \
        '- {benchmark: transfer, size: [10M, {from: 1M, to: 9M, step: 1M}]}' >job.yaml
    says 0 "resuming run ${run_id:0:8}" mpirun -n 3 gpuvet run job.yaml --resume
    contains "$(cat stderr)" "40/40 done"
    has_each_once 40
    equal "$(sql "SELECT state, done, planned, ranks FROM runs")" "complete|40|40|3"
}

@test "--resume starts a new run if none fits, and refuses a named one that does not" {
    simulate '{}'
    long_job
    stop_after 2 TERM gpuvet run job.yaml
    run_id=$(sql "SELECT run_id FROM runs")
    says 0 "so a new one starts" gpuvet run job.yaml --resume --set measure.max_time=1s
    says 2 "had other cases" gpuvet run job.yaml --resume="${run_id:0:6}" --set repeats=3
    says 2 "no run whose id starts with 'zz'" gpuvet run job.yaml --resume=zz
    says 2 "there is no database" gpuvet run job.yaml --resume=zz --db other.db
    gpuvet run job.yaml --resume="$run_id"
    says 0 "so a new one starts" gpuvet run job.yaml --resume
    equal "$(sql "SELECT count(*), sum(done) FROM runs WHERE state = 'complete'")" "3|60"
}

@test "a new device runs everything, and one that has gone is missing" {
    simulate '{"devices": 2}'
    long_job
    stop_after 3 INT gpuvet run job.yaml
    simulate '{"devices": 3, "plants": [{"device": 1, "absent": true}]}'
    says 3 "000000000001 is missing" gpuvet run job.yaml --resume
    equal "$(sql "SELECT substr(device_id, -1), count(*) FROM results WHERE device_id NOT LIKE '%1' GROUP BY 1" | xargs)" "0|20 2|20"
    equal "$(gpuvet report fleet --section missing --format json | jq -r '.[].pci_address')" 0000:01:00.0
}

@test "other groups on a shared device are other work" {
    simulate '{}'
    long_job 'share_devices: true'
    stop_after 3 TERM gpuvet run job.yaml
    mpirun -n 2 gpuvet run job.yaml --resume
    equal "$(sql "SELECT count(*), sum(total_rate > 0) FROM device_groups WHERE members = 2")" "20|20"
    equal "$(sql "SELECT done = planned FROM runs")" 1
    equal "$(gpuvet report --format json | jq '[.[] | select(.params.size == 1048576) | .flags] | sort' -c)" '[[],["shared"]]'
}

@test "--retry-failed runs only the failures again, and they still count against the device" {
    simulate '{"devices": 4, "plants": [{"device": 2, "benchmark": "transfer", "fault": "crash", "unless_file": "mended"}]}'
    job
    says 1 crashed gpuvet run job.yaml
    says 1 "12/12 done" gpuvet run job.yaml --retry-failed
    touch mended
    gpuvet run job.yaml --resume --retry-failed
    equal "$(sql "SELECT count(*), sum(status = 'ok') FROM results; SELECT count(*) FROM runs" | xargs)" "12|12 1"
    equal "$(sql "SELECT attempt, status FROM attempts WHERE benchmark = 'transfer' AND device_id LIKE '%2' ORDER BY 1" | xargs)" \
        "1|crashed 2|crashed 3|ok"
    equal "$(gpuvet report fleet --section failed --format json | jq -c 'map([.pci_address, .times, .retried])')" '[["0000:02:00.0",2,"yes"]]'
    contains "$(gpuvet report)" "2 FAILED"
}

@test "--retry-failed prefers a run of its own host" {
    simulate '{"plants": [{"benchmark": "transfer", "fault": "wrong", "unless_file": "mended"}]}'
    job
    GPUVET_HOST=one says 1 wrong gpuvet run job.yaml
    GPUVET_HOST=two says 1 wrong gpuvet run job.yaml
    touch mended
    GPUVET_HOST=one gpuvet run job.yaml --retry-failed
    equal "$(sql "SELECT host, count(*), sum(status = 'ok') FROM results GROUP BY 1" | xargs)" "one|3|3 two|3|2"
}

@test "kills at random moments lose nothing and repeat nothing" {
    "$ROOT/tests/bench/kills.sh" 12
}

@test "a live run is not resumed on its own host, and is taken over from another" {
    simulate '{"delay": 0.5}'
    long_job
    gpuvet run job.yaml >/dev/null 2>first &
    await has_results 1
    says 1 "is still running, in process $!" gpuvet run job.yaml --resume
    GPUVET_SIMULATION='{}' GPUVET_HOST=elsewhere says 3 "is missing" gpuvet run job.yaml --resume
    exits 1 wait $!
    contains "$(cat first)" "another process has resumed this run"
}

@test "a killed rank, the first or another, ends the run, which then resumes" {
    simulate '{"devices": 2}'
    long_job
    for rank in 0 1; do
        rm -rf gpuvet.db*
        GPUVET_SIMULATION=$(hanging_simulation) mpirun -n 2 gpuvet run job.yaml >log 2>&1 &
        await has_results 3
        kill -KILL "$(rank_pid $! "$rank")"
        exits 137 wait $!
        contains "$(cat log)" "rank $rank with PID"
        has_results 3
        mpirun -n 2 gpuvet run job.yaml --resume
        has_each_once 40
    done
}

@test "a rank that stops answering costs only its node, which a resume completes" {
    simulate '{"delay": 0.05}'
    long_job
    GPUVET_SIMULATION=$(hanging_simulation node003) GPUVET_PATIENCE=2s mpirun -n 3 "$AS_NODE" gpuvet run job.yaml >log 2>&1 &
    await has_results 3
    kill -STOP "$(rank_pid $! 2)"
    exits 3 wait $!
    contains "$(cat log)" "node003: rank 2 stopped answering"
    equal "$(sql "SELECT host, count(*) = 20 FROM results WHERE host <> 'node003' GROUP BY 1; SELECT state FROM runs" | xargs)" \
        "node001|1 node002|1 interrupted"
    contains "$(gpuvet report fleet --section verdict)" "Missing or incomplete nodes: node003"
    mpirun -n 3 "$AS_NODE" gpuvet run job.yaml --resume
    has_each_once 60
}

@test "the other ranks end a run whose first has stopped answering" {
    simulate '{"devices": 2, "delay": 0.25}'
    long_job 'measure: {timeout: 1s}'
    GPUVET_PATIENCE=500ms mpirun -n 2 gpuvet run job.yaml >log 2>&1 &
    await has_results 2
    kill -STOP "$(rank_pid $! 0)"
    exits 3 wait $!
    contains "$(cat log)" "rank 0 stopped answering"
    has_results 2
}

@test "a device that vanishes fails its cases, and no other's" {
    simulate '{"devices": 2, "plants": [{"device": 0, "fault": "vanish"}]}'
    job
    says 1 "the device is no longer there" gpuvet run job.yaml
    equal "$(sql "SELECT substr(device_id, -1), status, count(*) FROM results GROUP BY 1, 2" | xargs)" "0|error|3 1|ok|3"
}

@test "a node with fewer GPUs than Slurm granted is incomplete" {
    simulate '{"devices": 3}'
    job
    SLURM_GPUS_ON_NODE=4 says 3 "Slurm granted 4 GPUs, and the ranks see 3" gpuvet run job.yaml
    has_each_once 9
}
