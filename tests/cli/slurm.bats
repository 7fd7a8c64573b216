#!/usr/bin/env bats
# gpuvet on a real Slurm: launchers, layouts and sweeps.
load common
load slurm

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
    contains "$(gpuvet report scaling --section verdict)" "2× that of 1 node of 2 GPUs"
}

@test "every GPU is measured once, whether a rank sees one or all, and only as many as were asked for" {
    job
    for binding in --gpus-per-task=1 --gpus-per-node=2; do
        on_head srun --mpi=pmix --nodes=2 --ntasks-per-node=2 $binding gpuvet run job.yaml --db "./$binding.db"
        equal "$(sql "SELECT count(*), count(DISTINCT device_id), count(DISTINCT rank) FROM results" "./$binding.db")" "12|4|4"
        equal "$(sql "SELECT DISTINCT gpus_allowed FROM hosts" "./$binding.db")" 2
    done
    says 1 "srun started 2 tasks, and MPI joined only 1" on_head srun --nodes=2 --mpi=none gpuvet run job.yaml
    on_head gpuvet submit job.yaml --wait --set slurm.layout=2x1 --set slurm.launcher=mpirun
    equal "$(sql "SELECT host, count(*) FROM devices GROUP BY 1" | xargs)" "n1|1 n2|1"
}

@test "results from a shared node are flagged, and the job file is copied at submission" {
    job 'slurm: {exclusive: false, gpus_per_node: 1}'
    on_head gpuvet submit job.yaml -- --hold
    echo nonsense >job.yaml
    on_head scontrol release "$(job_id 1),$(job_id 2)"
    await queue_is_empty
    equal "$(sql "SELECT count(*), sum(instr(flags, 'shared_node') > 0) FROM results")" "3|3"
}

@test "neither sbatch's variables nor those of an outer Slurm job override the job file" {
    job 'slurm: {partition: gpu, mem: 100}'
    SBATCH_PARTITION=nosuch SBATCH_TIMELIMIT=1 SBATCH_NO_REQUEUE=1 SBATCH_WCKEY=kept \
        SLURM_JOB_ID=999 SLURM_MEM_PER_CPU=10 SLURM_GPUS_PER_NODE=1 on_head gpuvet submit job.yaml --set slurm.time=20 \
        --set 'slurm.setup=printenv SBATCH_WCKEY >variable' --wait
    contains "$(on_head scontrol show job "$(job_id 1)" | xargs)" "TimeLimit=00:20:00"
    contains "$(on_head scontrol show job "$(job_id 1)" | xargs)" "Requeue=1"
    equal "$(<variable) $(sql "SELECT count(DISTINCT device_id) FROM results")" "kept 2"
}

@test "--wait notices jobs that were cancelled, cannot start, or failed in their setup" {
    on_head scontrol update NodeName=n3 State=drain Reason=test
    job 'slurm: {nodes: [1, 9, 3]}'
    GPUVET_PATIENCE=2s on_head gpuvet submit job.yaml --wait -- --begin=now+3600 2>log &
    await job_is "$(job_id 4)" PENDING
    on_head scancel "$(job_id 1)"
    on_head scontrol update JobId="$(job_id 2),$(job_id 3)" StartTime=now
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
    equal "$(sql "SELECT DISTINCT saw_all, gpus_allowed FROM host")" "1|2"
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
    equal "$(on_head squeue --noheader --states=all --jobs="$(job_id 1)" --format=%a)" "$account"
    equal "$(find . -name hit)" ""
}

@test "the example batch scripts work" {
    job
    on_head sbatch --wait --nodes=2 --gpus-per-node=2 "$ROOT/slurm/example-nodes.sbatch" job.yaml gpuvet.db
    on_head sbatch --wait --ntasks=3 "$ROOT/slurm/example-gpus.sbatch" job.yaml gpuvet.db
    equal "$(sql "SELECT done FROM runs ORDER BY started" | xargs)" "12 9"
}
