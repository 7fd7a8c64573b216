#!/usr/bin/env bats
# gpuvet on a real Slurm of three nodes with two GPUs each, which these tests start.
load common

CLUSTER=$ROOT/tests/support/test-cluster.sh

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    folder=$(mktemp -d /tmp/gpuvet-slurm.XXXXXX)
    if ((EUID != 0)) || ! command -v slurmctld || ! unshare --pid --fork --mount --net true; then
        skip "a private Slurm needs root, namespaces and slurmctld"
    fi
    "$CLUSTER" up "$folder"
    simulate '{"devices": 2}'
    unset HWLOC_COMPONENTS
    # LeakSanitizer cannot stop the threads of a process that Slurm started.
    export ASAN_OPTIONS=detect_leaks=0
}

teardown() {
    [[ -n ${BATS_TEST_COMPLETED:-} ]] || tail -n 20 ./*.jobs/*/*.log
    "$CLUSTER" down "$folder"
    rm -rf "$folder"
}

on_head() {
    timeout 150 "$CLUSTER" exec "$folder" "$@"
}

# Forty results, which take six seconds.
slow_job() {
    simulate '{"devices": 2, "delay": 0.15}'
    printf '%s\n' "$@" 'benchmarks: [{benchmark: transfer, size: {from: 1M, to: 20M, step: 1M}}]' >job.yaml
}

job_is() {
    [[ $(on_head squeue --noheader --states=all --jobs="$1" --format=%T) == "$2" ]]
}

# Slurm holds a requeued job back for two minutes. Within the same second, a node would refuse it.
hurry() {
    await job_is "$1" PENDING
    sleep 2
    on_head scontrol update JobId="$1" StartTime=now
}

queue_is_empty() {
    equal "$(on_head squeue --noheader)" ""
}

@test "nodes: [1, 2, 3] gives three runs in one database, under srun and under mpirun" {
    job 'slurm: {nodes: [1, 2, 3]}'
    for launcher in srun mpirun; do
        on_head gpuvet submit job.yaml --wait --set slurm.launcher=$launcher --db $launcher.db
        equal "$(sql "SELECT nodes, state, done, slurm_job_id > 0, submission_job FROM runs ORDER BY 1" $launcher.db | xargs)" \
            "1|complete|6|1|1 2|complete|12|1|2 3|complete|18|1|3"
        equal "$(sql "SELECT count(DISTINCT host), count(DISTINCT device_id), sum(flags <> '[]' AND benchmark = 'transfer')
                      FROM results" $launcher.db)" "3|6|0"
        await queue_is_empty
    done
}

@test "devices of three nodes overlap, and exchanges and a busy network move data between them" {
    unset GPUVET_WORKER_DIR
    cat >job.yaml <<'JOB'
devices: cpu
measure: {max_time: 300ms, min_samples: 6}
benchmarks:
  - {benchmark: transfer, size: 1MiB, concurrency: cluster}
  - {benchmark: transfer, size: 1MiB, network: busy}
  - {benchmark: exchange, size: 1MiB, pattern: ring, path: [device, host]}
JOB
    # shellcheck disable=SC2016
    received() { on_head srun --nodelist=n2 awk '/eth0/ {print $2}' /proc/net/dev; }
    before=$(received)
    POCL_DEVICES=pthread on_head srun --mpi=pmix --nodes=3 gpuvet run job.yaml
    equal "$(sql "SELECT benchmark, nodes, overlap >= 0.95, total_rate > 0 FROM device_groups WHERE members = 3" | xargs)" \
        "$(sql "SELECT benchmark, 3, 1, 1 FROM results WHERE members = 3 GROUP BY group_id" | xargs)"
    equal "$(sql "SELECT count(*), sum(peer_host <> host), min(json_extract(facts, '$.transport') LIKE '%btl tcp')
                  FROM results WHERE benchmark = 'exchange' AND status = 'ok'")" "6|6|1"
    equal "$(sql "SELECT count(*) FROM metrics WHERE name = 'network_rate' AND value > 0")" 3
    # The node's own network card has counted at least what the sampled exchanges carried.
    sampled=$(sql "SELECT CAST(sum(samples * value) * 1048576 AS INTEGER) FROM results JOIN metrics USING (result_id)
                   WHERE peer_host = 'n2' AND name = 'operations_per_sample'")
    ((sampled > 0 && $(received) - before > sampled))
}

@test "the scaling job compares layouts" {
    simulate '{"devices": 2, "limits": [{"devices": [0, 1], "rate": 24}]}'
    on_head gpuvet submit "$ROOT/jobs/scaling.yaml" --wait --set 'slurm.layout=[1x2, 2x1, 3x2]' \
        --set slurm.ntasks_per_node=2 --set repeats=1
    contains "$(gpuvet report scaling --section verdict)" "2.00 times what 1x2 does"
}

@test "every GPU is measured once, whether a rank sees one or all, and only as many as were asked for" {
    job
    for binding in --gpus-per-task=1 --gpus-per-node=2; do
        on_head srun --mpi=pmix --nodes=2 --ntasks-per-node=2 $binding gpuvet run job.yaml --db "./$binding.db"
        equal "$(sql "SELECT count(*), count(DISTINCT device_id), count(DISTINCT rank) FROM results" "./$binding.db")" "12|4|4"
    done
    says 1 "srun started 2 tasks, and MPI joined only 1" on_head srun --nodes=2 --mpi=none gpuvet run job.yaml
    on_head gpuvet submit job.yaml --wait --set slurm.layout=2x1 --set slurm.launcher=mpirun
    equal "$(sql "SELECT host, count(*) FROM devices GROUP BY 1" | xargs)" "n1|1 n2|1"
}

@test "results from a shared node are flagged, and the job file is copied at submission" {
    job 'slurm: {exclusive: false, gpus_per_node: 1}'
    on_head gpuvet submit job.yaml -- --hold
    echo nonsense >job.yaml
    on_head scontrol release 1 2
    await queue_is_empty
    equal "$(sql "SELECT count(*), sum(instr(flags, 'shared_node') > 0) FROM results")" "3|3"
}

@test "a job shows its progress; signalled, it is requeued and finishes with each case once" {
    for launcher in srun mpirun; do
        rm -rf gpuvet.db*
        slow_job "slurm: {launcher: $launcher, nodes: 2}"
        id=$(on_head gpuvet submit job.yaml --format json | jq -r '.[0].slurm_job_id')
        await has_results 1
        without_locks sqlite3 gpuvet.db 'SELECT count(*) FROM results'
        equal "$(gpuvet report runs --section runs --format json | jq -c 'map([.state, .done < .planned])')" '[["running",true]]'
        on_head scancel --batch --signal=USR1 "$id"
        hurry "$id"
        await queue_is_empty
        has_each_once 80
        equal "$(sql "SELECT state FROM runs; SELECT state FROM submitted_jobs" | xargs)" "complete finished"
        contains "$(cat gpuvet.db.jobs/*/1.log)" "resuming run"
    done
}

@test "a pre-empted job resumes on its own nodes" {
    slow_job 'slurm: {nodes: 2}'
    on_head gpuvet submit job.yaml
    await has_results 1
    on_head sbatch --partition=urgent --nodelist=n1 --exclusive --wrap 'sleep 12'
    hurry 1
    await queue_is_empty
    has_each_once 80
    contains "$(cat gpuvet.db.jobs/*/1.log)" "resuming run"
}

@test "requeueing is bounded, a cancelled job stays cancelled, and --resume finishes both" {
    slow_job 'slurm: {nodelist: n1, requeues: 0}'
    on_head gpuvet submit job.yaml --db bounded.db
    on_head gpuvet submit job.yaml --db cancelled.db --set slurm.nodelist=n2 --set slurm.requeues=5
    await has_results 1 bounded.db
    await has_results 1 cancelled.db
    on_head scancel --batch --signal=USR1 1
    on_head scancel 3
    await queue_is_empty
    for database in bounded.db cancelled.db; do
        equal "$(sql "SELECT state FROM submitted_jobs" $database)" unfinished
        says 2 "belongs to a submission" gpuvet run job.yaml --resume --db $database
        on_head gpuvet submit --resume --db $database &
        on_head gpuvet submit --resume --db $database
        wait $!
    done
    equal "$(on_head squeue --noheader --name=gpuvet-job | wc -l)" 2
    await queue_is_empty
    has_each_once 40 bounded.db
    has_each_once 40 cancelled.db
}

@test "a resumed job retries its failures on request, and is finished after a card was swapped" {
    simulate '{"devices": 2, "plants": [{"device": 1, "fault": "wrong", "unless_file": "mended"}]}'
    job 'slurm: {nodelist: n1}'
    says 1 "a case failed" on_head gpuvet submit job.yaml --wait
    touch mended
    simulate '{"devices": 2, "plants": [{"device": 0, "serial": 1}]}'
    says 3 "finished: some devices were not measured" on_head gpuvet submit --retry-failed --wait
    equal "$(sql "SELECT count(*), sum(status = 'ok') FROM results; SELECT state FROM submitted_jobs" | xargs)" "9|9 finished"
}

@test "a job that is killed outright is merged all the same" {
    slow_job
    on_head gpuvet submit job.yaml
    await has_results 1
    await has_results 20 "$(echo gpuvet.db.jobs/*/1.live)"
    on_head pkill -KILL -x gpuvet
    await queue_is_empty
    has_results 20
    equal "$(sql "SELECT state, detail LIKE 'Slurm ended it as FAILED%' FROM submitted_jobs")" "unfinished|1"
}

@test "--wait notices jobs that were cancelled, cannot start, or failed in their setup" {
    on_head scontrol update NodeName=n3 State=drain Reason=test
    job 'slurm: {nodes: [1, 9, 3]}'
    GPUVET_PATIENCE=2s on_head gpuvet submit job.yaml --wait -- --begin=now+3600 2>log &
    await job_is 4 PENDING
    on_head scancel 1
    on_head scontrol update JobId=2,3 StartTime=now
    exits 3 wait $!
    contains "$(cat log)" "never ran: Slurm ended it as CANCELLED"
    contains "$(cat log)" "job 2 cannot start"
    contains "$(cat log)" "job 3 cannot start"
    says 1 "never ran: Slurm ended it as FAILED; see " on_head gpuvet submit job.yaml --wait --set slurm.nodes=1 --set slurm.setup=false
}

@test "a sweep reports a node that is down, and --resume sends just that one" {
    simulate '{"devices": 2, "plants": [{"host": "n3", "device": 1, "speed": 0.5}]}'
    on_head scontrol update NodeName=n2 State=drain Reason="bad fan"
    says 3 "was not sent: the node is drained (bad fan)" on_head gpuvet submit "$ROOT/jobs/acceptance.yaml" --wait
    contains "$(gpuvet report fleet)" "Missing or incomplete nodes: n2"
    on_head scontrol update NodeName=n2 State=resume
    await on_head srun --immediate=1 --nodelist=n2 true
    on_head gpuvet submit "$ROOT/jobs/acceptance.yaml" --resume="$(sql "SELECT submission_id FROM runs LIMIT 1")" --wait
    equal "$(sql "SELECT host, count(DISTINCT run_id) FROM results GROUP BY 1" | xargs)" "n1|1 n2|1 n3|1"
    equal "$(gpuvet report fleet --section nodes --format csv | tail -n +2)" "bad,,1,n3"
}

@test "spaces, quotes, % and line breaks in names and paths stay text" {
    odd=$'a b\'"$(touch hit) %j\n#SBATCH --hold @JOB@' account=$'a "b" #c \\ $d'
    for name in "$odd" "$odd\\x"; do
        mkdir "$name"
        job
        mv job.yaml "$name/$name.yaml"
        (cd "$name" && on_head gpuvet submit "$name.yaml" --db "$name.db" --set "tags.note=$name" \
            --set "slurm.account=$account" --wait)
        equal "$(sql "SELECT job || json_extract(tags, '$.note') || done FROM runs" "$name/$name.db")" "$name${name}6"
    done
    equal "$(on_head squeue --noheader --states=all --jobs=1 --format=%a)" "$account"
    equal "$(find . -name hit)" ""
}

@test "the example batch scripts work" {
    job
    on_head sbatch --wait --nodes=2 --gpus-per-node=2 "$ROOT/slurm/example-nodes.sbatch" job.yaml gpuvet.db
    on_head sbatch --wait --ntasks=3 "$ROOT/slurm/example-gpus.sbatch" job.yaml gpuvet.db
    equal "$(sql "SELECT done FROM runs ORDER BY started" | xargs)" "12 9"
}
