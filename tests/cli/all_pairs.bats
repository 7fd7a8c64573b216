#!/usr/bin/env bats
# `exchange` with `pattern: all_pairs`: who meets whom, in which round.
load common

# entry KEYS: writes a job of one exchange among all pairs.
entry() {
    echo "{measure: {max_time: 5ms, min_samples: 6}, benchmarks: [{benchmark: exchange, pattern: all_pairs, $1}]}" >job.yaml
}

# "RESULTS|ROUTES|ROUNDS|MOST": the last is the most results that one device has in one round.
counts() {
    sql "SELECT count(*), count(DISTINCT host || device_id || peer_host || peer_device_id), count(DISTINCT group_id),
                (SELECT max(own) FROM (SELECT count(*) AS own FROM results GROUP BY group_id, device_key))
         FROM results WHERE status = 'ok' AND objection IS NULL AND ${1:-1}"
}

@test "real messages go between all pairs of nodes, whose devices have the same id" {
    entry 'size: [8, 100003]'
    POCL_DEVICES=pthread on_nodes 4 gpuvet run job.yaml
    equal "$(sql "SELECT count(*), count(DISTINCT host || peer_host), count(DISTINCT group_id) FROM results WHERE status = 'ok' GROUP BY case_number" | xargs)" "12|12|3 12|12|3"
}

@test "a card meets only the cards of its own number, one rail at a time or all at once" {
    simulate '{"devices": 2, "plants": [{"host": "node002", "device": 1, "absent": true}]}'
    entry 'concurrency: [alone, cluster]'
    on_nodes 5 gpuvet run job.yaml
    equal "$(counts "case_number = 1")" "32|32|8|1"
    equal "$(counts "case_number = 2")" "32|32|5|1"
    equal "$(sql "SELECT count(*) FROM results WHERE host = peer_host OR substr(device_id, -1) <> substr(peer_device_id, -1)")" 0
    equal "$(sql "SELECT done, planned FROM runs")" "64|64"
}

@test "concurrency: node keeps the pairs within each node, and a node with one card skips the case" {
    simulate '{"devices": 4, "plants": [{"host": "node002", "device": 1, "absent": true}, {"host": "node002", "device": 2, "absent": true},
                                        {"host": "node002", "device": 3, "absent": true}]}'
    entry 'concurrency: node'
    on_nodes 2 gpuvet run job.yaml
    equal "$(counts "host = peer_host")" "12|12|3|1"
    equal "$(sql "SELECT host, cause FROM results WHERE status <> 'ok'")" "node002|unsupported"
}

@test "rounds takes a sample, and a resumed run keeps its pairs when the ranks are in another order" {
    simulate '{}'
    entry 'rounds: 2'
    on_nodes 6 gpuvet run job.yaml
    equal "$(counts)" "12|12|2|1"
    before=$(sql "SELECT host || peer_host FROM results ORDER BY 1")
    sql "CREATE TEMP TABLE lost AS SELECT id FROM result WHERE group_uuid = (SELECT group_uuid FROM result ORDER BY id DESC);
         DELETE FROM timing WHERE result IN lost; DELETE FROM metric WHERE result IN lost; DELETE FROM result WHERE id IN lost; UPDATE run SET state = 'interrupted'"
    # shellcheck disable=SC2016
    mpirun -n 6 --bind-to none sh -c 'GPUVET_HOST=node00$((6 - OMPI_COMM_WORLD_RANK)) exec gpuvet run job.yaml --resume'
    equal "$(sql "SELECT host || peer_host FROM attempts ORDER BY 1")" "$before"
}

@test "a card that fails with every partner is named, and the other pairs of its rounds count" {
    simulate '{"plants": [{"host": "node003", "fault": "wrong"}]}'
    entry 'size: 1MiB'
    exits 1 on_nodes 4 gpuvet run job.yaml
    equal "$(counts)" "9|9|3|1"
    equal "$(alerts report fabric)" "fail wrong_answer card node003 00"
}

@test "plan and Slurm's time limit allow for the rounds, and rounds needs all_pairs" {
    without_slurm
    entry 'rounds: all, measure: {max_time: 1s}'
    says 0 "allow 2 min 24 s for 4 nodes, and 1 h 42 min" gpuvet plan job.yaml
    contains "$(gpuvet submit job.yaml --dry-run --set slurm.nodes=128)" "--time=01:47:00"
    contains "$(gpuvet submit job.yaml --dry-run --set 'slurm.nodelist=n[1-128]')" "--time=01:47:00"
    contains "$(gpuvet submit job.yaml --dry-run --set slurm.nodes=128 --set benchmarks.0.rounds=5)" "--time=00:09:00"
    says 2 "rounds needs pattern: all_pairs" gpuvet plan job.yaml --set benchmarks.0.rounds=5 --set benchmarks.0.pattern=ring
}

@test "a link that a simulated worker slows in one direction is named, through MPI and through NCCL" {
    simulate '{"devices": 2, "noise": 0.02, "plants": [{"host": "node004", "peer_host": "node002", "peer_device": 1, "speed": 0.7}]}'
    entry 'library: [mpi, nccl]'
    on_nodes 4 gpuvet run job.yaml
    equal "$(alerts report fabric)" "fail slow link node002 01 1"
    equal "$(rows fabric slowest_pairs 'map(select(.usual_share < 0.85) | .host + .peer_host)')" '["node002node004","node002node004"]'
}
