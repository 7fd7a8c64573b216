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

# A query that takes as long as its count, and gives 0 if it saw one state from start to end.
slow_query() {
    echo "CREATE TEMP TABLE before AS SELECT count(*) AS results FROM results;
          CREATE TEMP TABLE pause AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) SELECT max(i) FROM n;
          SELECT (SELECT count(*) FROM samples) - 10 * results AS torn FROM before"
}

has_open() {
    [[ $(readlink /proc/"$1"/fd/*) == *"/$2"* ]]
}

@test "a slow query finishes beside a run, which goes on committing" {
    simulate '{"devices": 2, "delay": 0.02}'
    job 'repeats: 10000'
    GPUVET_PATIENCE=1s gpuvet run job.yaml 2>log &
    run_pid=$!
    await has_results 1
    # This query never ends, so the run can only get on if it does not wait for the query.
    gpuvet query "$(slow_query 1e18)" &
    endless_pid=$!
    equal "$(gpuvet query --format csv "$(slow_query 3e6)" | xargs)" "torn 0"
    gpuvet report --format html -o page.html
    count=$(gpuvet query --format csv "SELECT count(*) FROM results" | tail -n 1)
    await has_results $((count + 20))
    kill -KILL $endless_pid
    kill -TERM $run_pid
    exits 3 wait $run_pid
    equal "$(sql "PRAGMA integrity_check")" ok
}

@test "a reader copies nothing while the file is at rest, and holds up no run that starts later" {
    simulate '{}'
    job
    gpuvet run job.yaml
    # A snapshot would need this lock, and would clear it since it has no owner.
    mkdir gpuvet.db.lock
    gpuvet report >/dev/null
    rmdir gpuvet.db.lock

    # The reader has the database open while it waits for the order.
    mkfifo order.yaml
    gpuvet check order.yaml >verdict &
    exec 8>order.yaml
    has_open $! gpuvet.db
    GPUVET_HOST=second GPUVET_PATIENCE=1s gpuvet run job.yaml 8>&-
    echo 'nodes: 2' | tee next.yaml >&8
    mv next.yaml order.yaml
    exec 8>&-
    # Only a reader that started again has seen both nodes.
    wait $!
}

@test "a database that a user has put in WAL mode is still read" {
    simulate '{}'
    job
    gpuvet run job.yaml
    sql "PRAGMA journal_mode = WAL"
    has_results 3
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
