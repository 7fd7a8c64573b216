#!/usr/bin/env bats
# Usage, help, and the commands that need no database.
load common

@test "every command has help with examples" {
    names=$(commands)
    for command in $names; do
        help=$(gpuvet "$command" --help)
        contains "$help" "Usage: gpuvet $command"
        [[ $help == *Examples:*"gpuvet $command"* ]]
        equal "$(gpuvet help "$command")" "$help"
    done
    contains "$(gpuvet --help)" "report"
    version=$(gpuvet --version)
    [[ $version =~ ^gpuvet\ [0-9]+\.[0-9]+\.[0-9]+ ]]
}

@test "bad usage exits 2 and names the nearest thing" {
    job
    says 2 "Usage:" gpuvet
    says 2 "did you mean 'report'?" gpuvet reprot
    says 2 "did you mean '--format'?" gpuvet plan job.yaml --fromat=csv
    says 2 "did you mean 'json'?" gpuvet plan job.yaml --format jsn
    says 2 "needs its JOB" gpuvet plan
    says 2 "unexpected argument 'more'" gpuvet plan job.yaml more
    says 2 "Missing argument" gpuvet run job.yaml --db
    says 2 "cannot read nothing.yaml: No such file" gpuvet plan nothing.yaml
    says 2 "Is a directory" gpuvet plan .
}

@test "devices lists both PoCL devices, and says why CUDA is unavailable" {
    says 0 "cuda is unavailable: " gpuvet devices --format json
    equal "$(jq -c 'map([.index, .kind, .backends])' stdout)" '[[0,"cpu","opencl"],[1,"cpu","opencl"]]'
    [[ $(jq -r 'map(.device_id) | join(" ")' stdout) == "$HOSTNAME"@????????/cpu0\ "$HOSTNAME"@????????/cpu1 ]]
    rm vendors/*
    says 0 "opencl is unavailable: no OpenCL platform" gpuvet devices --format json
    equal "$(cat stdout)" "[]"
}

@test "list gives benchmarks, defaults and reports" {
    gpuvet list --format json >list.json
    equal "$(jq -r 'map(select(.benchmark == "stream" and .parameter == "size"))[0].default' list.json)" 256MiB
    contains "$(jq -r '.[] | select(.section == "reports") | .report' list.json)" summary
    contains "$(gpuvet list --format markdown)" "| parameter "
    equal "$(gpuvet list --format csv | sed -n 1p)" benchmark,summary,unit,parameter,default,values,description
}

@test "plan needs no worker, fills in defaults, and bounds the time" {
    job 'repeats: 2' 'slurm: {partition: gpu, time: 12:00:00}'
    GPUVET_WORKER_DIR=/nowhere says 0 "bound the first at 6 min 0 s" gpuvet plan job.yaml --format json
    equal "$(jq -c '.[1] | [.benchmark, .params, .conditions.concurrency, .backend]' stdout)" \
        '["stream",{"kernel":"triad","precision":"fp64","size":65536},"alone","auto"]'
    equal "$(gpuvet plan job.yaml --set 'backend=[cuda, opencl]' --format json | jq length)" 6
}

@test "a job as Windows saves it gives the same plan" {
    job 'name: "Größe"'
    { printf '\xef\xbb\xbf\r\n' && sed 's/$/  \r/' job.yaml; } >windows.yaml
    equal "$(gpuvet plan windows.yaml --format csv)" "$(gpuvet plan job.yaml --format csv)"
    iconv -f UTF-8 -t LATIN1 job.yaml >latin.yaml
    says 2 "latin.yaml:1:10: this is not UTF-8" gpuvet plan latin.yaml
    iconv -f UTF-8 -t UTF-16 job.yaml >wide.yaml
    says 2 "wide.yaml:1:1: this is not UTF-8" gpuvet plan wide.yaml
}

@test "-o writes the file, and never over the input" {
    job
    gpuvet plan job.yaml --format csv -o plan.csv >stdout
    equal "$(wc -l <plan.csv) $(wc -c <stdout)" "4 0"
    says 2 "overwrite" gpuvet plan job.yaml -o ./job.yaml
    says 2 "overwrite" gpuvet run job.yaml --db new.db -o ./new.db
    cp job.yaml plain
    says 2 "overwrite" gpuvet plan plain -o plain
    ln -s new.db link
    says 1 "is a database" gpuvet run job.yaml --db new.db -o link
    has_each_once 6 new.db
    says 2 "cannot write no/plan.csv" gpuvet plan job.yaml -o no/plan.csv
    says 1 "No space left" gpuvet plan job.yaml -o /dev/full
    says 2 "unknown key" gpuvet plan job.yaml --set bad=1 -o plan.csv
    equal "$(wc -l <plan.csv)" 4
}

@test "the ready-made jobs are valid" {
    for file in "$ROOT"/jobs/*.yaml; do
        [[ $file == */order.yaml ]] || gpuvet plan "$file" >/dev/null
    done
    shapes=$(gpuvet plan "$ROOT/jobs/fft-fp64.yaml" --format json | jq -r 'map(.params.shape) | unique | join(" ")')
    for shape in 64x64 1000x1000 1009x1009 1024x1024; do
        contains "$shapes" "$shape"
    done
}
