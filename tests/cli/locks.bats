#!/usr/bin/env bats
# Several processes that use one database at the same time.
load common

lock_as() {
    mkdir gpuvet.db.lock
    touch "gpuvet.db.lock/$1"
}

@test "runs and merges at the same time take turns, even without the file system's locks" {
    simulate '{"devices": 2, "delay": 0.005}'
    job 'repeats: 20'
    for file in {1..6}; do
        gpuvet run job.yaml --db "$file.db" --set repeats=1
    done
    pids=()
    for _ in 1 2; do
        without_locks gpuvet run job.yaml 2> >(grep -v "done, 0 failed" >&2) &
        pids+=($!)
    done
    await has_results 1
    for file in {1..6}; do
        without_locks gpuvet merge "$file.db" &
        pids+=($!)
    done
    for pid in "${pids[@]}"; do
        wait "$pid"
    done
    has_each_once $((2 * 120 + 6 * 6))
}

@test "gpuvet reads a running run without locks, and does no harm" {
    simulate '{"devices": 2}'
    job 'repeats: 300'
    gpuvet run job.yaml 2>/dev/null &
    await has_results 1
    while kill -0 $! 2>/dev/null; do
        equal "$(without_locks gpuvet query --format csv "SELECT (SELECT count(*) FROM samples) -
                 10 * (SELECT count(*) FROM results) AS torn" | xargs)" "torn 0"
    done
    wait $!
    has_each_once 1800
}

@test "a dead process's lock is cleared: at once on its own host, and in time on another" {
    simulate '{"delay": 0.1}'
    job
    gpuvet run job.yaml
    dead=$(sql "SELECT owner FROM run")
    lock_as "$dead"
    GPUVET_PATIENCE=1h gpuvet run job.yaml
    mkdir gpuvet.db.lock
    GPUVET_PATIENCE=1h gpuvet run job.yaml
    lock_as "far-away,${dead#*,}"
    GPUVET_PATIENCE=300ms gpuvet run job.yaml
    has_each_once 12

    lock_as "${dead%,*,*},$$,$(sed 's/.*) //' /proc/$$/stat | cut -d ' ' -f 20)"
    GPUVET_PATIENCE=300ms says 1 "gpuvet.db is locked by process $$" gpuvet run job.yaml
}
