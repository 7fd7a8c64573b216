#!/usr/bin/env bats
# The manual's commands and queries, on two simulated nodes of two cards.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    simulate '{"devices": 2, "plants": [{"model": "Quadro GV100"}]}'
    gpuvet run acceptance --db from-acme.db --set 'concurrency=[alone, node]'
    gpuvet merge from-acme.db --tag vendor=acme
    gpuvet import "$ROOT/jobs/quotes.csv"
    cp gpuvet.db delivery.db
}

# blocks LANGUAGE PAGE: the lines of its code blocks.
blocks() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"
}

# has_rows TEXT: it holds a table with at least one row.
has_rows() {
    [[ $1 =~ $'\n'---[-\ ]*$'\n'[^$'\n'] ]]
}

# try_example COMMAND: runs a line of the manual, and checks what that kind of command must print.
# Slurm has tests of its own, so a submission only prints its scripts.
try_example() {
    local command=${1%%  #*} status=0 text
    [[ $command != *"submit --resume"* ]] || return 0
    [[ $command != *"gpuvet submit"* ]] || command="${command/ --wait/} --dry-run"
    [[ $command != *"gpuvet healthcheck"* ]] || command+=" --deadline 10min"
    eval "$command" >output 2>&1 </dev/null || status=$?
    text=$(<output)
    printf '$ %s\n%s\n' "$command" "$(tail -n 5 output)"
    case $command in
    *"gpuvet check"*)
        # The example order is for other cards.
        equal "$status" 1
        contains "$text" "The delivery FAILS the order"
        return
        ;;
    *"gpuvet compare"*--fail-below*)
        # The fixture has one run, which is then compared with itself.
        equal "$status" 3
        contains "$text" "proves nothing"
        return
        ;;
    esac
    equal "$status" 0
    case $command in
    *" -o "*) [[ $(<"$(sed 's/.* -o //; s/ .*//' <<<"$command")") =~ \<(table|svg).*\</(html|svg)\>$ ]] ;;
    *"gpuvet healthcheck"*) contains "$text" "OK: 2 × " ;;
    *"gpuvet run"*) grep -qP '\[(\d+)/\1 done, 0 failed\]' output ;;
    *"gpuvet submit"*) contains "$text" "#SBATCH --job-name=gpuvet-" ;;
    *"gpuvet init "[a-z]*) test -s "$(sed -n '1s/^gpuvet: wrote //p' output)" ;;
    *"gpuvet report"*)
        [[ $text == *$'\nAdd --all for'* || $text == *$'== Verdict ==\n'?* ]] || has_rows "$text"
        exits 1 grep -E 'Nothing was measured|No result matches' output
        ;;
    *) [[ $text == *$'\nAdd --all for'* ]] || has_rows "$text" ;;
    esac
}

@test "each page's commands run, in their order" {
    count=0
    simulate_both_backends "$GPUVET_SIMULATION"
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        mkdir "$BATS_TEST_TMPDIR/${page##*/}"
        cd "$BATS_TEST_TMPDIR/${page##*/}"
        cp "$BATS_FILE_TMPDIR"/*.db .
        ln -s "$ROOT/jobs" jobs
        while IFS= read -r command; do
            try_example "$command"
            count=$((count + 1))
        done < <(blocks sh "$page" | grep -E '^(mpirun (--bind-to none )?)?gpuvet ')
    done
    ((count > 50))
}

@test "each query gives rows, in gpuvet and in the stock shell" {
    cp "$BATS_FILE_TMPDIR/gpuvet.db" .
    mapfile -d ';' queries < <(blocks sql "$ROOT/docs/tender.md" && blocks sql "$ROOT/docs/database.md")
    unset 'queries[-1]'
    ((${#queries[@]} > 10))
    for query in "${queries[@]}"; do
        echo "$query"
        count=$(gpuvet query "$query" --format json | jq length)
        ((count > 0))
        equal "$(sql "$query" | wc -l)" "$count"
    done
}

@test "every link leads to a page and a heading" {
    cd "$ROOT"
    links=$(grep -oP '\]\(\K(?!http)[^)]+' README.md docs/*.md)
    while IFS=: read -r page link; do
        file=${link%%#*}
        target=$(dirname "$page")/${file:-${page##*/}}
        echo "$page: $link"
        [[ -e $target ]]
        [[ $link != *#* ]] || grep -qxF -- "${link#*#}" <(sed -n 's/^##* //p' "$target" | tr -d "\`'?,.:" | tr 'A-Z ' 'a-z-')
    done <<<"$links"
}
