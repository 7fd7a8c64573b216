#!/usr/bin/env bats
# Tries each command, benchmark and report once, so that `scripts/test.sh --quick` leaves none out.
# The three lists come from gpuvet itself: a new command needs a function try_NAME here, and a new
# benchmark needs a small case in small_cases.
load common

# One line for each benchmark.
small_cases() {
    cat <<'JOB'
measure: {max_time: 1ms, min_samples: 6}
benchmarks:
  - {benchmark: collective, size: 4KiB}
  - {benchmark: command, argv: ["true"]}
  - {benchmark: exchange, size: 4KiB}
  - {benchmark: fft, shape: 12x7, batch: 3}
  - {benchmark: fft_distributed, shape: 12x7, concurrency: node}
  - {benchmark: fft_step, shape: 12x7, batch: 3}
  - {benchmark: flops, intensity: 2}
  - {benchmark: gemm, shape: 8x8x8}
  - {benchmark: launch}
  - {benchmark: mandelbrot, shape: 131x97, iterations: 7}
  - {benchmark: memtest, size: 64KiB, pattern: address}
  - {benchmark: peer, size: 4KiB}
  - {benchmark: pipeline, size: 64KiB}
  - {benchmark: stream, size: 64KiB}
  - {benchmark: transfer, size: 4KiB}
JOB
}

# listed SECTION FIELD: the names in that section of `gpuvet list`, sorted.
listed() {
    gpuvet list --format json | jq -r "map(select(.section == \"$1\").$2) | unique[]" | grep .
}

# field JQ_FILTER ARGUMENT...: runs gpuvet with those arguments, and picks from its JSON.
field() {
    gpuvet "${@:2}" --format json | jq -rc "$1"
}

# Submits job.yaml to a stand-in for Slurm, which starts nothing.
submit_to_stand_in() {
    without_slurm
    printf '#!/bin/sh\necho 41\n' >shims/sbatch
    chmod +x shims/sbatch
    gpuvet submit job.yaml --set 'slurm.launcher=mpirun -n 1'
}

try_devices() {
    equal "$(field 'map(.device)' devices)" '["Tesla T4","Tesla T4"]'
}

try_topology() {
    "$ROOT/tests/support/server-xml.sh" 4 "0,1" >server.xml
    equal "$(field 'map(.switch) | unique' topology --xml server.xml)" '["0000:a0:00.0"]'
}

try_list() {
    contains "$(gpuvet list)" "Bandwidth of the device's memory"
}

try_init() {
    gpuvet init order
    cmp order.yaml "$ROOT/jobs/order.yaml"
}

try_plan() {
    equal "$(field 'map(.benchmark)' plan job.yaml)" '["stream","stream","transfer"]'
}

try_run() {
    says 0 "6/6 done, 0 failed" mpirun -n 2 gpuvet run job.yaml
    has_each_once 6
}

try_submit() {
    submit_to_stand_in
    equal "$(sql "SELECT slurm_job_id, state FROM submitted_jobs")" "41|pending"
}

try_supervise() {
    submit_to_stand_in
    contains "$(cat gpuvet.db.jobs/*/1.sbatch)" "gpuvet supervise"
    SLURM_JOB_ID=41 bash gpuvet.db.jobs/*/1.sbatch
    equal "$(sql "SELECT state FROM submitted_jobs")" finished
    has_each_once 6
}

try_collect() {
    try_supervise
    rm gpuvet.db
    equal "$(field 'map(.state)' collect)" '["finished"]'
    has_each_once 6
}

try_merge() {
    gpuvet run job.yaml
    gpuvet merge gpuvet.db --db merged.db
    has_each_once 6 merged.db
}

try_import() {
    gpuvet import "$ROOT/jobs/quotes.csv"
    equal "$(sql "SELECT count(*) FROM offers")" 2
}

try_query() {
    gpuvet run job.yaml
    equal "$(field '.[0].n' query 'SELECT count(*) AS n FROM results')" 6
}

try_report() {
    gpuvet run job.yaml
    contains "$(gpuvet report)" "6 cases on 2 devices"
}

try_compare() {
    gpuvet run job.yaml --set tags.when=before
    gpuvet run job.yaml
    equal "$(field 'map(.ratio * 10 | round) | [length, unique]' compare tag:when=before run:latest)" '[6,[10]]'
}

try_catalogue() {
    equal "$(field 'map(.gpu)' catalogue t4)" '["Tesla T4"]'
}

try_predict() {
    equal "$(field 'map(.bandwidth_ratio)' predict --from T4 --to T4)" '[1]'
}

try_cost() {
    gpuvet run job.yaml --set 'benchmarks=[{benchmark: transfer}]'
    printf '%s\n' offer,price,gpu dear,200,T4 cheap,100,T4 >quotes.csv
    equal "$(field 'map(.offer)' cost quotes.csv)" '["cheap","dear"]'
}

try_check() {
    gpuvet run job.yaml
    echo 'gpus: 2' >order.yaml
    contains "$(gpuvet check order.yaml)" "The delivery meets the order"
}

try_acknowledge() {
    gpuvet run job.yaml
    equal "$(field 'map(.subject)' acknowledge setup --reason tried)" '["setup"]'
}

try_prune() {
    gpuvet run job.yaml
    equal "$(field '.[0].pruned_results' prune --before 2999-01-01)" 6
}

try_healthcheck() {
    contains "$(gpuvet healthcheck --deadline 10min)" "OK: 2 × Tesla T4"
}

try_generate() {
    equal "$(gpuvet generate schema | jq -r .title)" "A gpuvet job"
}

@test "every command does its job" {
    simulate '{"devices": 2, "plants": [{"model": "Tesla T4"}]}'
    names=$(commands)
    for name in $names; do
        echo "gpuvet $name is tried by the function try_$name of $BATS_TEST_FILENAME"
        mkdir "$BATS_TEST_TMPDIR/$name"
        cd "$BATS_TEST_TMPDIR/$name"
        job
        "try_$name"
    done
}

@test "every benchmark runs on PoCL, and gives a right answer" {
    small_cases >job.yaml
    gpuvet run job.yaml
    equal "$(sql "SELECT DISTINCT benchmark FROM results ORDER BY 1")" "$(listed benchmarks benchmark)"
    equal "$(sql "SELECT count(*) FROM results WHERE rate IS NULL OR status <> 'ok'")" 0
}

@test "every benchmark runs on simulated cards, and every report reads the results" {
    simulate '{"devices": 2}'
    small_cases >job.yaml
    gpuvet run job.yaml
    equal "$(sql "SELECT DISTINCT benchmark FROM results WHERE rate > 0 ORDER BY 1")" "$(listed benchmarks benchmark)"
    names=$(listed reports report)
    for name in $names; do
        fits_screen "$(gpuvet report "$name")"
    done
}
