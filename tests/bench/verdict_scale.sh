#!/usr/bin/env bash
# The CPU time of every command that reads results: with ten times the cards, against an earlier release, and with a
# year of weekly runs. The fleets have nodes of 8 cards that ran the acceptance job.
#
#   verdict_scale.sh FOLDER [RELEASED_GPUVET]      after a build with the tests; needs GNU time and sqlite3
#
# CARDS (1000) is the smaller fleet's size, and WEEKS (52) the length of its history. With those, the databases take
# about 10 GB. They stay in FOLDER, and are used again.
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
gpuvet=$build/bin/gpuvet
released=${2:+$(realpath "$2")}
small=${CARDS:-1000} weeks=${WEEKS:-52}
large=$((10 * small))
cd "$1"

cat >order.yaml <<'END'
gpu: H100 SXM
gpus: 8
link_width: 16
rates:
  - {benchmark: stream, kernel: triad, size: 1GiB, at_least: 80%}
  - {benchmark: flops, precision: fp64, at_least: 28 TFLOP/s}
  - {benchmark: transfer, direction: h2d, at_least: 40 GB/s}
max_spread: 15%
max_errors: 0
END
printf 'offer,price,gpu,gpus\nours,250000,H100 SXM,8\nother,300000,H200 SXM,8\n' >quotes.csv

# fleet CARDS WEEKS: makes CARDS-WEEKS.db, whose last week has the tag week=last and whose others have week=earlier.
fleet() {
    [[ ! -e $1-$2.db ]] || return 0
    rm -f new.db
    if (($2 == 1)); then
        "$gpuvet" import quotes.csv --db new.db >/dev/null 2>&1
        "$build/tests/make_fleet" --cards "$1" --noise 0.01 --plant '{"card": 3, "speed": 0.8}' new.db
    else
        cp "$1-1.db" new.db
        "$build/tests/make_fleet" --cards 0 --weeks "$2" new.db
    fi
    sqlite3 new.db "UPDATE run SET tags = json_object('week', iif(started > date('now', '-4 days'), 'last', 'earlier'))"
    mv new.db "$1-$2.db"
}

# in_released_format FROM TO: copies the columns that the release has into a file that the release made.
in_released_format() {
    [[ ! -e $2 ]] || return 0
    rm -f new.db
    "$released" import quotes.csv --db new.db >/dev/null 2>&1
    sqlite3 new.db "SELECT printf('INSERT OR REPLACE INTO main.%s SELECT %s FROM new.%s;', name,
                                  (SELECT group_concat(name) FROM pragma_table_info(sqlite_master.name)), name)
                    FROM sqlite_master WHERE type = 'table' AND name <> 'card'" >copy.sql
    sqlite3 -bail new.db "ATTACH '$1' AS new" 'PRAGMA synchronous = OFF' '.read copy.sql'
    mv new.db "$2"
}

# seconds PROGRAM ARGUMENT...: prints the CPU time of a command, which must give an answer.
seconds() {
    local status=0
    env time -q -o time.txt -f '%U %S' "$@" >stdout.txt 2>stderr.txt || status=$?
    if [[ $status != [013] || ! -s stdout.txt ]]; then
        cat stderr.txt >&2
        exit 2
    fi
    awk '{print $1 + $2}' time.txt
}

# row NAME SECONDS SECONDS
row() {
    awk -v name="$1" -v a="$2" -v b="$3" 'BEGIN {printf "%-60s %8.2f s %8.2f s %6.1f times\n", name, a, b, b / (a ? a : 0.01)}'
}

# both DATABASE DATABASE ARGUMENT...: a short run varies more than a long one, so the first time is a mean of five.
both() {
    local first second
    first=$(for _ in {1..5}; do seconds "$gpuvet" "${@:3}" --db "$1"; done | awk '{sum += $1} END {print sum / NR}')
    second=$(seconds "$gpuvet" "${@:3}" --db "$2")
    row "${*:3}" "$first" "$second"
}

merge() {
    rm -f merged.db
    seconds "$gpuvet" merge "$1" --db merged.db
    rm merged.db
}

for cards in "$small" "$large"; do
    fleet "$cards" 1
    fleet "$cards" 2
done
echo "$small and $large cards (the aim is at most 12 times):"
databases=("$small-1.db" "$large-1.db")
both "${databases[@]}" check order.yaml
both "${databases[@]}" check order.yaml --job acceptance
both "$small-2.db" "$large-2.db" compare tag:week=earlier tag:week=last --fail-below 90%
both "${databases[@]}" cost
both "${databases[@]}" predict --to 'H200 SXM'
for report in "$build"/share/gpuvet/reports/*.sql; do
    both "${databases[@]}" report "$(basename "$report" .sql)"
done
both "${databases[@]}" report --format html
first=$(merge "$small-1.db")
second=$(merge "$large-1.db")
row merge "$first" "$second"

if [[ $released ]]; then
    echo "The release's check and today's commands, on $large cards (at most 1 time):"
    in_released_format "$large-1.db" "$large-released.db"
    first=$(seconds "$released" check order.yaml --db "$large-released.db")
    second=$(seconds "$gpuvet" check order.yaml --db "$large-1.db")
    row check "$first" "$second"
    second=$(seconds "$gpuvet" report fleet --db "$large-1.db")
    row 'report fleet' "$first" "$second"
fi

echo "1 and $weeks weeks of $small cards (at most 2 times):"
fleet "$small" "$weeks"
both "$small-1.db" "$small-$weeks.db" check order.yaml
both "$small-1.db" "$small-$weeks.db" report fleet
