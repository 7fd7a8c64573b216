# Loaded by every bats file. Each test starts in an empty folder, with two PoCL devices and no GPU.
bats_require_minimum_version 1.5.0
# A command that fails is noticed in a pipeline and in $(...) too. For a first line, use `sed -n 1p`:
# `head` would end the command before it with SIGPIPE.
set -o pipefail
shopt -s inherit_errexit

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
PREFIX=${GPUVET_PREFIX:-$ROOT/build}
export ROOT PATH=$PREFIX/bin:$PATH FAULTY=$PREFIX/libexec/gpuvet/tests/faulty
export AS_NODE=$ROOT/tests/support/as-node.sh
export POCL_DEVICES="pthread pthread" CUDA_VISIBLE_DEVICES=""
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_mpi_yield_when_idle=1 HWLOC_COMPONENTS=-opencl,-gl
# Looking for fast networks would add 0.2 s to each start of MPI.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader,tcp
# The tests see none of this machine's network ports.
export GPUVET_SYSFS=/nonexistent
unset "${!SLURM_@}" NVIDIA_VISIBLE_DEVICES

setup() {
    enter_test_folder
}

enter_test_folder() {
    cd "$BATS_TEST_TMPDIR" || return
    # Two mpiruns that share a session folder can fail, when one removes it as the other starts.
    export OMPI_MCA_orte_tmpdir_base=$BATS_FILE_TMPDIR
    mkdir vendors
    cp /etc/OpenCL/vendors/pocl.icd vendors/
    export OCL_ICD_VENDORS=$PWD/vendors
}

# job [LINE...]: writes job.yaml, with three quick cases after those lines.
job() {
    printf '%s\n' "$@" 'measure: {max_time: 5ms}' 'benchmarks:' \
        '  - {benchmark: stream, kernel: [copy, triad], size: 64KiB}' \
        '  - {benchmark: transfer, size: 4KiB}' >job.yaml
}

# The rows of a query, through the stock shell.
sql() {
    sqlite3 "${2:-gpuvet.db}" "$1"
}

# equal, contains and lacks also fail if the last $(...) among their arguments failed: bash hands
# them its status. So do not call them after || or else, where the status is the condition's.
succeeded() {
    (($1 == 0)) || {
        echo "The command in \$(...) exited with status $1, and printed: $2"
        return 1
    }
}

equal() {
    succeeded $? "$1" || return
    [[ $1 == "$2" ]] || {
        printf 'found:    %s\nexpected: %s\n' "$1" "$2"
        return 1
    }
}

# contains TEXT PART: the part is not empty, and is in the text.
contains() {
    succeeded $? "$1" || return
    [[ $2 && $1 == *"$2"* ]] || {
        printf 'found:    %s\nlacks:    %s\n' "$1" "$2"
        return 1
    }
}

# lacks TEXT PART: the text is not empty, and the part is not in it.
lacks() {
    succeeded $? "$1" || return
    [[ $1 && $1 != *"$2"* ]] || {
        printf 'found:    %s\nexpected: some text without %s\n' "$1" "$2"
        return 1
    }
}

# grep, for which finding nothing is no failure.
grep_or_none() {
    grep "$@" || (($? == 1))
}

# exits STATUS COMMAND...: unlike bats's `run`, it starts no subshell, so the command may be `wait`.
exits() {
    local found=0
    "${@:2}" || found=$?
    ((found == $1)) || {
        echo "exit status $found, and not $1: ${*:2}"
        return 1
    }
}

# says STATUS TEXT COMMAND...: the command exits so, with the text, if there is one, on standard error.
says() {
    local found=0
    "${@:3}" >stdout 2>stderr || found=$?
    if [[ $2 ]]; then contains "$(cat stderr)" "$2" || return; fi
    ((found == $1)) || {
        printf 'exit status %s, and not %s: %s\n' "$found" "$1" "$(cat stderr)"
        return 1
    }
}

# await COMMAND...: until it succeeds, for at most a minute.
await() {
    local end=$((SECONDS + 60))
    until "$@" &>/dev/null; do
        ((SECONDS < end)) || return 1
        sleep 0.05
    done
}

has_results() {
    local count
    count=$(gpuvet query --db "${2:-gpuvet.db}" --format csv "SELECT count(*) FROM results" | tail -n 1) &&
        ((count >= $1))
}

# simulate JSON: from here on, the devices are those of tests/support/simulated_worker.c.
simulate() {
    export GPUVET_WORKER_DIR=$PREFIX/tests/simulated GPUVET_SIMULATION=$1
    unset CUDA_VISIBLE_DEVICES
}

# simulate_both_backends JSON: as simulate, with each device under OpenCL too.
simulate_both_backends() {
    simulate "$1"
    mkdir -p workers
    ln -sf "$GPUVET_WORKER_DIR/gpuvet-worker-cuda" workers/gpuvet-worker-cuda
    ln -sf "$GPUVET_WORKER_DIR/gpuvet-worker-cuda" workers/gpuvet-worker-opencl
    GPUVET_WORKER_DIR=$PWD/workers
}

# From here on, Slurm's commands fail, unless a test writes its own into shims/.
without_slurm() {
    mkdir -p shims
    for command in srun sinfo squeue scontrol scancel; do
        printf '#!/bin/sh\nexit 1\n' >"shims/$command"
    done
    chmod +x shims/*
    PATH=$PWD/shims:$PATH
}

# The names of gpuvet's commands, from its help.
commands() {
    gpuvet --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' | grep .
}

# Fails unless the database is whole, and has each of so many pieces of work exactly once.
has_each_once() {
    equal "$(sql "PRAGMA integrity_check; SELECT count(*), count(DISTINCT
                  run_id || device_id || params || repeat || slot) FROM attempts" "${2:-gpuvet.db}" | xargs)" "ok $1|$1"
}

# The command sees no other process's locks.
without_locks() {
    LD_PRELOAD="$PREFIX/tests/libno_locks.so ${LD_PRELOAD:-}" "$@"
}

# server CORES_A_SOCKET SOCKET...: from here on, hwloc sees that machine; see server-xml.sh.
server() {
    "$ROOT/tests/support/server-xml.sh" "$@" >server.xml
    export HWLOC_XMLFILE=$PWD/server.xml
}

# on_nodes COUNT COMMAND...: each rank is a node.
on_nodes() {
    mpirun -n "$1" --bind-to none "$AS_NODE" "${@:2}"
}

# rows REPORT SECTION JQ_FILTER [OPTION...]
rows() {
    gpuvet report "$1" --section "$2" --format json "${@:4}" | jq -c "$3"
}

# verdict REPORT [OPTION...]
verdict() {
    gpuvet report "$1" --section verdict "${@:2}"
}

# alerts ARGUMENT...: the command's alerts that are no warning, as "SEVERITY KIND SUBJECT HOST [BUS] [PEER'S NUMBER]; ...".
alerts() {
    { gpuvet "$@" --section alerts --format json || (($? != 2)); } | jq -r 'map(select(.severity != "warning") |
        [.severity, .kind, .subject, .host, .pci_address[5:7], .peer_device_id[-1:]] | map(values) | join(" ")) | join("; ")'
}

# redate MODIFIER [CONDITION]: moves the runs that match, by default the last one, by a time such as '-40 days'.
redate() {
    local runs="SELECT id FROM run WHERE ${2:-id = (SELECT max(id) FROM run)}" format="'%Y-%m-%dT%H:%M:%fZ'"
    local hosts="SELECT id FROM host WHERE run IN ($runs)"
    sql "UPDATE result SET measured_at = strftime($format, measured_at, '$1') WHERE device IN (SELECT id FROM device WHERE host IN ($hosts));
         UPDATE device SET seen = strftime($format, seen, '$1') WHERE host IN ($hosts);
         UPDATE host SET seen = strftime($format, seen, '$1') WHERE id IN ($hosts);
         UPDATE run SET started = strftime($format, started, '$1'), finished = strftime($format, finished, '$1') WHERE id IN ($runs)"
}

# recorded_h200 [FILE]: writes the database of seven ready-made jobs on one real H200, whose id and serial number were
# replaced. fft-fp64 and cuda-vs-opencl ran with measure.max_time=100ms, and burn-in with duration=5s.
# The runs are dated yesterday, so that they never turn stale beside a test's own runs.
recorded_h200() {
    { zcat "$ROOT/tests/recorded/h200.sql.gz" && echo 'BEGIN;' && cat "$ROOT"/schema/{views,facts}.sql && echo 'COMMIT;'; } |
        sed "s/2026-12-31T/$(date -u -d yesterday +%F)T/g" |
        sqlite3 -bail "${1:-gpuvet.db}"
}

# fits_screen TEXT [COLUMNS]: the text has at most 50 lines of 120 columns, and no workload as KEY=VALUE outside a command.
fits_screen() {
    succeeded $? "$1" || return
    local size
    size=$(LC_ALL=C.UTF-8 wc -lL <<<"$1" | xargs)
    if ((${size% *} < 3 || ${size% *} > 50 || ${size#* } > ${2:-120})) ||
        sed '/^Next:/,$d' <<<"$1" | grep -E '\b(size|shape|precision|kernel|batch|direction|concurrency)=|"template"|"benchmark"'; then
        printf 'lines and columns: %s\n%s\n' "$size" "$1"
        return 1
    fi
}

# brief ARGUMENT...: a command's brief on one line, without the spaces that wrap and align it.
brief() {
    { gpuvet "$@" || (($? != 2)); } | tr -s ' \n' ' '
}
