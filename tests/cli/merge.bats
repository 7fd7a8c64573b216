#!/usr/bin/env bats
# Merging, and a database that is full, read-only, or open in another program.
load common

# Everything that users can see, in a fixed order.
views() {
    local view columns
    for view in runs hosts devices problems attempts samples metrics device_groups submitted_jobs; do
        columns=$(sql "SELECT group_concat(name) FROM pragma_table_info('$view') WHERE name NOT IN ('device_key', 'case_key', 'host_key', 'result_key', 'peer_key')" "$1")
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
        unshare --mount bash -c 'mount -t tmpfs -o size=500k tmpfs disk; cd disk
            gpuvet run ../job.yaml 2>../log; echo $? >../status
            gpuvet merge gpuvet.db 2>>../log; echo $? >>../status; cp -r . ..'
        equal "$(xargs <status) $(grep -c 'is full\|No space' log)" "1 1 2"
    else
        says 1 "File too large" bash -c 'ulimit -f 500; gpuvet run job.yaml'
    fi
    has_results 20
    gpuvet run job.yaml --resume
    has_each_once 600
}

lines() {
    printf '%s\n' "$@"
}

@test "a merge changes no data sheet, and a merged GPU model takes no known model's devices" {
    lines gpu,memory_gbs 'Acme X1,500' >own.csv
    gpuvet import own.csv
    sheets="SELECT * FROM catalogue WHERE gpu NOT IN ('Bolt B1', 'Zenith Z1')"
    before=$(sql "$sheets")
    lines gpu,aliases,memory_gbs,l2_mib 'H100 SXM,,1400,' 'Acme X1,,,8' 'Bolt B1,NVIDIA H100 80GB HBM3|X1 Acme|B1,1400,' >bolt.csv
    gpuvet import bolt.csv --db bolt.db
    sql "INSERT INTO card (name, own) VALUES ('NVIDIA L4', '{\"memory_gbs\": 9}')" bolt.db
    says 0 "added the GPU models 'Bolt B1';" gpuvet merge bolt.db
    contains "$(cat stderr)" "left out its corrections to the data sheets of 'Acme X1', 'H100 SXM', 'NVIDIA L4'; to take one on purpose"
    lines gpu,aliases,memory_gbs 'Zenith Z1,B1,7' >zenith.csv
    gpuvet import zenith.csv --db zenith.db
    gpuvet merge zenith.db
    equal "$(sql "$sheets")" "$before"

    simulate '{"devices": 4, "plants": [{"device": 0, "model": "NVIDIA H100 80GB HBM3"}, {"device": 1, "model": "X1 Acme"},
                                        {"device": 2, "model": "B1"}, {"device": 3, "model": "NVIDIA L4"}]}'
    job
    gpuvet run job.yaml
    equal "$(sql "SELECT catalogue_name FROM devices ORDER BY device_index" | paste -sd,)" "H100 SXM,Acme X1,Bolt B1,L4"
    says 0 "" gpuvet merge zenith.db
    equal "$(cat stderr)" ""
}

@test "a merged offer's currency blocks neither the buyer's quotes nor a later import" {
    lines offer,gpu,price 'theirs,L4,900 JPY' 'fair,L4,800 JPY' >theirs.csv
    gpuvet import theirs.csv --db theirs.db
    says 0 "added the offers 'theirs', 'fair'" gpuvet merge theirs.db
    standing="SELECT offer, is_merged, is_comparable FROM offer_origins ORDER BY 1"
    equal "$(sql "$standing" | xargs)" "fair|1|1 theirs|1|1"
    lines offer,gpu,price 'own,L4,700 EUR' 'fair,L4,5 EUR' >own.csv
    gpuvet import own.csv
    equal "$(sql "$standing" | xargs)" "fair|0|1 own|0|1 theirs|1|0"
    says 0 "nothing will rank the offers 'fair (merged 1)'" gpuvet merge theirs.db
    equal "$(sql "SELECT price FROM offers WHERE offer = 'fair'")" 5.0
    says 2 "mixed currencies" gpuvet import <(lines offer,gpu,price 'other,L4,9 USD')
}

@test "the runs of one file get one source, which stays as the file grows" {
    simulate '{"devices": 1}'
    job
    gpuvet run job.yaml
    for vendor in acme bolt; do
        cp gpuvet.db $vendor.db
        gpuvet import "$ROOT/jobs/figures.csv" --db $vendor.db
        gpuvet run job.yaml --db $vendor.db --set tags.file=$vendor
    done
    gpuvet merge acme.db bolt.db
    gpuvet run job.yaml --db acme.db --set tags.file=acme
    gpuvet merge acme.db
    sources="SELECT json_extract(tags, '$.file'), count(*), count(DISTINCT source), source IN (SELECT uuid FROM run AS r WHERE r.tags = run.tags)
             FROM run WHERE NOT is_imported GROUP BY 1"
    equal "$(sql "$sources" | xargs)" "|1|0| acme|2|1|1 bolt|1|1|1"
    gpuvet merge gpuvet.db --db all.db
    equal "$(sql "$sources" all.db | xargs)" "|1|1|1 acme|2|1|1 bolt|1|1|1"
}

@test "a copy changes no run that was completed in the database, and --tag marks only merged runs" {
    three_files
    cp early.db gpuvet.db
    sql "INSERT INTO submitted_job (submission_id, number, job, tags, label, state, submitted, revision)
         VALUES ('s', 1, 'job', '{}', 'n1', 'never ran', '2026-01-01', 1)"
    before=$(views gpuvet.db)
    sql "ATTACH 'gpuvet.db' AS own; INSERT INTO submitted_job SELECT * FROM own.submitted_job;
         UPDATE submitted_job SET state = 'finished', revision = 9; UPDATE run SET tags = '{\"good\": \"yes\"}';
         UPDATE device SET name = 'other', seen = '2999'; UPDATE host SET saw_all = 1 - saw_all, seen = '2999'" late.db
    says 0 "left out its changes to the runs" gpuvet merge late.db --tag vendor=acme --format csv
    equal "$(tail -n 1 stdout)" "late.db,1,0,7,0"
    equal "$(views gpuvet.db)" "$before"

    sql "UPDATE run SET source = '', tags = '{\"vendor\": \"bolt\", \"vendor\": \"bolt\", \"rack\": \"7\"}'" other.db
    gpuvet merge other.db --tag vendor=acme
    equal "$(sql "SELECT tags, source = uuid FROM run ORDER BY id" | paste -sd' ')" '{}| {"rack":"7","vendor":"acme"}|1'
}

@test "a run that was copied away unfinished is brought up to date" {
    simulate '{"devices": 2}'
    job
    gpuvet run job.yaml
    sql "DELETE FROM timing; DELETE FROM metric; DELETE FROM result WHERE id > 2; UPDATE run SET state = 'interrupted'"
    cp gpuvet.db away.db
    gpuvet run job.yaml --resume --db away.db
    says 0 "started in this database and resumed elsewhere" gpuvet merge away.db
    equal "$(sql "SELECT state, source FROM run")" "complete|"
    has_each_once 6
}
