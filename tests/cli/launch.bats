#!/usr/bin/env bats
# `command` with `scope: cluster` under mpirun, and the job hpl. slurm_launch.bats has Slurm's side.
load common

# launch_job SCRIPT [KEYS]: the job launches that as a shell script.
launch_job() {
    printf '#!/bin/sh\n%s\n' "$1" >program
    chmod +x program
    printf '%s\n' 'measure: {max_time: 1ms, min_samples: 1}' \
        "benchmarks: [{benchmark: command, scope: cluster, argv: [./program]${2:+, $2}}]" >job.yaml
}

LONG_SLEEP="sleep 7200.$$"

no_sleep_is_left() {
    exits 1 pgrep -fx "$LONG_SLEEP"
}

@test "one launch has a rank for each device of each node, the user's MPI settings, and one result" {
    # shellcheck disable=SC2016
    launch_job 'echo "$OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_SIZE/$GPUVET_NODES/$GPUVET_RANKS/$OMPI_MCA_btl/$MINE/$(nproc)" >>seen' 'env: {MINE: x}'
    mpirun -n 2 --bind-to core:overload-allowed "$AS_NODE" gpuvet run job.yaml
    equal "$(sort -u seen | xargs)" "$(for rank in 0 1 2 3; do echo "$rank/4/2/4/${OMPI_MCA_btl:?}/x/$(taskset ffffffff nproc)"; done | xargs)"
    equal "$(sql "SELECT count(*), json_extract(params, '$.nodes'), json_extract(params, '$.ranks_per_node'), json_extract(facts, '$.launcher'),
                         (SELECT done = planned FROM runs) FROM results")" "1|2|2|mpirun|1"
}

@test "the launcher and the size of the launch can be set" {
    # shellcheck disable=SC2016
    launch_job 'echo "${OMPI_COMM_WORLD_SIZE:-0} $GPUVET_RANKS ${WRAPPED:-1}" | tr -d " "' "rate: '(\\d+)'"
    while IFS='|' read -r setting printed; do
        gpuvet run job.yaml --set "benchmarks.0.$setting" --db "$printed.db" </dev/null
        equal "$(sql "SELECT CAST(rate AS INTEGER) FROM results" "$printed.db")" "$printed"
    done <<'CASES'
ranks_per_node=3|331
launcher=[none]|21
launcher=[env, WRAPPED=7]|27
launcher=[mpirun, -x, WRAPPED=8, --bind-to, none]|228
argv=[mpirun, -n, 1, ./program]|121
CASES
}

@test "what a launch cannot do is refused or skipped, with the cause" {
    launch_job true 'nodes: 2'
    says 2 "launcher, nodes and ranks_per_node need scope: cluster" gpuvet run job.yaml --set benchmarks.0.scope=node
    exits 1 gpuvet run job.yaml
    equal "$(sql "SELECT status, reason FROM results")" "skipped|the program needs 2 nodes with devices, and the run has 1"
    launch_job true 'host_cores: 1'
    exits 1 gpuvet run job.yaml --db cores.db
    equal "$(sql "SELECT reason FROM results" cores.db)" "host_cores cannot be applied to a program with scope: cluster"
    launch_job true 'launcher: [no-such-launcher]'
    says 1 "cannot start no-such-launcher" gpuvet run job.yaml --db missing.db
}

@test "plan counts one launch, whatever the number of GPUs" {
    launch_job true 'measure: {timeout: 30min}'
    says 0 "Allow 30 min 0 s for a node with one device, and 30 min 0 s for one with 8." gpuvet plan job.yaml
}

@test "a timeout, an interrupt and a kill let the launcher end its ranks" {
    launch_job "trap 'touch ended; exit' TERM; touch begun; $LONG_SLEEP & wait" 'launcher: [none]'
    says 1 "timeout: the program did not finish" gpuvet run job.yaml --set benchmarks.0.measure.timeout=1s
    rm ended
    no_sleep_is_left
    for ending in TERM:3 KILL:137; do
        rm begun
        gpuvet run job.yaml --set 'benchmarks.0.launcher=[mpirun]' &
        await test -e begun
        kill "-${ending%:*}" $!
        exits "${ending#*:}" wait $!
        await no_sleep_is_left
    done
}

@test "the failure of a launch is laid to no card and no node" {
    launch_job 'cat answer' 'expect: good, launcher: [none]'
    launch_alerts() {
        { gpuvet "$@" --section alerts --format json || (($? != 2)); } |
            jq -r 'map(select(.message | contains("./program")) | [.severity, .kind, .subject, .host, .device_id] | map(values) | join(" ")) | join("; ")'
    }
    exits 1 gpuvet run job.yaml
    equal "$(launch_alerts report fleet)" "unproven setup_fault setup"
    rm gpuvet.db
    echo good >answer
    gpuvet run job.yaml --set tags.side=a
    equal "$(launch_alerts report fleet)" ""
    # A launch is no evidence for the card that holds its result.
    equal "$(rows fleet alerts 'map(select(.message | contains("no result that counts"))) | length')" 2
    echo bad >answer
    exits 1 gpuvet run job.yaml --set tags.side=b --set repeats=2
    rm answer
    exits 1 gpuvet run job.yaml --set tags.side=b --set repeats=2
    echo 'nodes: 2' >order.yaml
    for command in 'report fleet' 'report health' 'check order.yaml' 'compare tag:side=a tag:side=b --fail-below 0.9'; do
        # shellcheck disable=SC2086
        equal "$(launch_alerts $command | grep -o 'fail [^;]*' | xargs)" "fail crashed setup fail wrong_answer setup"
    done
}

@test "an order holds a launch's rate against the whole delivery" {
    launch_job 'echo 50' "rate: '(\\d+)', expect: '50', launcher: [none], measure: {min_samples: 6}"
    sed -i 's/}]$/}, {benchmark: command, argv: ["true"]}]/' job.yaml
    on_nodes 2 gpuvet run job.yaml
    clauses() {
        echo "{rates: [{benchmark: command, scope: cluster, at_least: $1}]}" >order.yaml
        { gpuvet check order.yaml --job job.yaml --section alerts --format json || (($? != 2)); } |
            jq -r 'map(select(.message | contains("clause")) | [.severity, .kind, .subject, .host] | map(values) | join(" ")) | join("; ")'
    }
    equal "$(clauses 60)" "fail slow setup"
    equal "$(clauses 40)" ""
}

@test "the job hpl stores HPL's own rate, and fails with HPL's residual test" {
    on_nodes 2 gpuvet run hpl --set benchmarks.0.vars.n=200 --set benchmarks.0.vars.block=20 --set benchmarks.0.ranks_per_node=1 --set measure.max_time=1ms
    printed=$(sql "SELECT output FROM outputs" | awk '/^WR/ {print $2, $4, $5, $7 + 0}')
    equal "$(sql "SELECT status, unit, printf('200 1 2 %g', rate) FROM results")" "ok|GFLOP/s|$printed"
    # No solution meets this limit on the residual.
    printf '#!/bin/sh\nsed -i "s/^16.0/1e-9/" hpccinf.txt\nexec hpcc\n' >strict
    chmod +x strict
    says 1 "matches reject" gpuvet run hpl --db strict.db --set 'benchmarks.0.vars={program: ./strict, n: 200, block: 20}' --set benchmarks.0.ranks_per_node=1
    equal "$(sql "SELECT status, rate IS NULL, output GLOB '*Ax-b* FAILED*' FROM results JOIN outputs USING (result_id)" strict.db)" "wrong|1|1"
}
