#!/usr/bin/env bats
# Input past a limit is refused with its place, in little CPU time and memory; input at it is taken.
load common

capped() (
    ulimit -v $((2 << 20)) -t 5
    exec "$@"
)

refused() {
    says 2 "$1" capped gpuvet plan job.yaml
    [[ $(cat stderr) =~ ^job.yaml:[0-9]+:[0-9]+:\  ]]
}

repeat() {
    head -n "$1" <(yes "$2") | tr -d '\n'
}

@test "the size of the file" {
    job
    repeat $((1048576 - $(wc -c <job.yaml))) '#' >comment
    cat comment >>job.yaml
    capped gpuvet plan job.yaml
    echo >>job.yaml
    refused "limit of 1 MiB"
    says 2 "limit of 1 MiB" capped gpuvet plan /dev/zero
}

@test "nesting" {
    job "slurm: $(repeat 31 '[')$(repeat 31 ']')"
    refused "slurm must be a map"
    job "slurm: $(repeat 32 '[')$(repeat 32 ']')"
    refused "limit of 32 levels"
    repeat 1000000 '[' >job.yaml
    refused "limit of 32 levels"
    job "slurm: {a: &a $(repeat 20 '[')$(repeat 20 ']'), b: $(repeat 20 '[')*a$(repeat 20 ']')}"
    refused "limit of 32 levels"
}

@test "values, with aliases expanded" {
    echo 'a0: &a0 [x, x, x, x, x, x, x, x, x, x]' >job.yaml
    for level in {1..12}; do
        echo "a$level: &a$level [$(repeat 10 "*a$((level - 1)), ")]"
    done >>job.yaml
    refused "limit of 100000 values"
    job "slurm: [$(repeat 100000 '1,')]"
    refused "limit of 100000 values"
    job "slurm: [$(repeat 99000 '1,')]"
    refused "slurm must be a map"
}

@test "cases" {
    echo 'benchmarks: [{benchmark: transfer, size: {from: 1, to: 100000, step: 1}}]' >job.yaml
    equal "$(capped gpuvet plan job.yaml --format csv | wc -l)" 100001
    sed -i 's/]$/, {benchmark: flops}]/' job.yaml
    refused "limit of 100000 cases"
    range='{from: 2, to: 99999, step: 1}'
    echo "benchmarks: [{benchmark: fft, batch: $range, shape: $range}]" >job.yaml
    refused "limit of 100000 cases"
    echo "benchmarks: [{benchmark: fft, batch: [$(repeat 9000 "$range,")]}]" >job.yaml
    refused "ranges pass the limit"
}

@test "text, with aliases and ranges expanded" {
    echo "benchmarks: [{benchmark: command, argv: [&a $(repeat 700000 x), $(repeat 30000 '*a,')]}]" >job.yaml
    refused "limit of 8 MiB of text"
    echo "benchmarks: [{benchmark: command, argv: [&a {? $(repeat 700000 x): 1}, $(repeat 30000 '*a,')]}]" >job.yaml
    refused "limit of 8 MiB of text"
    echo "benchmarks: [{benchmark: command, argv: [$(repeat 400000 x)], vars: {n: {from: 1, to: 30000, step: 1}}}]" >job.yaml
    refused "limit of 64 MiB of text"
}

@test "many figures take memory in proportion" {
    { echo benchmark,size,value,unit && seq -f 'transfer,%.0f,9,GB/s' 25000; } >figures.csv
    (ulimit -v $((200 << 10)) && gpuvet import figures.csv --device L4)
    equal "$(sql "SELECT count(*) FROM result")" 25000
    { echo '{"nvbandwidth": [' && repeat 3000000 '[],'; } >large.json
    says 2 "limit of 8 MiB for nvbandwidth" capped gpuvet import large.json
}
