#!/usr/bin/env bats
# What a report's SQL can ask of gpuvet: shared rules, messages and an exit status.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    simulate '{"devices": 2}'
    job
    gpuvet run job.yaml
}

setup() {
    enter_test_folder
    cp "$BATS_FILE_TMPDIR/gpuvet.db" .
}

# From here on, gpuvet is a copy whose rules and reports the test may change, in $SHARE.
own_install() {
    SHARE=$PWD/own/share/gpuvet
    mkdir -p own/bin "$SHARE"
    cp "$PREFIX/bin/gpuvet" own/bin/
    cp -rL "$PREFIX"/share/gpuvet/{reports,rules,commands,charts} "$SHARE"
    PATH=$PWD/own/bin:$PATH
}

read_rule() {
    echo ".read '|gpuvet generate rules/$1'"
}

@test "a rule's line stands for its text, in gpuvet and in the stock shell" {
    own_install
    printf '%s\n%s' '-- param: least count' 'CREATE TEMP TABLE bound AS SELECT coalesce(:least, 1) AS least; -- no newline' \
        >"$SHARE/rules/inner_rule.sql"
    { read_rule inner_rule && echo 'CREATE TEMP VIEW total AS SELECT count(*) + least AS n FROM results, bound;'; } >"$SHARE/rules/outer.sql"
    { echo '-- Mine' && read_rule outer | sed 's/$/\r/' && echo 'SELECT n FROM total;'; } >mine.sql
    equal "$(PATH=/nowhere own/bin/gpuvet report mine.sql --param least=10 --format csv | xargs)" "n 16"
    says 2 "not a whole number" gpuvet report mine.sql --param least=1.5
    sed -i 's/\r//' mine.sql
    equal "$(sqlite3 -bail gpuvet.db <mine.sql)" 7
    gpuvet generate mine.sql >whole.sql
    lacks "$(cat whole.sql)" .read
    equal "$(sqlite3 -bail gpuvet.db <whole.sql)" 7
}

@test "an error names the rule's file and line" {
    own_install
    printf 'CREATE TEMP VIEW a AS SELECT 1;\n\n  SELEKT 2;\n' >"$SHARE/rules/broken.sql"
    printf -- '-- One\n-- Two\n' >"$SHARE/rules/sound.sql"
    read_rule loop >"$SHARE/rules/loop.sql"
    { read_rule sound && read_rule broken; } >mine.sql
    says 2 "rules/broken.sql:3:3: near \"SELEKT\"" gpuvet report mine.sql
    { read_rule sound && echo 'SELEKT 1;'; } >mine.sql
    says 2 "mine.sql:2:1: near \"SELEKT\"" gpuvet report mine.sql
    { echo && read_rule suond; } >mine.sql
    says 2 "mine.sql:2:1: unknown rule 'suond'; did you mean 'sound'?" gpuvet report mine.sql
    says 2 "does the rule 'loop' read itself?" gpuvet generate rules/loop
    says 2 "unknown rule" gpuvet generate rules/../reports/summary
    echo ".read '|touch ran'" >mine.sql
    says 2 "mine.sql:1:1: near \".\"" gpuvet report mine.sql
    [[ ! -e ran ]]
}

@test "the build's reports are whole, and follow their sources" {
    for source in "$ROOT"/scripts/reports/*.sql; do
        built=$PREFIX/share/gpuvet/reports/${source##*/}
        gpuvet generate "$source" | cmp - "$built"
        exits 1 grep '^\.read' "$built"
    done
}

@test "every format gets the rendered message" {
    cat >mine.sql <<'SQL'
CREATE TEMP VIEW said AS
SELECT json_object('template', '{count} {count|card|cards} named {name}', 'count', count(*), 'name', '{count}') AS text FROM devices;
-- section: alerts
-- render: message, action
SELECT text AS message, 'Call {us}' AS action, text AS untouched FROM said;
-- section: verdict
-- render: verdict
SELECT text AS verdict FROM said;
SQL
    for format in table csv markdown html; do
        contains "$(gpuvet report mine.sql --format $format | tr -d '\134')" "2 cards named {count}"
    done
    equal "$(rows mine.sql alerts '.[0] | [.message, .action, (.untouched | fromjson.count)]')" '["2 cards named {count}","Call {us}",2]'
    own_install
    cp mine.sql "$SHARE/commands/catalogue.sql"
    says 0 "gpuvet: 2 cards named {count}" gpuvet catalogue --format csv
    sed -i 's/{name}/{name:nmae}/' mine.sql
    says 2 "mine.sql:5:1: the template '{count} {count|card|cards} named {name:nmae}': unknown format" gpuvet report mine.sql
    sed -i 's/render: message/render: mesage/' mine.sql
    says 2 "did you mean 'message'?" gpuvet report mine.sql
}

@test "--gate exits with the report's status" {
    printf '%s\n' '-- section: one' 'SELECT 1 AS one;' 'CREATE TEMP TABLE exit_status AS SELECT :status AS status;' \
        '-- section: two' 'SELECT 2 AS two;' >mine.sql
    for status in 0 1 3; do
        exits 0 gpuvet report mine.sql --param status=$status
        exits $status gpuvet report mine.sql --param status=$status --gate
        exits $status gpuvet report mine.sql --param status=$status --gate --section one --format csv -o one.csv
        equal "$(xargs <one.csv)" "one 1"
    done
    says 2 "must be 0, 1 or 3" gpuvet report mine.sql --param status=256 --gate
    says 2 "must be 0, 1 or 3" gpuvet report mine.sql --gate
    says 2 "the reports with alerts are cost, check" gpuvet report runs --gate
    [[ ! -s stdout ]]
    echo 'gpus: 3' >order.yaml
    exits 0 gpuvet report check --param order=order.yaml
    exits 1 gpuvet report check --param order=order.yaml --gate
}

# From here on, the page has only the reports that the test puts in $SHARE/reports; `a` comes first.
own_page() {
    own_install
    rm "$SHARE"/reports/*
    echo "SELECT 'a' AS report, 1 AS applies;" >"$SHARE/charts/page/contents.sql"
}

@test "on the page, each report gets the selection in its own way" {
    own_page
    for name in a b c; do
        echo "SELECT '$name has ' || count(*) || ' cards' AS cards FROM fact_card;" >"$SHARE/reports/$name.sql"
    done
    echo '-- needs: facts' | tee -a "$SHARE/reports/a.sql" >>"$SHARE/reports/c.sql"
    echo 'DELETE FROM fact_card;' >>"$SHARE/reports/a.sql"
    gpuvet report --format html --select "device:$(sql 'SELECT min(device_id) FROM devices')" -o page.html
    equal "$(grep -o '[abc] has [0-9] cards' page.html | xargs)" "a has 2 cards b has 1 cards c has 2 cards"
}

@test "the page's gate is the worst of its reports" {
    own_page
    echo 'SELECT 1 AS one;' >"$SHARE/reports/a.sql"
    says 2 "this page gives no exit status" gpuvet report --format html --gate
    for name in a b; do
        echo "CREATE TEMP TABLE exit_status AS SELECT :$name AS status; SELECT 1 AS one;" >"$SHARE/reports/$name.sql"
    done
    for statuses in "0 0 0" "3 0 3" "0 3 3" "1 3 1" "3 1 1"; do
        read -r a b worst <<<"$statuses"
        exits "$worst" gpuvet report --format html --gate --param "a=$a" --param "b=$b" -o page.html
        contains "$(cat page.html)" "id=\"overall\" class=\"$( ((worst == 1)) && echo fail || echo unproven)\""
    done
}
