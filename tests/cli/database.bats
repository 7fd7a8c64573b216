#!/usr/bin/env bats
# The database file, its views, and what users' SQL may do.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    job 'devices: cpu'
    gpuvet run job.yaml
}

copy_database() {
    cp "$BATS_FILE_TMPDIR/gpuvet.db" .
}

@test "the views have their promised columns, in the stock shell" {
    copy_database
    result='result_id, run_id, job, tags, measured_at, host, rank, device_id, slot, device, peer_host,
        peer_device_id, backend, benchmark, params, workload_key, conditions, group_id, repeat, status,
        reason, seconds, rate, rate_low, rate_high, unit, statistic, samples, flags, origin'
    for query in "$result FROM results" "$result, attempt FROM attempts" \
        'run_id, submission_id, job, tags, spec, overrides, state, started, finished, ranks, nodes,
         slurm_job_id, version FROM runs' \
        'run_id, host, device_id, device, kind, pci_address, driver FROM devices' \
        'result_id, sample, seconds FROM samples' 'result_id, name, value, unit FROM metrics' \
        'group_id, run_id, benchmark, params, conditions, nodes, devices, overlap, total_rate, unit
         FROM device_groups' \
        'run_id, device_id, switch, root_port, socket, generation, width, max_generation, max_width
         FROM links'; do
        [[ -n $(sql "SELECT $query") ]]
    done
    sql 'SELECT offer, gpu, gpus, servers, price, currency, watts, selection FROM offers'
    equal "$(sql 'PRAGMA integrity_check; PRAGMA foreign_key_check; PRAGMA journal_mode' | xargs)" "ok delete"
}

@test "the schema and the reports keep to SQLite 3.34" {
    newer='->|\bSTRICT\b|\bRETURNING\b|MATERIALIZED|(RIGHT|FULL)( OUTER)? JOIN|DISTINCT FROM'
    newer+='|\b(format|unixepoch|concat|ln|log|exp|sqrt|pow|power|ceil|floor)\('
    equal "$(cat "$ROOT"/schema/*.sql "$ROOT"/schema/*/*.sql "$ROOT"/scripts/{reports,rules,commands,charts/page}/*.sql |
        sed 's/--.*//' | grep_or_none -iE -- "$newer")" ""
}

@test "a file that is not gpuvet's, or is newer, is refused and left untouched" {
    job
    mkdir files
    echo "some notes" >files/text.db
    sqlite3 files/other.db 'PRAGMA journal_mode = WAL; CREATE TABLE results (x)'
    cp "$BATS_FILE_TMPDIR/gpuvet.db" files/newer.db
    sqlite3 files/newer.db 'PRAGMA user_version = 999'
    before=$(cksum files/*)
    for file in text:"not a gpuvet database" other:"not a gpuvet database" newer:"from a newer gpuvet"; do
        says 2 "${file#*:}" gpuvet run job.yaml --db "files/${file%:*}.db"
        says 2 "${file#*:}" gpuvet query 'SELECT 1' --db "files/${file%:*}.db"
        says 2 "${file#*:}" gpuvet report --db "files/${file%:*}.db"
    done
    says 2 "not a gpuvet database" gpuvet run job.yaml --db files
    equal "$(cksum files/*)" "$before"
}

@test "reading commands create no database" {
    says 2 "there is no database gpuvet.db" gpuvet report
    says 2 "there is no database x.db" gpuvet query 'SELECT 1' --db x.db
    equal "$(find . -name '*.db*')" ""
}

@test "any name is a file's name, and an empty file can become a database" {
    job 'devices: 0'
    touch empty
    for name in ':memory:' 'file:a?mode=memory' $'a b\'%\n.db' empty; do
        gpuvet run job.yaml --db "$name"
        equal "$(sql 'SELECT count(*) FROM results' "./$name")" 3
    done
    says 2 "there is no folder no" gpuvet run job.yaml --db no/folder.db
}

@test "a damaged database gives an error" {
    copy_database
    truncate -s 6000 gpuvet.db
    says 2 "malformed" gpuvet report
}

@test "a reader recovers from a writer that was killed during a commit" {
    copy_database
    exits 137 sqlite3 gpuvet.db 'PRAGMA cache_size = 1; BEGIN; UPDATE result SET reason = NULL, flags = zeroblob(99999)' \
        ".shell kill -KILL \$PPID"
    [[ -s gpuvet.db-journal ]]
    equal "$(gpuvet query --format csv "SELECT max(length(flags)) < 99 AS whole FROM results" | xargs)" "whole 1"
}

@test "SQL cannot write to any file" {
    copy_database
    before=$(cksum gpuvet.db)
    for statement in 'DELETE FROM result' 'DROP VIEW results' 'CREATE TABLE t (x)' "VACUUM INTO 'out.db'" \
        VACUUM "ATTACH 'out.db' AS o" 'PRAGMA journal_mode = WAL' 'PRAGMA user_version = 9' ANALYZE \
        'PRAGMA writable_schema = 1' "UPDATE sqlite_master SET sql = ''" "COMMIT; VACUUM INTO 'out.db'" \
        "SELECT load_extension('x')" "SELECT writefile('out.db', 'x')"; do
        says 2 "query:1:" gpuvet query "$statement; SELECT 1"
        echo "$statement; SELECT 1;" >mine.sql
        says 2 "mine.sql:1:" gpuvet report mine.sql
    done
    says 2 "is a database" gpuvet list -o "$BATS_FILE_TMPDIR/gpuvet.db"
    equal "$(cksum gpuvet.db) $(find . -name '*.db*')" "$before ./gpuvet.db"
}

@test "query reads, keeps temporary views, and explains mistakes" {
    copy_database
    equal "$(gpuvet query --format csv $'-- a comment\nCREATE TEMP VIEW v AS SELECT * FROM samples;
        SELECT count(DISTINCT result_id) AS n FROM v;' | xargs)" "n 6"
    contains "$(gpuvet query 'PRAGMA table_info(results)')" workload_key
    says 2 "no such column: rat" gpuvet query 'SELECT "rat" FROM results'
    says 2 "one SELECT" gpuvet query 'SELECT 1; SELECT 2'
    says 2 "no SELECT" gpuvet query ''
    says 2 "malformed JSON" gpuvet query "SELECT json(iif(sample > 3, 'x', 1)) FROM samples" --format json
    [[ ! -s stdout ]]
}

@test "each format writes numbers and text as its readers need them" {
    copy_database
    read -r -d '' query <<'SQL' || true
SELECT 66908.16 AS rate, 'GFLOP/s' AS unit, 2.44e-5 AS seconds, '{"size":1048576}' AS params,
       '[1]' AS note, '=1+1' AS formula, -2 AS n, NULL AS n, 'a|b,"<i>' || char(10, 27) AS text
SQL
    # German writes a decimal comma. Few machines have that locale, so the test makes it.
    localedef -i de_DE -f ISO-8859-1 ./de_DE
    equal "$(env LOCPATH="$PWD" LC_ALL=de_DE locale decimal_point)" ,
    equal "$(env LOCPATH="$PWD" LC_ALL=de_DE gpuvet query "$query" --format json | sed -n 2p)" \
        '{"rate":66908.16,"unit":"GFLOP/s","seconds":2.44e-5,"params":{"size":1048576},"note":"[1]","formula":"=1+1","n":-2,"n_2":null,"text":"a|b,\"<i>\n\u001B"}'
    equal "$(gpuvet query "$query" --format csv | tail -n +2)" \
        $'66908.16,GFLOP/s,2.44e-5,"{""size"":1048576}",[1],\'=1+1,-2,,"a|b,""<i>\n\e"'
    equal "$(gpuvet query "$query" | tail -n 1 | tr -s ' ')" '66.91 TFLOP/s 24.40 us size=1MiB [1] =1+1 -2 a|b,"<i>\n\x1b'
    contains "$(gpuvet query "$query" --format markdown)" '| a\|b,"&lt;i\>\\n\\x1b |'
    equal "$(gpuvet query 'SELECT 1 AS a WHERE 0' --format csv) $(gpuvet query 'SELECT 1 WHERE 0' --format json)" "a []"
}

@test "a file of format 1 is read, merged and resumed, with all that it held" {
    cat "$ROOT/schema/migrations/001_tables.sql" "$ROOT/tests/support/format1.sql" | sqlite3 old.db
    before=$(cksum <old.db)
    whole="SELECT benchmark, conditions, status, round(rate), (SELECT count(*) FROM samples), (SELECT count(*) FROM metrics),
           (SELECT max_width FROM links) FROM attempts WHERE run_id = '$(sql "SELECT uuid FROM run" old.db)' AND attempt = 1 AND host = 'node001'"
    expected='stream|{"concurrency":"alone"}|ok|1600.0|10|4|16
transfer|{"concurrency":"alone"}|wrong||10|4|16'
    contains "$(gpuvet report --db old.db)" "1 FAILED"
    equal "$(cksum <old.db)" "$before"
    gpuvet merge old.db
    equal "$(sql "$whole")" "$expected"

    # The job is still taken for the same, and old and new rows for the same case.
    simulate '{}'
    sql "SELECT spec FROM run" old.db >job.yaml
    says 1 "resuming run" gpuvet run job.yaml --db old.db --retry-failed
    equal "$(sql "SELECT count(DISTINCT conditions), count(DISTINCT changed_conditions), count(*) FROM results" old.db)" "2|1|4"
}

@test "a file of format 2 keeps all that it held, and gains the catalogue" {
    cat "$ROOT"/schema/migrations/001_tables.sql "$ROOT/tests/support/format1.sql" "$ROOT"/schema/migrations/002_studies.sql - <<'SQL' | sqlite3 old.db
PRAGMA user_version = 2;
UPDATE device SET name = 'NVIDIA H200', service_record = '{"serial":"7"}', loaded_generation = 5, loaded_width = 8;
UPDATE result SET facts = '{"cpus":"0-3"}';
INSERT INTO part (host, number, kind) SELECT id, 0, 'socket' FROM host;
SQL
    whole="SELECT DISTINCT catalogue_name, serial, width, facts, (SELECT count(*) FROM topology), (SELECT count(*) FROM samples),
           (SELECT count(*) FROM attempts) FROM devices JOIN links USING (device_key) JOIN results USING (device_key)"
    expected='H200 SXM|7|8|{"cpus":"0-3"}|1|10|2'
    contains "$(gpuvet query "$whole" --db old.db)" "H200 SXM"
    gpuvet merge old.db
    gpuvet import "$ROOT/jobs/quotes.csv" --db old.db
    equal "$(sql "$whole") $(sql "$whole" old.db)" "$expected $expected"
}
