#!/usr/bin/env bats
# gpuvet healthcheck, on simulated nodes of four H100s.
load verdicts

setup() {
    enter_test_folder
    mkdir scratch
    export TMPDIR=$PWD/scratch GPUVET_HOST=n1
}

# cards [PLANTS]
cards() {
    simulate '{"devices": '"${CARDS:-4}"', "noise": '"${NOISE:-0}"', "plants": [{"model": "NVIDIA H100 80GB HBM3", "sensors": true}'"${1:+, $1}"']}'
}

# On a loaded machine the default deadline could pass, which only some tests want.
check() {
    gpuvet healthcheck --deadline 10min "$@"
}

# answers STATUS START [OPTION...]: the check exits so, and prints one line that starts so.
answers() {
    exits "$1" check "${@:3}" >line 2>&1 || { cat line && return 1; }
    equal "$(wc -l <line) $(head -c "$(printf %s "$2" | wc -c)" line)" "1 $2" || { cat line && return 1; }
}

@test "a sound node passes, and nothing is stored" {
    NOISE=0.02 cards
    answers 0 "OK: 4 × NVIDIA H100 80GB HBM3 on n1 passed"
    equal "$(find . -name '*.db*' -o -path './scratch/*')" ""
    equal "$(check --section results --format json | jq -c '[(map(.device_id) | unique | length), (map(.benchmark) | unique)]')" \
        '[4,["flops","gemm","memtest","peer","stream","transfer"]]'
}

@test "each planted fault exits 1, and the line names it" {
    while IFS='|' read -r plant start; do
        cards "{\"device\": 2, $plant}"
        answers 1 "FAIL $start"
        contains "$(cat line)" "n1 0000:02:00.0"
    done <<'CASES'
"width": 4|narrow_link
"generation": 3|narrow_link
"speed": 0.5|slow
"speed": 0.8, "benchmark": "stream"|slow
"speed": 0.8, "benchmark": "gemm"|slow
"speed": 0.6, "benchmark": "transfer"|slow
"speed": 0.5, "benchmark": "peer"|slow
"fault": "wrong", "benchmark": "memtest"|wrong_answer
"fault": "wrong", "benchmark": "flops"|wrong_answer
"fault": "crash"|crashed
"fault": "vanish"|crashed
"xids": [79]|xid
"ecc_uncorrected": 1|ecc_errors
"throttled_by": "heat"|throttled
"service": {"remapping": "failed"}|remapped_rows
CASES
}

@test "a lone card is held against its data sheet, and one without any yardstick is not proven" {
    CARDS=1 cards '{"speed": 0.5}'
    answers 1 "FAIL slow: n1 0000:00:00.0 reaches"
    unset GPUVET_WORKER_DIR
    export CUDA_VISIBLE_DEVICES=""
    answers 3 "NOT PROVEN not_measured: n1 was not fully measured"
    answers 3 "NOT PROVEN unjudged" --set devices=cpu --set 'benchmarks=[{benchmark: stream, size: 64KiB}]'
}

@test "of two cards, one that is far behind the other is not proven" {
    CARDS=2 cards '{"device": 1, "speed": 0.8, "benchmark": "stream"}'
    answers 3 "NOT PROVEN scattered: n1 0000:01:00.0 is 20% slower than the other card of its model"
}

@test "a link is held only against those in the same kind of server" {
    local CARDS=2
    cards '{"host": "n1", "speed": 0.75, "benchmark": "transfer"}'
    server 4 "0 1"
    for node in n2 n3 n4; do GPUVET_HOST=$node answers 0 OK --db gpuvet.db; done
    cp gpuvet.db like.db
    answers 1 "FAIL slow" --db like.db
    server 4 "0,1"
    answers 0 OK --db gpuvet.db
}

@test "a card that is slow once is tested again, and passes" {
    cards '{"device": 2, "speed": 0.5, "benchmark": "stream", "slow_repeats": [1]}'
    answers 0 "OK: 4 × NVIDIA H100 80GB HBM3 on n1 passed 8 cases in a second test." --db gpuvet.db
    equal "$(sql "SELECT count(*) FROM runs")" 2
}

@test "a second test that is stopped is no pass" {
    CARDS=1 cards '{"speed": 0.5, "benchmark": "stream", "slow_repeats": [1]}, {"fault": "hang", "benchmark": "gemm"},
                   {"fault": "", "unless_file": "second"}, {"speed": 1, "benchmark": "gemm", "slow_repeats": [1]}'
    mkdir workers
    # The first worker to start after the simulated card has counted its gemm belongs to the second test.
    # shellcheck disable=SC2016
    printf '#!/bin/bash\ncounts=(.case*)\n((${#counts[@]} < 2)) || touch second\nexec %q\n' "$GPUVET_WORKER_DIR/gpuvet-worker-cuda" >workers/gpuvet-worker-cuda
    chmod +x workers/*
    GPUVET_WORKER_DIR=$PWD/workers gpuvet healthcheck --deadline 10min >line &
    has_second_stream() { (($(sql "SELECT count(*) FROM results WHERE benchmark = 'stream'" scratch/*/check.db) == 2)); }
    await has_second_stream
    kill $!
    exits 3 wait $!
    contains "$(cat line)" "NOT PROVEN untested: n1 had"
    equal "$(ls scratch)" ""
}

@test "a case that a card could run and did not is no pass" {
    CARDS=1 cards
    answers 3 "NOT PROVEN untested: n1 0000:00:00.0 skipped memory test" --set benchmarks.memtest.size=1TiB
}

@test "a stored run with a later date hides no fault, and makes no pass" {
    CARDS=1 cards
    check --db gpuvet.db
    redate '+9 minutes'
    answers 3 "NOT PROVEN not_shown: The database has results of n1 that are dated after this check" --db gpuvet.db
    CARDS=1 cards '{"speed": 0.5}'
    answers 1 "FAIL slow" --db gpuvet.db
    CARDS=1 cards '{"width": 4}'
    answers 1 "FAIL narrow_link" --db gpuvet.db
}

@test "of checks that overlap on one node and database, the sound ones pass and a fault is still named" {
    local CARDS=1
    # overtaken STATUS WIDTH: a slow check of a card with that link exits so, although a sound check that began later is stored first.
    overtaken() {
        GPUVET_SIMULATION=$(jq ".delay = 0.3 | .plants += [{width: $2}]" <<<"$GPUVET_SIMULATION") check --db gpuvet.db >slow &
        await compgen -G 'scratch/*/log'
        sleep 0.5
        check --db gpuvet.db >quick || true
        exits "$1" wait $!
    }
    cards
    overtaken 0 16
    contains "$(cat quick)" "OK: "
    overtaken 1 4
}

@test "what stored checks found counts in a fleet's verdict, and what they left out does not" {
    local CARDS=2
    visit "n1 n2 n3"
    answers 0 OK --db gpuvet.db
    cards '{"device": 0, "processes": 1}'
    GPUVET_HOST=n2 answers 3 "NOT PROVEN in_use" --db gpuvet.db
    cards '{"device": 1, "speed": 0.4, "benchmark": "transfer"}'
    CUDA_VISIBLE_DEVICES=1 answers 3 "NOT PROVEN slow" --db gpuvet.db
    cards '{"fault": "hang", "benchmark": "gemm"}'
    exits 3 gpuvet healthcheck --db gpuvet.db --deadline 3s --set measure.timeout=1h
    all_find 0 ""
    cards '{"device": 1, "speed": 0.5, "benchmark": "flops"}'
    CUDA_VISIBLE_DEVICES=1 answers 1 "FAIL slow" --db gpuvet.db
    all_find 1 "fail slow card n1 01"
}

@test "cards that share a link unevenly are not slow" {
    simulate '{"devices": 4, "limits": [{"devices": [0, 1, 2], "rate": 50}], "delay": 0.02, "plants": [{"model": "H100 SXM"}]}'
    server 4 "0,1,2 3"
    answers 0 OK --db gpuvet.db
    equal "$(sql "SELECT DISTINCT CAST(rate AS INTEGER) FROM results WHERE benchmark = 'transfer' ORDER BY 1" | xargs)" "16 50"
}

@test "a card in use is left alone and not proven, and the others are judged" {
    cards '{"device": 1, "processes": 2, "speed": 0.3}'
    answers 3 "NOT PROVEN in_use: n1 was not fully tested: 0000:01:00.0 is in use by 2 other processes." --db gpuvet.db
    equal "$(sql "SELECT count(DISTINCT device_id) FROM results")" 3
    cards '{"device": 1, "processes": 1}, {"device": 2, "width": 4}'
    answers 1 "FAIL narrow_link"
    cards '{"processes": 1}'
    answers 3 "NOT PROVEN in_use" --db gpuvet.db
    equal "$(states)" ""
    says 0 "0000:00:00.0 is in use by 1 other process, which may make it look slow" gpuvet run healthcheck --set skip_busy_devices=false
}

@test "an allocation's cards are tested, and a link that other jobs may share fails nobody" {
    cards '{"device": 3, "width": 4}, {"device": 1, "speed": 0.4, "benchmark": "transfer"}'
    under_slurm 1 1
    CUDA_VISIBLE_DEVICES=0 answers 0 "OK: NVIDIA H100"
    CUDA_VISIBLE_DEVICES=1 answers 3 "NOT PROVEN slow"
    CUDA_VISIBLE_DEVICES=3 answers 1 "FAIL narrow_link"
    under_slurm 2 1
    CUDA_VISIBLE_DEVICES=0,4 answers 1 "FAIL missing"
}

@test "a card that the PCI tree shows and the driver does not is missing, unless a container left it out" {
    server 4 "0,1" "2,3"
    cards
    answers 0 OK
    cards '{"device": 2, "absent": true}'
    answers 1 "FAIL missing: n1 has 4 GPUs, and 3 can be used."
    NVIDIA_VISIBLE_DEVICES=0,1,3 answers 0 "OK: 3 ×"
    cards '{"absent": true}'
    answers 1 "FAIL missing: n1 has 4 GPUs, and 0 can be used"
}

@test "a card that hangs fails, and with too little time for that nothing passes" {
    cards '{"device": 1, "fault": "hang", "benchmark": "gemm"}'
    answers 1 "FAIL crashed: n1 0000:01:00.0 had 1 failure (timeout)" --set measure.timeout=5s
    exits 3 timeout 60 gpuvet healthcheck --set measure.timeout=1h --deadline 2s >line 2>&1
    grep -i "not proven" line
}

@test "a driver that hangs or crashes is no pass" {
    mkdir workers
    printf '#!/bin/sh\nexec sleep 100\n' >workers/gpuvet-worker-cuda
    chmod +x workers/*
    export GPUVET_WORKER_DIR=$PWD/workers
    exits 3 timeout 60 gpuvet healthcheck --deadline 2s >line 2>&1
    grep -i "not proven" line
    printf '#!/bin/sh\nkill -SEGV $$\n' >workers/gpuvet-worker-cuda
    answers 1 "FAIL missing: n1 has no GPU that can be used"
}

@test "a database that stays locked leaves the node not proven, and does not hide a fault" {
    CARDS=1 cards
    check --db gpuvet.db
    mkdir gpuvet.db.lock
    touch gpuvet.db.lock/elsewhere
    GPUVET_PATIENCE=1h answers 3 "NOT PROVEN not_shown: n1 was not held against gpuvet.db" --db gpuvet.db --deadline 15s
    CARDS=1 cards '{"width": 4}'
    GPUVET_PATIENCE=1h answers 1 "FAIL narrow_link" --db gpuvet.db --deadline 15s
}

@test "with an order, the clauses that a health check can show count" {
    cards
    printf '%s\n' 'nodes: 16' 'burn_in: 2h' 'gpu: H100 SXM' 'gpus: 4' 'link_width: 16' 'rates:' '  - {benchmark: stream, kernel: triad, at_least: 85%}' \
        '  - {benchmark: fft, shape: 1024x1024, at_least: 1 GFLOP/s}' '  - {benchmark: transfer, direction: h2d, at_least: 1000 GB/s}' >order.yaml
    answers 0 "OK: 4 × NVIDIA H100 80GB HBM3 on n1 passed 4 clauses of the order" --order order.yaml
    contains "$(check --order order.yaml --format json | jq -r '.[].message')" "cannot show these clauses of the order: nodes, burn_in, rate 2"
    CUDA_VISIBLE_DEVICES=0 answers 0 OK --order order.yaml
    cards '{"device": 3, "absent": true}'
    answers 1 "FAIL missing: n1 fails the clause gpus (ordered: 4): 3." --order order.yaml
    cards '{"speed": 0.9}'
    answers 1 "FAIL slow" --order order.yaml
}

@test "with a database, a card is held against the other nodes, its own past and the inventory" {
    local CARDS=1
    cards '{"host": "n4", "speed": 0.87, "benchmark": "stream"}'
    for node in n1 n2 n3; do GPUVET_HOST=$node answers 0 OK --db gpuvet.db; done
    GPUVET_HOST=n4 answers 0 OK
    GPUVET_HOST=n4 answers 1 "FAIL slow: n4 0000:00:00.0 is 13% slower than its peers" --db gpuvet.db
    answers 0 OK --db gpuvet.db

    CARDS=2 visit n1 '' --db own.db
    CARDS=2 cards '{"speed": 0.8, "benchmark": "flops"}'
    answers 1 "FAIL slow: n1, on all its cards, is 20% slower than in its first results" --db own.db
    answers 1 "FAIL slow: n1, on all its cards, is 20% slower than in its first results" --db own.db
    visit n2 '{"driver": "2.0"}' --db own.db
    gpuvet acknowledge driver:2.0 --reason 'on other nodes' --db own.db
    CARDS=2 cards '{"speed": 0.8, "benchmark": "flops"}'
    answers 1 "FAIL slow" --db own.db
    gpuvet acknowledge host:n1 --reason 'a lower power limit' --db own.db
    answers 0 OK --db own.db
    CARDS=2 cards '{"device": 1, "absent": true}'
    answers 1 "FAIL missing: n1 0000:01:00.0" --db own.db
    gpuvet acknowledge "device:$(sql "SELECT device_id FROM inventory WHERE state = 'missing'" own.db)" --removed --reason sold --db own.db
    answers 0 OK --db own.db
}

@test "an earlier failure stands until it is acknowledged, and earlier passes prove nothing" {
    cards '{"device": 1, "fault": "wrong", "benchmark": "gemm"}'
    answers 1 "FAIL wrong_answer: " --db gpuvet.db
    cards
    answers 1 "FAIL wrong_answer, in an earlier run: " --db gpuvet.db
    gpuvet acknowledge host:n1 --reason reseated
    answers 0 OK --db gpuvet.db
    cards '{"fault": "hang"}'
    exits 3 gpuvet healthcheck --db gpuvet.db --deadline 3s --set measure.timeout=1h
}

@test "the line suits scontrol and NHC, whatever the names" {
    cards '{"device": 2, "width": 4}'
    GPUVET_HOST=$'n\'1`x`"\n\e[1m'$(printf 'y%.0s' {1..240}) answers 1 "FAIL narrow_link"
    exits 1 grep -q "['\"\`[:cntrl:]]" line
    (($(LC_ALL=C.UTF-8 wc -m <line) <= 251))
}

@test "bad input exits 2, and stores nothing" {
    cards
    echo 'gpus: many' >order.yaml
    echo text >not.db
    says 2 "order.yaml:1:7" gpuvet healthcheck --order order.yaml --db gpuvet.db
    says 2 "nosuch.yaml" gpuvet healthcheck --order nosuch.yaml
    says 2 "--deadline" gpuvet healthcheck --deadline soon
    says 2 "from 1s" gpuvet healthcheck --deadline 5ms
    says 2 "not a gpuvet database" gpuvet healthcheck --db not.db
    says 2 "unknown" gpuvet healthcheck --set colour=red
    [[ ! -e gpuvet.db ]]
}

@test "under a launcher, each node is tested by itself" {
    cards '{"host": "node002", "device": 0, "width": 4}'
    equal "$(on_nodes 2 bash -c 'gpuvet healthcheck --deadline 10min || true' | cut -c 1-4 | sort | xargs)" "FAIL OK:"
}

@test "NHC's check dies with the reason, and a card in use changes nothing" {
    export GPUVET_NHC_STATE=$PWD/state
    log() { :; }
    die() { echo "died: $*"; }
    # shellcheck source=../../slurm/gpuvet.nhc
    source "$ROOT/slurm/gpuvet.nhc"
    cards '{"processes": 1}'
    equal "$(check_gpuvet)" ""
    cards '{"device": 2, "xids": [79]}'
    contains "$(exits 1 check_gpuvet --deadline 10min)" "died: 1 gpuvet: FAIL xid: n1 0000:02:00.0"
    cards '{"processes": 1}'
    contains "$(exits 1 check_gpuvet)" "died: 1 gpuvet: FAIL xid"
    cards
    equal "$(check_gpuvet --deadline 10min)" ""
}

@test "cards in exclusive-process mode copy in turns, and pass" {
    for count in 2 3 4; do
        CARDS=$count cards '{"exclusive": true}'
        answers 0 "OK: $count × NVIDIA H100" --db "$count.db"
        equal "$(sql "SELECT count(DISTINCT device_id), count(DISTINCT peer_device_id), count(*), min(status), max(status)
                      FROM results WHERE benchmark = 'peer'" "$count.db")" "$count|$count|$count|ok|ok"
    done
    mpirun -n 4 --bind-to none gpuvet run healthcheck
    cards '{"exclusive": true}, {"device": 2, "benchmark": "peer", "fault": "wrong"}'
    answers 1 "FAIL wrong"
}

@test "the weekly report ends in a failure if the history or the fleet does not pass" {
    local CARDS=1
    line=$(sed -n 's/^0 6 \* \* MON //p' "$ROOT/slurm/weekly.scrontab")
    visit n1 '' --db fleet.db
    exits 3 sh -c "$line"
    visit n1 '{"fault": "wrong", "benchmark": "flops"}' --db fleet.db
    exits 1 sh -c "$line"
}

@test "a prolog selects the job's AMD cards through one variable only" {
    echo 'gpuvet() { env | grep -E "^(ROCR_VISIBLE_DEVICES|GPU_DEVICE_ORDINAL)=" >>seen; }' >settings
    export GPUVET_SETTINGS=$PWD/settings SLURM_JOB_ID=7 SLURM_JOB_GPUS=2,3 GPU_DEVICE_ORDINAL=2,3
    ROCR_VISIBLE_DEVICES=2,3 bash "$ROOT/slurm/healthcheck.sh"
    bash "$ROOT/slurm/healthcheck.sh"
    equal "$(xargs <seen)" "ROCR_VISIBLE_DEVICES=2,3 GPU_DEVICE_ORDINAL=2,3"
}
