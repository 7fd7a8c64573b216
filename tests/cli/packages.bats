#!/usr/bin/env bats
# The .deb and the tarball, and what they hold for man, bash, `module` and editors.
load common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cpack --config "$PREFIX/CPackConfig.cmake" -B made
    export DEB=$PWD/gpuvet.deb UNPACKED=$PWD/unpacked MOVED="$PWD/the site's apps"
    mv made/gpuvet_*.deb "$DEB"
    dpkg-deb --extract "$DEB" "$UNPACKED"
    tar -xf made/gpuvet-*.tar.gz
    mv gpuvet-*/ "$MOVED"
}

# works_from PREFIX: a ready-made job runs under MPI, and the page is written with its chart.
works_from() {
    mpirun -n 2 "$1/bin/gpuvet" run quick --set measure.max_time=5ms \
        --set 'benchmarks=[{benchmark: transfer, size: [4KiB, 64KiB]}]'
    equal "$(sql "SELECT count(*), count(DISTINCT rank) FROM results WHERE status = 'ok'")" "4|2"
    contains "$("$1/bin/gpuvet" list)" "$1/share/gpuvet/reports/summary.sql"
    "$1/bin/gpuvet" report --format html -o page.html
    for text in "4 cases on 2 devices" "<table" "<svg" "</html>"; do
        grep -qF "$text" page.html
    done
}

# completes WORD...: what bash offers for the last word, after `gpuvet`.
completes() {
    # shellcheck disable=SC2016
    bash -c 'source "$0" && COMP_WORDS=(gpuvet "$@") COMP_CWORD=$# && current=${*: -1} &&
             _gpuvet gpuvet "${current#=}" && echo "${COMPREPLY[*]}"' \
        "$UNPACKED/usr/share/bash-completion/completions/gpuvet" "$@"
}

# validate FILE...: prints what the schema has against them, and then fails.
validate() {
    /usr/bin/python3 - "$MOVED/share/gpuvet/job.schema.json" "$@" <<'PYTHON'
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
validator = jsonschema.Draft7Validator(schema)
errors = [f"{path}: {error.message}" for path in sys.argv[2:]
          for error in validator.iter_errors(yaml.safe_load(open(path)))]
sys.exit("\n".join(errors) or None)
PYTHON
}

@test "the .deb depends on its libraries and a launcher, and on nothing of NVIDIA's" {
    depends=$(dpkg-deb --field "$DEB" Depends)
    for package in libc6 libcsv3 libglib2.0 libhwloc libjansson libopenmpi libsqlite3 libyaml libopencl1 openmpi-bin; do
        contains "$depends" "$package"
    done
    equal "$(grep_or_none -ciE 'cuda|cufft|nvrtc|nvidia' <<<"$depends")" 0
    if [[ -e $UNPACKED/usr/libexec/gpuvet/gpuvet-worker-cuda ]]; then
        contains "$depends" libstdc++6
    fi
    contains "$(dpkg-deb --field "$DEB" Recommends)" gnuplot
    equal "$(dpkg-deb --contents "$DEB" | grep_or_none -v ' root/root ')" ""
}

@test "both hold every worker, and no test and no link" {
    for install in "$UNPACKED/usr" "$MOVED"; do
        equal "$(cd "$install" && echo bin/* libexec/gpuvet/*)" \
            "$(cd "$PREFIX" && echo bin/gpuvet libexec/gpuvet/gpuvet-worker-*)"
        equal "$(find "$install" -type l)" ""
    done
}

@test "from the .deb, a job runs under MPI and the page is written" {
    works_from "$UNPACKED/usr"
}

@test "from the moved tarball, a job runs under MPI and the page is written" {
    works_from "$MOVED"
}

@test "the man page renders without a warning, and has every command's options" {
    LC_ALL=C.UTF-8 MANWIDTH=80 man --warnings=w -M "$UNPACKED/usr/share/man" gpuvet >page 2>warnings
    equal "$(cat warnings)" ""
    page=$(cat page)
    names=$(commands)
    for command in $names; do
        part=$(sed -n "/^   gpuvet $command /,/^   gpuvet /p" page)
        contains "$part" "[OPTION...]"
        options=$(gpuvet "$command" --help | sed -n 's/^  ... \(--[a-z-]*\).*/\1/p' | grep_or_none -v help)
        for option in $options; do
            grep -qE "(       |, )$option" <<<"$part"
        done
    done
    for text in "--set 'backend=[cuda, opencl]'" fft-fp64 roofline gpus_per_node target_ci mandelbrot; do
        contains "$page" "$text"
    done
}

@test "bash completes commands, options, formats, reports, jobs and files" {
    touch fft.sql "quiet one.yaml"
    equal "$(completes su)" "submit supervise"
    equal "$(completes help top)" topology
    equal "$(completes run --re)" "--resume --retry-failed"
    equal "$(completes plan --re)" ""
    equal "$(completes plan --format j)" json
    equal "$(completes plan --format = m)" markdown
    contains "$(completes plan --format =)" "table csv json"
    equal "$(completes report ff)" "fft.sql fft"
    equal "$(completes report --select tag : a = b --db = x.db roo)" roofline
    equal "$(completes report fft roo)" ""
    equal "$(completes run --resume qui)" "quick quiet one.yaml"
    equal "$(completes run --db qui)" "quiet one.yaml"
    equal "$(completes run -o qui)" "quiet one.yaml"
    equal "$(completes run --set qui)" ""
    equal "$(completes init qui)" quick
    equal "$(completes init card qui)" "quiet one.yaml"
    equal "$(completes merge a.db qui)" "quiet one.yaml"
    equal "$(completes submit quick -- --w)" ""
}

@test "the module file finds the moved install, also through a link" {
    mkdir -p site/gpuvet
    ln -s "$MOVED"/share/modulefiles/gpuvet/* site/gpuvet/
    cat >user.sh <<'BASH'
source /usr/share/modules/init/bash
module use "$1"
unset MANPATH
[[ -z $2 ]] || export MANPATH=$2
module load gpuvet
command -v gpuvet
man -w gpuvet
complete -p gpuvet
echo "${MANPATH-unset}"
module unload gpuvet
echo "$PATH ${MANPATH-unset}"
BASH
    loaded=$MOVED/bin/gpuvet$'\n'$MOVED/share/man/man1/gpuvet.1$'\ncomplete -F _gpuvet gpuvet\n'
    found=$(PATH=/usr/bin:/bin bash user.sh "$MOVED/share/modulefiles")
    contains "$found" "${loaded}unset"
    found=$(PATH=/usr/bin:/bin bash user.sh "$PWD/site" /other)
    contains "$found" "$loaded$MOVED/share/man:/other"
    lacks "$(tail -n 1 <<<"$found")" "$MOVED"
}

@test "the schema accepts the ready-made jobs, every default, and each way to write a value" {
    cat >job.yaml <<'YAML'
tags: {loaner: no, rack: 4}
devices: [0, "3a:00.0", GPU-01234567-89ab-cdef-0123-456789abcdef]
telemetry: off
concurrency: [alone, 2, {from: 4, to: 8, step: 4}]
measure: &short {max_time: 500 ms, target_ci: 0.01, min_samples: 1e1, timeout: "00:10:00"}
slurm: {partition: [a, b], layout: 2x4, time: 12:00:00, mem: 64G, setup: module load cuda, requeues: 0}
benchmarks:
  - {benchmark: FFT, precision: [Double, FP32], shape: {from: 64x64, to: 256x256, factor: 2}, measure: *short,
     exclude: [{shape: 64x64, precision: float}]}
  - {benchmark: stream, size: [4096, 64 MiB, 90%, 0.5], duration: [none, 1min], host_share: 50%, exclude: []}
  - {benchmark: command, argv: [sleep, $n], env: {A: 1}, vars: {n: [1, 2]}, exclude: {n: 1}}
YAML
    gpuvet plan job.yaml >/dev/null
    mapfile -t jobs < <(find "$ROOT/jobs" -name '*.yaml' ! -name order.yaml)
    gpuvet list --format json | jq 'map(select(.section == "benchmarks" and (.default | test("^[0-9a-z]"))) |
        {benchmark, (.parameter): .default}) | {benchmarks: .}' >defaults.yaml
    validate job.yaml defaults.yaml "${jobs[@]}"
}

@test "the schema refuses what the parser does" {
    count=0
    while read -r text; do
        count=$((count + 1))
        [[ $text == *benchmarks* ]] || text+=', benchmarks: [{benchmark: fft}]'
        echo "{$text}" >"bad$count.yaml"
        run -2 gpuvet plan "bad$count.yaml"
    done <<'TEXTS'
repeat: 2
repeats: 0
backend: [cuda, vulkan]
devices: gpus
telemetry: perhaps
numa: close
measure: {maxtime: 1s}
measure: {max_time: 2}
slurm: {partiton: gpu}
slurm: {nodes: many}
benchmarks: []
benchmarks: [{shape: 64}]
benchmarks: [{benchmark: ftt}]
benchmarks: [{benchmark: fft, shpae: 64}]
benchmarks: [{benchmark: FFT, kernel: triad}]
benchmarks: [{benchmark: fft, precision: [fp32, fp16]}]
benchmarks: [{benchmark: fft, shape: 64by64}]
benchmarks: [{benchmark: fft, exclude: [{shpae: 64}]}]
benchmarks: [{benchmark: stream, size: {from: 1KiB, to: 2KiB}}]
benchmarks: [{benchmark: command, argv: sleep 1}]
TEXTS
    run -1 validate bad*.yaml
    equal "$(cut -d: -f1 <<<"$output" | sort -u)" "$(printf '%s\n' bad*.yaml | sort)"
}
