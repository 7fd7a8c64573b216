#!/usr/bin/env bash
# Prints what the gpuvet on the PATH offers to scripts, a line for each name: describe.sh DATABASE.sql
# It works in the current folder, which should be empty. GPUVET_PREFIX is gpuvet's build folder.
#
# No sentence, figure or verdict is printed, since those may change from one release to the next.
set -euo pipefail
here=$(dirname "$0")
export LC_ALL=C GPUVET_WORKER_DIR=$GPUVET_PREFIX/tests/simulated GPUVET_SIMULATION='{}'
unset CUDA_VISIBLE_DEVICES HWLOC_XMLFILE
sqlite3 gpuvet.db <"$1"
cp "$here/order.yaml" "$here/quotes.csv" .
# A command that writes brings the file to today's format.
gpuvet import quotes.csv >/dev/null
"$here/../support/server-xml.sh" 8 "0,1,nic" "2" >server.xml
echo 'benchmarks: [{benchmark: flops}]' >job.yaml
mkdir shims outputs
printf '#!/bin/sh\necho 101\n' >shims/sbatch
chmod +x shims/sbatch
for command in srun sinfo squeue scontrol scancel; do ln -s /bin/false "shims/$command"; done
PATH=$PWD/shims:$PATH

# The statuses 1 and 3 are verdicts. A command that could not work prints nothing, and so lacks its fields.
answer() {
    local status=0
    gpuvet "$@" 2>stderr || status=$?
    [[ $status == [013] ]] || cat stderr >&2
}

# output LABEL ARGUMENT...: keeps the command's CSV and JSON, for `fields`.
output() {
    answer "${@:2}" --format csv >"outputs/$1.csv"
    answer "${@:2}" --format json >"outputs/$1.json"
}

# sections LABEL SECTIONS ARGUMENT...: keeps each section, and says what is printed without --section.
sections() {
    local section default
    default=$(answer "${@:3}" --format csv | sed -n 1p)
    for section in $2; do
        output "$1 --section $section" "${@:3}" --section "$section"
        [[ $(sed -n 1p "outputs/$1 --section $section.csv") != "$default" ]] || echo "$1: csv is $section"
    done
    answer "${@:3}" --format json |
        jq -r --arg name "$1" 'map(.section) | unique | "\($name): json is \(if .[1] then "every section" else .[0] end)"'
}

# JSON names its fields only in rows, and whether a section has rows is a verdict. So a section that
# has none in CSV either is given the fields of its CSV header.
fields() {
    awk -F, 'FNR == 1 { header[FILENAME] = $0 } { lines[FILENAME]++ }
             END { for (file in header) {
                       label = substr(file, 1, length(file) - 4)
                       for (i = split(header[file], names); i; i--) {
                           print label ": csv " names[i]
                           if (lines[file] == 1) print label ": json " names[i] "\n" label ": json section"
                       } } }' ./*.csv | sed 's|^\./||'
    jq -r '"\(input_filename | .[2:-5]): json \(map(keys[]) | unique[])"' ./*.json
}

report() {
    sections "report $1" "$2 verdict" report "$1" "${@:3}"
}

options() {
    local command
    for command in $(gpuvet --help | sed -nE 's/^  ([a-z]+)  +[A-Z].*/\1/p'); do
        gpuvet "$command" --help | sed -nE 's/^  (-[a-z], |    )(--[a-z-]+).*/\1\2/p' | grep -oE -- '-[a-z-]+' |
            sed "s/^/$command: option /"
    done
}

# A choice is one word, and anything longer, such as "a whole number", is prose.
jobs_and_benchmarks() {
    gpuvet list --format json | jq -r '
        def choices: .values | split(", ")[] | select(test(" ") | not);
        .[] | (select(.parameter) | "benchmark \(.benchmark): " + ("unit \(.unit)", "\(.parameter) default \(.default)",
                                                                  "\(.parameter) choice \(choices)")),
              (select(.condition) | "condition \(.condition): " + ("default \(.default)", "choice \(choices)")),
              (select(.report) | "list: report \(.report)"),
              "list: json \(.section) \(keys[])"'
    gpuvet generate schema | jq -r '
        . as $schema | def follow: if .["$ref"] then $schema.definitions[.["$ref"] | split("/")[-1]] else . end;
        .properties | to_entries[] | "job: key \(.key)", "job: key \(.key).\(.value | follow | .properties // {} | keys[])"'
    gpuvet init --format json | jq -r '.[] | "init: name \(.name)"'
}

outputs() {
    report summary "rates models imported failed skipped problems" --param all=1
    report runs "runs jobs_without_a_run"
    report fleet "outliers too_scattered failed missing untested drivers nodes" --param tolerance=5% --param peers=3
    report host "needs cpu_time slowdown one_socket gaps" --param={gpus=4,cores=32,lanes=128,memory_bandwidth=400,gpu_lanes=16}
    report pcie "growth alone pairs sharing links near_and_far pinned_and_pageable half_peak network flops_a_byte
                 peers findings gaps"
    report scaling "scaling layouts exchange gaps"
    report fft "sizes precision batching graphs resident_data faster_sizes"
    report roofline "results roofs"
    report api "ratios different_libraries gaps"
    report health "sustained throttling cards"
    report energy efficiency
    report tender "scores cases" --param reference=Zenith
    report accuracy "scores worst"
    sections compare "ratios differences only_one verdict" compare tag:vendor=acme tag:vendor=zenith --fail-below 97%
    sections catalogue "cards sources" catalogue H200
    sections predict "predictions verdict" predict --from H200 --to GV100 --work fft
    sections "predict --value" "ratios verdict" predict --from H200 --to GV100 --precision fp64 --value 12ms
    sections cost "ranking cases verdict" cost quotes.csv --work 'fft batch=32' --electricity 0.25 --years 4 --use 80%
    sections check "clauses faults verdict" check order.yaml --job job.yaml --select tag:vendor=acme
    sections topology "tree gpus verdict" topology --xml server.xml
    output devices devices
    output list list
    output init init
    output plan plan job.yaml
    output run run job.yaml --db new.db
    output submit submit job.yaml --db new.db
    output collect collect --db new.db
    output merge merge gpuvet.db --db new.db
    output import import quotes.csv --db new.db
}

views() {
    sqlite3 gpuvet.db "SELECT 'view ' || view.name || ': column ' || field.name
                       FROM sqlite_master AS view, pragma_table_info(view.name) AS field WHERE view.type = 'view'"
}

{
    views
    options
    jobs_and_benchmarks
    outputs
    (cd outputs && fields)
} | sort -u
