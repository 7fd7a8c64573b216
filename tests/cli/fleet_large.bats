#!/usr/bin/env bats
# The fleet report on 1,024 simulated cards.
load common

@test "64 ranks of 16 cards: the ten that are 5% slow are found among 1% noise" {
    slow='[3, 100, 101, 255, 256, 480, 700, 701, 900, 1023]'
    plants=$(jq -c 'map({device: ., speed: 0.95})' <<<"$slow")
    echo 'benchmarks: [{benchmark: flops}, {benchmark: stream}, {benchmark: transfer}]' >job.yaml
    simulate '{}'
    # shellcheck disable=SC2016
    ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0 PLANTS=$plants mpirun -n 64 bash -c 'export GPUVET_SIMULATION="{\"devices\": 16, \"noise\": 0.01,
        \"first\": $((16 * OMPI_COMM_WORLD_RANK)), \"plants\": $PLANTS}"; exec gpuvet run job.yaml'
    has_each_once 3072
    equal "$(sql "SELECT count(DISTINCT rank) FROM results")" 64
    found=$(rows fleet outliers 'map(.device_id[-3:]) | unique')
    planted=$(jq -r '.[]' <<<"$slow" | xargs printf '%03x\n' | jq -Rsc 'split("\n")[:-1]')
    equal "$(jq -nc "[($planted - $found), ($found - $planted | length <= 1)]")" '[[],true]'
}
