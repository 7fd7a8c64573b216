#!/usr/bin/env bats
# All that a release offered is still there; more may be. Each folder of tests/released is a release,
# as its record.sh recorded it.
load common

# These views give what was stored. The others work figures out, and a release may correct those.
STORED_VIEWS=(runs submitted_jobs hosts devices problems cases attempts results samples readings metrics links
    topology offers)

# same_rows OLD NEW [COLUMNS_TO_LEAVE_OUT]: each stored view has the same rows in both, in the columns of OLD.
same_rows() {
    local view columns
    for view in "${STORED_VIEWS[@]}"; do
        columns=$(sql "SELECT group_concat('\"' || name || '\"') FROM pragma_table_info('$view') WHERE name NOT IN (${3:-})" "$1")
        sql "SELECT $columns FROM $view ORDER BY $columns" "$1" >"old.$view"
        sql "SELECT $columns FROM $view ORDER BY $columns" "$2" >"new.$view"
        [[ -s old.$view ]]
        diff "old.$view" "new.$view"
    done
}

@test "every released view, column, option, key, benchmark, section and field is still there" {
    for release in "$ROOT"/tests/released/*/; do
        cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")"
        GPUVET_PREFIX=$PREFIX "$ROOT/tests/released/describe.sh" "$release/database.sql" >today.txt
        [[ -s $release/interface.txt ]]
        equal "$(LC_ALL=C comm -23 "$release/interface.txt" today.txt)" ""
    done
}

@test "a released database keeps its rows when it is migrated, and when it is merged" {
    for release in "$ROOT"/tests/released/*/; do
        rm -f ./*.db
        sqlite3 old.db <"$release/database.sql"
        cp old.db migrated.db
        gpuvet import "$ROOT/tests/released/quotes.csv" --db migrated.db
        same_rows old.db migrated.db
        gpuvet merge old.db --db merged.db
        same_rows old.db merged.db "'device_key', 'case_key'"
        equal "$(sql "PRAGMA user_version" migrated.db)" "$(sql "PRAGMA user_version" merged.db)"
    done
}

@test "reading a released database leaves it as it was, and selections find its results" {
    for release in "$ROOT"/tests/released/*/; do
        rm -f gpuvet.db
        sqlite3 gpuvet.db <"$release/database.sql"
        cp gpuvet.db before.db
        printf '%s\n' '-- Counts' '-- section: counts' 'SELECT count(*) AS results FROM results;' >count.sql
        run_id=$(sql "SELECT run_id FROM runs WHERE job = 'card'")
        while read -r selection condition; do
            equal "$selection $(rows count.sql counts '.[0].results' --select "$selection" --since 2025-01-01)" \
                "$selection $(sql "SELECT count(*) FROM results WHERE $condition")"
        done <<SELECTIONS
run:${run_id:0:8} job = 'card'
tag:vendor=zenith tags LIKE '%zenith%'
host:node002 host = 'node002'
device:H100 device LIKE '%H100%'
backend:opencl backend = 'opencl'
SELECTIONS
        cmp before.db gpuvet.db
    done
}
