#!/usr/bin/env bats
# `command` with `scope: cluster` on a real Slurm: a step of its own, beside gpuvet's.
load common
load slurm

# The simulated worker runs no programs.
use_real_workers() {
    unset GPUVET_WORKER_DIR
    export CUDA_VISIBLE_DEVICES=""
}

@test "a launch reaches every node with its variables, and a timeout ends it on all of them" {
    use_real_workers
    # shellcheck disable=SC2016
    printf '#!/bin/sh\necho "$(hostname)$MINE" >>"$1"\nexec sleep "$2"\n' >program
    chmod +x program
    for launcher in srun mpirun; do
        cat >job.yaml <<JOB
devices: cpu
measure: {max_time: 1ms, min_samples: 1}
benchmarks:
  - {benchmark: command, scope: cluster, argv: [./program, $launcher.hung, 7300.$$], measure: {timeout: 3s}}
  - {benchmark: command, scope: cluster, argv: [sh, -c, 'while pgrep -fx "sleep 7300.$$"; do sleep 0.1; done'], ranks_per_node: 1}
  - {benchmark: command, scope: cluster, argv: [./program, $launcher.all, 0], env: {MINE: x}}
  - {benchmark: command, scope: cluster, argv: [./program, $launcher.two, 0], nodes: 2, ranks_per_node: 1}
slurm: {nodes: 3, launcher: $launcher}
JOB
        exits 1 on_head gpuvet submit job.yaml --wait --db $launcher.db
        equal "$(sql "SELECT status, json_extract(facts, '$.launcher') FROM results ORDER BY case_number" $launcher.db | xargs)" \
            "timeout| ok|$launcher ok|$launcher ok|$launcher"
        equal "$(sort $launcher.all | xargs); $(sort $launcher.two | xargs)" "n1x n1x n2x n2x n3x n3x; n1 n2"
        await queue_is_empty
    done
}

@test "the job hpl solves one system across the nodes" {
    use_real_workers
    on_head gpuvet submit hpl --wait --set slurm.nodes=2 --set devices=cpu --set measure.max_time=1ms \
        --set 'benchmarks.0.vars={program: hpcc, n: 200, block: 20}' --set benchmarks.0.ranks_per_node=1
    equal "$(sql "SELECT status, json_extract(facts, '$.launcher'), json_extract(facts, '$.hosts'), output GLOB '*WR* 200 * 20 * 1 * 2 *PASSED*'
                  FROM results JOIN outputs USING (result_id)")" "ok|srun|n1,n2|1"
}
