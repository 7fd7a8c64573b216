#!/usr/bin/env bats
# Merging, and a database that is full, read-only, or open in another program.
load common

# Everything that users can see, in a fixed order.
views() {
    local view columns
    for view in runs hosts devices problems attempts samples metrics device_groups submitted_jobs; do
        columns=$(sql "SELECT group_concat(name) FROM pragma_table_info('$view') WHERE name NOT IN ('device_key', 'case_key')" "$1")
        sql "SELECT $columns FROM $view" "$1" | sort
    done
}

# early.db is a run with a failure; late.db is the same run after a retry; other.db is a rerun.
three_files() {
    simulate '{"devices": 2, "plants": [{"device": 1, "benchmark": "transfer", "fault": "wrong", "unless_file": "mended"}]}'
    job 'devices: [0, 1, 7]'
    says 1 wrong gpuvet run job.yaml --db early.db
    touch mended
    cp early.db late.db
    gpuvet run job.yaml --db late.db --retry-failed --set devices=auto
    gpuvet run job.yaml --db other.db --set devices=auto
}

@test "merging gives the same in any order, however often" {
    three_files
    gpuvet merge late.db --db copy.db
    equal "$(views copy.db)" "$(views late.db)"
    gpuvet merge early.db late.db other.db --db a.db --format csv >merged.csv
    equal "$(tail -n 3 merged.csv | xargs)" "early.db,1,1,6,6 late.db,1,0,7,1 other.db,1,1,6,6"
    for file in other late early late other; do
        gpuvet merge $file.db --db b.db
    done
    gpuvet merge b.db a.db --db b.db
    equal "$(views b.db)" "$(views a.db)"
    equal "$(sql "SELECT count(*), count(DISTINCT run_id), sum(status = 'ok') FROM results;
                  SELECT count(*) FROM attempts; SELECT count(*) FROM problems" a.db | xargs)" "12|2|12 13 0"
    equal "$(find . -name '*.db?*')" ""
}

@test "the merge script names every column" {
    job
    gpuvet run job.yaml
    columns=$(sql "SELECT c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c WHERE t.type = 'table'")
    contains "$columns" uuid
    for column in $columns; do
        grep -qw "$column" "$ROOT/schema/merge.sql"
    done
}

@test "tags outlast a later merge, and hosts of one name stay apart" {
    simulate '{"devices": 4}'
    job
    for vendor in acme bolt "o'neil"; do
        GPUVET_HOST=node001 gpuvet run job.yaml --db "$vendor.db"
        sql "UPDATE device SET device_id = 'node001/' || pci_address" "$vendor.db"
        gpuvet merge "$vendor.db" --tag "vendor=$vendor"
    done
    gpuvet merge acme.db
    equal "$(sql "SELECT group_concat(json_extract(tags, '$.vendor')) FROM runs")" "acme,bolt,o'neil"
    contains "$(gpuvet report fleet)" "All 12 devices in 3 nodes passed"
    contains "$(gpuvet report)" "36 cases on 12 devices"
    says 2 "expected KEY=VALUE" gpuvet merge acme.db --tag vendor

    sql "UPDATE host SET host_id = 'node001@elsewhere'" bolt.db
    gpuvet merge acme.db bolt.db --db untagged.db
    contains "$(gpuvet report fleet --db untagged.db)" "All 8 devices in 2 nodes passed"
}

@test "a damaged or foreign file stops the whole merge, and changes nothing" {
    three_files
    cp other.db gpuvet.db
    head -c 20000 late.db >cut.db
    cp late.db garbled.db
    dd if=/dev/zero of=garbled.db bs=4096 seek="$(sql "SELECT rootpage - 1 FROM sqlite_master WHERE name = 'metric'" late.db)" count=1 conv=notrunc
    cp late.db orphans.db
    sql "DELETE FROM device" orphans.db
    for file in cut.db garbled.db orphans.db job.yaml nothing.db; do
        says 2 "$file" gpuvet merge early.db "$file"
        cmp gpuvet.db other.db
    done
    says 2 cut.db gpuvet merge cut.db --db new.db
    equal "$(find . -name '*.db?*' -o -name new.db)" ""
}

@test "the stock shell reads without locks during merges, and does no harm" {
    three_files
    gpuvet merge early.db
    for _ in {1..15}; do gpuvet merge late.db other.db; done &
    while kill -0 $! 2>/dev/null; do
        [[ $(without_locks sqlite3 gpuvet.db 'PRAGMA quick_check; SELECT count(*) FROM attempts' | xargs) =~ ^ok\ (6|13)$ ]]
    done
    wait $!
}

@test "a database that is read-only, or locked by another program, is left as it is" {
    three_files
    cp other.db gpuvet.db
    chmod a-w gpuvet.db
    says 1 "gpuvet.db: it is read-only" gpuvet run job.yaml
    says 1 "gpuvet.db: it is read-only" gpuvet merge late.db
    gpuvet report
    chmod 640 gpuvet.db
    export GPUVET_PATIENCE=300ms
    sqlite3 gpuvet.db 'BEGIN IMMEDIATE' '.shell gpuvet run job.yaml 2>log; gpuvet merge late.db 2>>log'
    equal "$(grep -c "database is locked" log)" 2
    cmp gpuvet.db other.db
    ln -s gpuvet.db link.db
    gpuvet merge late.db --db link.db
    equal "$(stat -c %a gpuvet.db) $(sql "SELECT count(*) FROM runs")" "640 2"
}

@test "a full disk stops a run or a merge, and keeps what was committed" {
    simulate '{"devices": 2}'
    job 'repeats: 100'
    if unshare --mount true 2>/dev/null; then
        mkdir disk
        # shellcheck disable=SC2016
        unshare --mount bash -c 'mount -t tmpfs -o size=300k tmpfs disk; cd disk
            gpuvet run ../job.yaml 2>../log; echo $? >../status
            gpuvet merge gpuvet.db 2>>../log; echo $? >>../status; cp -r . ..'
        equal "$(xargs <status) $(grep -c 'is full\|No space' log)" "1 1 2"
    else
        says 1 "File too large" bash -c 'ulimit -f 300; gpuvet run job.yaml'
    fi
    has_results 20
    gpuvet run job.yaml --resume
    has_each_once 600
}
