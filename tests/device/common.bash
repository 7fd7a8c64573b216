# Sourced by each device test, whose argument is the kind of device to use: cpu or gpu.
# It leaves the test in an empty folder, or skips a test for a GPU if there is none.
set -euo pipefail
kind=${1:?usage: $0 cpu|gpu}
prefix=${GPUVET_PREFIX:-$(cd "$(dirname "$0")/../../.." && pwd)}
PATH=$prefix/bin:$PATH
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Two mpiruns that share a session folder can fail, when one removes it as the other starts.
export OMPI_MCA_orte_tmpdir_base=$scratch

skip() {
    echo "SKIPPED: $1"
    exit 77
}

fail() {
    echo "FAILED: $1"
    exit 1
}

gpuvet devices --format json >devices.json 2>log || fail "gpuvet devices: $(cat log)"
# The first such device, and its back ends.
read -r device backends < <(sed -n \
    "s/.*\"index\":\([0-9]*\).*\"kind\":\"$kind\",\"backends\":\"\([a-z ]*\)\".*/\1 \2/p" devices.json) || {
    [[ $kind == gpu ]] || fail "there is no cpu device: install PoCL (pocl-opencl-icd)"
    skip "there is no gpu device"
}

# The job on standard input, for that device and all its back ends.
write_job() {
    { printf 'devices: %s\nbackend: [%s]\n' "$device" "${backends// /, }" && cat; } >job.yaml
}

# run_job STATUS [LAUNCHER...]: runs the job on standard input into a new gpuvet.db.
run_job() {
    local expected=$1 status=0
    rm -f gpuvet.db
    write_job
    "${@:2}" gpuvet run job.yaml >/dev/null 2>log </dev/null || status=$?
    ((status == expected)) || fail "exit status $status, not $expected: $(cat log)"
}

# expect_none WHAT SQL: fails with the rows, if there are any.
expect_none() {
    local count
    count=$(gpuvet query --format csv "SELECT count(*) FROM ($2)" | tail -n 1)
    [[ $count == 0 ]] || fail "$1: $(printf '\n' && gpuvet query "$2")"
}

# expect_all WHAT CONDITION [SCOPE]: it holds for every result in the scope, and there is one.
expect_all() {
    expect_none "$1" "SELECT backend, benchmark, params, status, reason, rate, flags FROM results
                      WHERE (${3:-1}) AND NOT coalesce($2, 0)"
    expect_none "no result for: $1" "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM results WHERE ${3:-1})"
}

flagged() {
    echo "instr(flags, '\"$1\"')"
}

metric() {
    echo "(SELECT value FROM metrics WHERE result_id = results.result_id AND name = '$1')"
}

with_fault() {
    GPUVET_WORKER_DIR=$prefix/libexec/gpuvet/tests/faulty GPUVET_FAULT=$1 "${@:2}"
}
