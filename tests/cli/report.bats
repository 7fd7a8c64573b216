#!/usr/bin/env bats
# The summary, users' own reports, and selections.
load common

# Two runs on two devices; in the second, the transfers are wrong.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    job 'devices: cpu'
    gpuvet run job.yaml --set tags.offer="o'neil" --set repeats=3
    GPUVET_WORKER_DIR=$FAULTY GPUVET_FAULT=element GPUVET_FAULT_SIZE=4096 \
        says 1 wrong gpuvet run job.yaml --set tags.offer=acme --set name=second
}

report() {
    gpuvet report --db "$BATS_FILE_TMPDIR/gpuvet.db" "$@"
}

count() {
    echo "SELECT count(*) AS n FROM $1" >count.sql
    report count.sql --format csv "${@:2}" | tail -n 1
}

@test "the summary has the newest rates, and lists what failed" {
    report --format json >summary.json
    equal "$(jq -c 'group_by(.section) | map([.[0].section, length])' summary.json | sed 's/"verdict",[0-9]*/V/')" \
        '[["failed",2],["rates",4],[V]]'
    equal "$(jq -c 'map(select(.section == "rates") | .rate_low <= .rate and .rate <= .rate_high) | unique' summary.json)" '[true]'
    equal "$(jq -c 'map(select(.section == "rates"))[0] | [.params.kernel, (.flags | type)]' summary.json)" '["copy","array"]'
    text=$(report)
    contains "$text" "Measured and verified: 4 cases on 2 devices."
    contains "$text" "2 FAILED, none skipped."
    contains "$text" "and should be"
}

@test "repeats are pooled, and a peak gives a share" {
    cp "$BATS_FILE_TMPDIR/gpuvet.db" .
    sql "UPDATE result SET rate = repeat * repeat, rate_low = repeat * repeat - 0.5,
         rate_high = repeat * repeat + 0.5, peak_rate = 5 WHERE status = 'ok'"
    gpuvet report --select "tag:offer=o'neil" --section rates --format json >rates.json
    equal "$(jq -c 'map([.rate, .rate_low, .rate_high, .peak_share]) | [length, unique]' rates.json)" '[6,[[4,0.5,9.5,0.8]]]'
    contains "$(gpuvet report --all --select "tag:offer=o'neil")" "80.0%"
}

@test "CSV gives one section" {
    contains "$(report --format csv | sed -n 1p)" "rate,rate_low,rate_high,unit,peak_share"
    equal "$(report --format csv | wc -l)" 5
    equal "$(report --format csv --section Verdict | sed -n 1p)" verdict
    says 2 "did you mean 'verdict'?" report --section verdikt
    contains "$(report --format markdown)" "## Verdict"
}

@test "a copy of the summary runs from anywhere, also in the stock shell" {
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$ROOT/scripts/reports/summary.sql"; } >mine.sql
    equal "$(report mine.sql)" "$(report summary)"
    contains "$(sqlite3 -bail "$BATS_FILE_TMPDIR/gpuvet.db" <"$ROOT/scripts/reports/summary.sql")" '"failed":2,'
    says 2 "did you mean 'summary'?" report sumary
}

@test "parameters are bound as values" {
    printf '%s\n' '-- section: verdict' "SELECT 'a :quoted' AS verdict;" '-- section: given' \
        'SELECT :text AS text, :gpus + 1 AS more, typeof(:gpus) AS type, coalesce(:other, 4) AS other;' >mine.sql
    equal "$(report mine.sql --param "text='; DROP TABLE run; --" --param gpus=7 --format csv | tail -n 1)" \
        "\"'; DROP TABLE run; --\",8,integer,4"
    says 2 "did you mean 'gpus'?" report mine.sql --param gpu=1
    says 2 "unknown parameter 'quoted'" report mine.sql --param quoted=1
    printf 'SELECT 1;\n\n  SELEKT 2;' >mine.sql
    says 2 "mine.sql:3:3: near \"SELEKT\"" report mine.sql
}

@test "selections narrow every view" {
    first=$(sql "SELECT run_id FROM runs WHERE job = 'job'" "$BATS_FILE_TMPDIR/gpuvet.db")
    equal "$(count results)" 24
    equal "$(count results --select "run:${first:0:8}")" 18
    equal "$(count results --select run:latest)" 6
    equal "$(count results --select run:latest --select "run:${first^^}")" 24
    equal "$(count results --select tag:offer=acme --select device:/cpu1)" 3
    equal "$(count results --select "host:$HOSTNAME" --select backend:OpenCL)" 24
    equal "$(count results --select "host:x' OR 1 --")" 0
    equal "$(count runs --select tag:offer=acme)" 1
    equal "$(count links --select device:/cpu1)" 2
    equal "$(count device_groups --select run:latest)" 6
    equal "$(count '(SELECT DISTINCT result_id FROM samples)' --select run:latest)" 4
    equal "$(count results --since 2000-01-01) $(count runs --since '2999-01-01 12:00')" "24 0"
    contains "$(report --select host:nope)" "No result matches the selection."
    says 2 "no run_id starts with 'zz'" report --select run:zz
    says 2 "did you mean 'host'?" report --select hots:a
    says 2 "did you mean 'cuda'?" report --select backend:cdua
    says 2 "expected a date" report --since 01/02/2026
}
