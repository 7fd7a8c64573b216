#!/usr/bin/env bats
# Who runs with whom, and where: concurrency, spread, numa, host_cores and network.
# shellcheck disable=SC2030,SC2031 # each test sets its own devices
load common

# entry KEYS [LINE...]: writes a job of one entry.
entry() {
    printf '%s\n' "${@:2}" 'measure: {max_time: 5ms, min_samples: 6}' "benchmarks: [{$1}]" >job.yaml
}

# "0+1 2+3": the last digits of each group's devices.
groups() {
    sql "SELECT group_concat(digit, '+') FROM (SELECT *, substr(device_id, -1) AS digit FROM results ORDER BY digit)
         WHERE ${1:-1} GROUP BY group_id ORDER BY 1" | xargs
}

# "node001.0>node002.0 ...": who copied or sent to whom.
routes() {
    sql "SELECT substr(host, -1) || '.' || substr(device_id, -1) || '>' || substr(peer_host, -1) || '.' || substr(peer_device_id, -1)
         FROM results WHERE status = 'ok' AND ${1:-1} ORDER BY 1" | xargs
}

cpus() {
    sql "SELECT json_extract(facts, '$.cpus') FROM results WHERE ${1:-1} ORDER BY device_id" | xargs
}

# Two sockets of one core each, on this machine's first two processors, so that binding is real.
two_real_sockets() {
    taskset -c 0,1 true || skip "needs the processors 0 and 1"
    server 1 "$@"
    export HWLOC_THISSYSTEM=1
}

@test "a number takes the nearest devices or the farthest, until each has run" {
    server 8 "0,4 1,5" "2,6 3,7"
    simulate '{"devices": 8}'
    entry 'benchmark: transfer, concurrency: [2, 3, 4], spread: [packed, apart]'
    gpuvet run job.yaml
    equal "$(groups "changed_conditions = '{\"concurrency\":2}'")" "0+4 1+5 2+6 3+7"
    equal "$(groups "changed_conditions = '{\"concurrency\":3}'")" "0+1+4 0+1+5 2+3+6 2+3+7"
    equal "$(groups "changed_conditions = '{\"concurrency\":4}'")" "0+1+4+5 2+3+6+7"
    equal "$(groups "members = 2 AND changed_conditions LIKE '%apart%'")" "0+2 1+3 4+6 5+7"
    equal "$(groups "members = 4 AND changed_conditions LIKE '%apart%'")" "0+1+2+3 4+5+6+7"
}

@test "real devices overlap in pairs and together, with one rank or several" {
    export POCL_DEVICES="pthread pthread pthread"
    entry 'benchmark: transfer, size: 64KiB, concurrency: [pairs, node]'
    for ranks in 1 2; do
        rm -f gpuvet.db
        mpirun -n $ranks --bind-to none gpuvet run job.yaml
        equal "$(groups)" "0+1 0+1+2 0+2 1+2"
        equal "$(sql "SELECT count(*), min(overlap) > 0.999, count(total_rate) FROM device_groups")" "4|1|4"
        equal "$(sql "SELECT done, planned, (SELECT sum(instr(flags, 'shared')) FROM results) FROM runs")" "9|9|0"
    done
}

@test "a member that fails holds up nobody, leaves no total, and its group is retried whole" {
    entry 'benchmark: transfer, concurrency: cluster, measure: {timeout: 1s}'
    for fault in crash hang wrong; do
        rm -f gpuvet.db mended
        simulate "{\"devices\": 2, \"plants\": [{\"host\": \"node002\", \"device\": 1, \"fault\": \"$fault\", \"unless_file\": \"mended\"}]}"
        says 1 "1 failed" on_nodes 2 gpuvet run job.yaml
        equal "$(sql "SELECT nodes, devices, overlap, total_rate, (SELECT count(*) FROM results WHERE flags LIKE '%little_overlap%')
                      FROM device_groups")" "2|4|0.0||3"
        touch mended
        on_nodes 2 gpuvet run job.yaml --retry-failed
        equal "$(sql "SELECT count(*), sum(total_rate > 0), (SELECT count(*) FROM attempts) FROM device_groups")" "1|1|8"
    done
}

@test "an interrupted study resumes with each group once" {
    simulate '{"devices": 4, "delay": 0.15}'
    entry 'benchmark: transfer, direction: [h2d, d2h], concurrency: [alone, pairs, 3, node]' 'repeats: 2'
    gpuvet run job.yaml 2>log &
    await has_results 20
    kill -TERM $!
    exits 3 wait $!
    GPUVET_SIMULATION='{"devices": 4}' gpuvet run job.yaml --resume
    equal "$(sql "SELECT done, planned, (SELECT count(*) FROM attempts) FROM runs")" "104|104|104"
    gpuvet merge gpuvet.db --db copy.db
    equal "$(sql "SELECT count(*) FROM results" copy.db)" 104
    equal "$(gpuvet report --format json | jq 'map(select(.section == "rates")) | length')" 32
}

@test "what the machine cannot provide is skipped with the reason" {
    server 2 "0"
    simulate '{"devices": 1}'
    cat >job.yaml <<'JOB'
benchmarks:
  - {benchmark: transfer, concurrency: [node, pairs, 4]}
  - {benchmark: transfer, network: busy}
  - {benchmark: transfer, numa: far}
  - {benchmark: transfer, host_cores: 3}
  - {benchmark: peer}
  - {benchmark: exchange}
JOB
    gpuvet run job.yaml
    equal "$(sql "SELECT coalesce(reason, status) FROM results ORDER BY case_number")" "ok
needs 2 devices of one node, and the run has 1
needs 4 devices of one node, and the run has 1
a busy network takes two nodes, and the run has one
numa: far needs cores far from the device, but the node has one NUMA node
needs 3 cores, and the node has 2
needs 2 devices of one node, and the run has 1
without a second node, it needs 2 devices of one node, and the run has 1"
}

@test "workers get cores of their own, on the near socket or the far one" {
    server 4 "0 1" "2"
    simulate '{"devices": 3}'
    entry 'benchmark: transfer, numa: [near, far, any], host_cores: [all, 2, 3], concurrency: node'
    gpuvet run job.yaml
    equal "$(cpus "case_number = 1") / $(cpus "case_number = 2") / $(cpus "case_number = 3")" "0-3 0-3 4-7 / 4-7 4-7 0-3 / 0-7 0-7 0-7"
    equal "$(cpus "case_number = 4") / $(cpus "case_number = 5")" "2-3 0-1 6-7 / 6-7 4-5 2-3"
    equal "$(sql "SELECT reason FROM results WHERE case_number = 7 AND device_id LIKE '%1'")" \
        "needs 3 cores near the device beside those of its group, and the node has 1"
    equal "$(sql "SELECT DISTINCT status FROM results WHERE case_number = 7")" skipped
}

@test "what taskset withholds is skipped with the missing option, exits 3, and runs on resuming" {
    two_real_sockets "0" "1"
    simulate '{"devices": 2}'
    entry 'benchmark: transfer, numa: [near, far, any]'
    says 3 "needs 1 core far from the device, and its rank may use 0: use mpirun --bind-to none" taskset -c 0 gpuvet run job.yaml
    equal "$(sql "SELECT status FROM results ORDER BY device_id, case_number" | xargs)" "ok skipped ok skipped ok ok"
    equal "$(cpus "status = 'ok'")" "0 0 0 0"
    contains "$(gpuvet report --section problems)" "or set numa: any"
    gpuvet run job.yaml --retry-failed
    equal "$(sql "SELECT sum(status = 'ok'), (SELECT count(*) FROM attempts), (SELECT count(*) FROM problems) FROM results")" "6|8|0"
}

@test "a real worker stays within taskset's cores" {
    taskset -c 0,1 true || skip "needs the processors 0 and 1"
    entry 'benchmark: transfer, size: 4096, host_cores: [all, 1, 2]' 'devices: 0'
    says 3 "needs 2 cores, and its rank may use 1" taskset -c 0 gpuvet run job.yaml
    equal "$(cpus "status = 'ok'")" "0 0"
}

@test "a device goes to the rank that is bound near it" {
    two_real_sockets "1" "0"
    simulate '{"devices": 2}'
    entry 'benchmark: transfer'
    mpirun --bind-to none -n 1 taskset -c 0 gpuvet run job.yaml : -n 1 taskset -c 1 gpuvet run job.yaml
    equal "$(sql "SELECT rank FROM results ORDER BY device_id" | xargs)" "1 0"
}

@test "with one visible device a rank, pairs run, and what needs a hidden one exits 3" {
    server 4 "0 1"
    simulate '{"devices": 2}'
    cat >job.yaml <<<'benchmarks: [{benchmark: transfer}, {benchmark: transfer, concurrency: pairs}, {benchmark: peer}]'
    # shellcheck disable=SC2016
    says 3 "--gpus-per-node in place of --gpus-per-task" \
        mpirun -n 2 --bind-to none bash -c 'CUDA_VISIBLE_DEVICES=$OMPI_COMM_WORLD_RANK exec gpuvet run job.yaml'
    equal "$(sql "SELECT benchmark, status, count(*) FROM results GROUP BY 1, 2" | xargs)" "peer|skipped|2 transfer|ok|4"
    CUDA_VISIBLE_DEVICES=1 says 3 "the run has 1 of its 2: ask Slurm for more --gpus-per-node" gpuvet run job.yaml
}

@test "peer copies between every two devices, or round a ring" {
    export POCL_DEVICES="pthread pthread pthread" GPUVET_HOST=n1
    entry 'benchmark: peer, size: 100003, direction: [send, receive, both], concurrency: [alone, node]'
    gpuvet run job.yaml
    equal "$(routes "case_number = 1")" "1.0>1.1 1.0>1.2 1.1>1.0 1.1>1.2 1.2>1.0 1.2>1.1"
    equal "$(routes "case_number = 4")" "1.0>1.1 1.1>1.2 1.2>1.0"
    equal "$(sql "SELECT count(*), json_extract(facts, '$.route'), instr(flags, 'through_host') > 0 FROM results GROUP BY 2, 3")" \
        "27|through the host|1"
    entry 'benchmark: peer, size: 3000008, direction: receive' 'devices: [0, 1]'
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=element says 1 "wrong: element" gpuvet run job.yaml
}

@test "an exchange goes between nodes where there are several, and within one otherwise" {
    entry 'benchmark: exchange, size: 100003, pattern: [pairs, ring]'
    POCL_DEVICES=pthread on_nodes 3 gpuvet run job.yaml
    equal "$(routes "case_number = 1")" "1.0>2.0 1.0>3.0 2.0>1.0 3.0>1.0"
    equal "$(routes "case_number = 2")" "1.0>2.0 2.0>3.0 3.0>1.0"
    contains "$(brief report scaling)" "staged through the host, and not sent with GPUDirect, which can be faster. MPI used: Open MPI"
    rm gpuvet.db
    GPUVET_HOST=n1 gpuvet run job.yaml
    equal "$(routes)" "1.0>1.1 1.0>1.1 1.1>1.0 1.1>1.0"
}

@test "an exchange survives a partner that crashes or hangs, and blames only that one" {
    entry 'benchmark: exchange, size: [4096, 1MiB], pattern: ring, measure: {timeout: 3s}'
    export POCL_DEVICES=pthread GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT_SIZE=4096
    GPUVET_FAULT=crash GPUVET_FAULT_ONCE=crashed says 1 "1 failed" on_nodes 3 gpuvet run job.yaml
    equal "$(sql "SELECT case_number, status, count(*) FROM results GROUP BY 1, 2" | xargs)" "1|crashed|1 1|skipped|2 2|ok|3"
    GPUVET_FAULT=hang GPUVET_FAULT_ONCE=hung says 1 "timeout" on_nodes 3 gpuvet run job.yaml --db hang.db
    equal "$(sql "SELECT case_number, count(*) FROM results WHERE status = 'ok' GROUP BY 1" hang.db)" "2|3"
}

@test "a case that fails for lack of traffic keeps the card's errors" {
    # About half of these simulated cases end before a message has crossed, and so fail.
    simulate '{"devices": 1, "plants": [{"sensors": true, "ecc_uncorrected": 1}]}'
    entry 'benchmark: transfer, network: busy'
    on_nodes 2 gpuvet run job.yaml --set repeats=10 || (($? == 1))
    equal "$(sql "SELECT count(*) FROM metrics WHERE name = 'ecc_uncorrected' AND value = 1")" 20
}

@test "a run that is stopped in an exchange on a busy network ends in order" {
    entry 'benchmark: exchange, size: 1MiB, network: busy, measure: {max_time: 20s}'
    POCL_DEVICES=pthread mpirun -n 2 --bind-to none "$AS_NODE" gpuvet run job.yaml 2>log &
    await grep -q '1 case on 2 devices' log
    sleep 2
    pkill -TERM -P $! -x gpuvet
    exits 3 wait $!
    equal "$(sql "SELECT state FROM runs")" interrupted
}

@test "no other rank's worker holds a device that peer needs" {
    simulate '{"devices": 2, "delay": 0.5}'
    echo 'benchmarks: [{benchmark: transfer}, {benchmark: peer}]' >job.yaml
    mpirun -n 2 --bind-to none gpuvet run job.yaml &
    await has_results 3
    ranks=$(pgrep -d, -P $!)
    workers=$(pgrep -c -P "$ranks") || ((workers == 0))
    wait $!
    ((workers <= 1))
}

@test "nodes with different numbers of devices get each result once" {
    simulate '{"devices": 3, "plants": [{"host": "node002", "device": 1, "absent": true}, {"host": "node002", "device": 2, "absent": true}]}'
    entry 'benchmark: exchange, concurrency: [alone, pairs, 2, cluster]'
    on_nodes 2 gpuvet run job.yaml
    equal "$(sql "SELECT done = planned, done = (SELECT count(*) FROM attempts) FROM runs")" "1|1"
}
