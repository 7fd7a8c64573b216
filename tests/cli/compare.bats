#!/usr/bin/env bats
# compare and its gate, against changes planted in simulated cards.
load offers

@test "compare finds what changed, and its gate holds" {
    loaner acme '{"devices": 2, "plants": [{"benchmark": "transfer", "speed": 0.6}]}'
    old=$(sql "SELECT run_id FROM runs")
    loaner acme '{"devices": 2, "plants": [{"driver": "2.0"}, {"device": 1, "benchmark": "stream", "speed": 0.9}, {"benchmark": "transfer", "speed": 0.9}]}'
    equal "$(gpuvet compare "run:$old" run:latest --format json | jq -c 'map([(.ratio * 100 | round), .finding])')" \
        '[[100,"no clear difference"],[150,"faster"],[90,"slower"],[150,"faster"]]'
    equal "$(gpuvet compare "run:$old" run:latest --section differences --format csv | xargs)" "what,a,b driver,1.0,2.0"
    says 1 "FAILS" gpuvet compare "run:$old" run:latest --fail-below 95% --format csv
    gpuvet compare "run:$old" run:latest --fail-below 0.85
    gpuvet compare "run:$old" run:latest --select benchmark:transfer --fail-below 140%
    exits 1 gpuvet compare "run:$old" run:latest --select benchmark:transfer --fail-below 160%
    GPUVET_HOST=acme gpuvet run job.yaml --set 'benchmarks.transfer.size=4KiB'
    says 3 "2 figures that only A has" gpuvet compare "run:$old" run:latest --fail-below 0.85 --format csv
    says 2 "selects no result" gpuvet compare host:nowhere run:latest
    says 2 "needs its A B" gpuvet compare run:latest
}

@test "compare says when it crosses libraries, or meets an imported figure" {
    printf '%s\n' gpu,benchmark,library,value,unit T4,fft,cufft,1,ms 'Radeon VII,fft,rocfft,2,ms' >figures.csv
    gpuvet import figures.csv
    says 0 "cross back ends or libraries" gpuvet compare device:t4 'device:radeon vii' --format json
    equal "$(jq -c 'map([.ratio, .ratio_low, .finding])' stdout)" '[[0.5,null,"slower"]]'
    contains "$(cat stderr)" "imported figure"
    contains "$(brief compare device:t4 'device:radeon vii')" "radeon vii. Imported figures of Tesla T4 and Radeon VII. B is slower: its speed is 0.5 times A's."
}

@test "the gate finds one slow card, in a vendor's machine or among others, and no proof in a run against itself" {
    loaner acme '{"devices": 8}'
    simulate '{"devices": 8, "plants": [{"device": 3, "speed": 0.85}]}'
    for host in acme other; do
        GPUVET_HOST=$host gpuvet run job.yaml --set "tags={at: $host}"
        says 1 "is at 85% of A's speed" gpuvet compare tag:vendor=acme run:latest --fail-below 97% --format csv
    done
    says 3 "proves nothing" gpuvet compare host:other run:latest --fail-below 50% --format csv
}

# measure WHEN HOST [PLANTS [OPTION...]]: a run on four cards, with the tag when=WHEN.
measure() {
    simulate "{\"devices\": 4, \"plants\": [${3:-}]}"
    echo 'benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: peer, size: 256MiB}]' >job.yaml
    GPUVET_HOST=$2 gpuvet run job.yaml --set "tags={when: $1}" "${@:4}" &>log
}

# alerts STATUS ALERTS A B [OPTION...]: comparing the runs with those tags exits so, with exactly those alerts.
alerts() {
    exits "$1" gpuvet compare "tag:when=$3" "tag:when=$4" "${@:5}" --section alerts --format json -o alerts.json
    equal "$(jq -r 'map([.severity, .kind, .subject, .host, .pci_address // empty | values] | join(" ")) | join("; ")' alerts.json)" "$2"
}

@test "the gate needs each card and node of A, or a replacement" {
    measure before n1
    measure before n2
    measure one-node n2
    alerts 3 "unproven missing node n1" before one-node --fail-below 97%
    alerts 0 "warning missing node n1" before one-node
    says 3 "n1 " gpuvet compare tag:when=before run:latest --fail-below 97% --format csv
    measure short n1 '{"device": 3, "absent": true}'
    measure short n2
    exits 3 gpuvet compare tag:when=before tag:when=short --fail-below 97% -o text
    contains "$(cat text)" "n1 0000:03:00.0 is in A, and B has neither that card nor a replacement"
    measure swapped n1 '{"device": 3, "serial": 77}'
    measure swapped n2
    alerts 0 "" before swapped --fail-below 97%
    measure elsewhere m1
    alerts 3 "unproven missing data" before elsewhere --fail-below 97%
    measure elsewhere m2
    alerts 0 "" before elsewhere --fail-below 97%
}

@test "a card that goes missing within B fails, and one that A replaced is not asked for" {
    exits 1 measure before n1 '{"device": 3, "serial": 77}, {"device": 3, "benchmark": "stream", "fault": "wrong"}'
    measure before n1
    measure after n1
    alerts 0 "warning wrong_answer card n1 0000:03:00.0" before after --fail-below 97%
    measure after n1 '{"device": 2, "absent": true}'
    exits 1 gpuvet compare tag:when=before tag:when=after --fail-below 97% --section alerts --format json -o alerts.json
    equal "$(jq -c 'map(select(.severity == "fail") | [.kind, .pci_address])' alerts.json)" '[["missing","0000:02:00.0"]]'
}

@test "a loss is laid to the card, the link or the node" {
    measure before n1
    measure card n1 '{"device": 1, "speed": 0.8}'
    alerts 1 "fail slow card n1 0000:01:00.0" before card --fail-below 97%
    alerts 0 "warning slow card n1 0000:01:00.0" before card
    alerts 0 "" before card --fail-below 97% --select device:"$(sql "SELECT device_id FROM devices WHERE device_index = 0 LIMIT 1")"
    measure link n1 '{"device": 1, "peer_device": 2, "speed": 0.5}'
    alerts 1 "fail slow link n1 0000:01:00.0" before link --fail-below 97%
    measure node n1 '{"speed": 0.8}'
    alerts 1 "fail slow node n1" before node --fail-below 97%
}

@test "a card that only B has is judged too" {
    measure before n1
    measure after n1
    measure after n2 '{"device": 1, "speed": 0.8}'
    alerts 1 "fail slow card n2 0000:01:00.0" before after --fail-below 97%
}

@test "one slow card is named where the rest have become faster" {
    measure before n1 '{"speed": 0.5}'
    measure after m1 '{"device": 1, "benchmark": "stream", "speed": 0.8}'
    alerts 0 "warning outlier card m1 0000:01:00.0" before after
}

@test "drivers and back ends can be the sides" {
    measure before n1
    measure after n1 '{"driver": "2.0"}, {"benchmark": "stream", "speed": 0.8}'
    equal "$(gpuvet compare driver:1.0 driver:2.0 --select benchmark:stream --format json | jq -c 'map(.ratio * 100 | round)')" '[80,80,80,80]'
    mkdir workers
    for backend in cuda opencl; do
        ln -s "$GPUVET_WORKER_DIR/gpuvet-worker-cuda" "workers/gpuvet-worker-$backend"
    done
    echo '{benchmarks: [{benchmark: stream, size: 1GiB, backend: [cuda, opencl]}]}' >job.yaml
    GPUVET_SIMULATION='{"plants": [{"backend": "opencl", "speed": 0.5}]}' GPUVET_WORKER_DIR=$PWD/workers gpuvet run job.yaml --db both.db
    equal "$(gpuvet compare backend:cuda backend:opencl --db both.db --format json | jq -c 'map([.backend, (.ratio * 100 | round)])')" '[["cuda against opencl",50]]'
}

@test "failures in B, and doubtful results on either side, never pass" {
    measure sound n1
    exits 1 measure wrong n1 '{"device": 1, "benchmark": "stream", "fault": "wrong"}'
    alerts 1 "fail wrong_answer card n1 0000:01:00.0" sound wrong --fail-below 97%
    alerts 0 "warning wrong_answer card n1 0000:01:00.0" wrong sound --fail-below 97%
    measure forged n1
    last="device = (SELECT max(id) FROM device) AND peer_device IS NULL"
    sql "UPDATE result SET rate = 1.4 * rate WHERE $last"
    alerts 3 "unproven not_credible data n1 0000:03:00.0" sound forged --fail-below 97%
    alerts 3 "unproven not_credible data n1 0000:03:00.0" forged sound --fail-below 97%
    for dated in "2020 stale node" "2999 future_date data"; do
        measure "${dated%% *}" n1
        sql "UPDATE result SET measured_at = '${dated%% *}' || substr(measured_at, 5) WHERE $last"
        alerts 3 "unproven ${dated#* } n1" sound "${dated%% *}" --fail-below 97%
        alerts 3 "unproven ${dated#* } n1" "${dated%% *}" sound --fail-below 97%
    done
}

# fleet WHEN DAYS_AGO SEED [OPTION...]: 32 cards with 2% noise.
fleet() {
    "$PREFIX/tests/make_fleet" --noise 0.02 --set "tags={when: $1}" --days-ago "$2" --seed "$3" "${@:4}" "$1.db"
    gpuvet merge "$1.db"
    rm "$1.db"
}

@test "noise alone fails no gate, and hides no slow card of 32" {
    for repeats in 1 3; do
        fleet before 8 1 --set repeats=$repeats
        fleet after 1 2 --set repeats=$repeats
        exits 3 gpuvet compare tag:when=before tag:when=after --fail-below 97% --section alerts --format json -o alerts.json
        equal "$(jq -c 'map(.kind) | unique' alerts.json)" '["near_gate"]'
        alerts 0 "" before after
        alerts 0 "" before after --fail-below 85%
        fleet slow 1 3 --set repeats=$repeats --plant '{"card": 11, "speed": 0.85}'
        gpuvet compare tag:when=before tag:when=slow --section alerts --format json -o alerts.json
        equal "$(jq -c 'map(select(.subject == "card") | [.kind, .host])' alerts.json)" '[["slow","node0001"]]'
        exits 1 gpuvet compare tag:when=before tag:when=slow --fail-below 97% -o text
        rm gpuvet.db
    done
}

@test "on a real H200, the answer counts the ratios, and a noisy one is not called as fast" {
    recorded_h200
    fits_screen "$(gpuvet compare backend:cuda backend:opencl)"
    answer=$(gpuvet compare backend:cuda backend:opencl --format json 2>stderr | jq -r 'def r: . * 1000 | round / 1000;
        (map(select(.finding == "slower")) | length) as $slower |
        (map(select((if .benchmark == "transfer" then 0.1 else 0.03 end) as $room | .ratio_low >= 1 - $room and .ratio_high <= 1 + $room)) | length) as $same |
        "B is slower in \($slower), as fast in \($same) and not clearly different in \(length - $slower - $same) of the \(length) cases: " +
        "its speed is \(map(.ratio) | min | r) to \(map(.ratio) | max | r) times A"')
    text=$(brief compare backend:cuda backend:opencl)
    contains "$text" "$answer"
    contains "$(cat stderr)" "$answer"
    contains "$text" "0.834 unclear: 0.73 to 1.07"
    contains "$(brief compare benchmark:fft benchmark:gemm)" "Not compared: A and B have no work in common."
}

@test "a fleet's brief has a row for each case, and names the slow cards that the average hides" {
    fleet before 8 1 --cards 200 --set repeats=1
    fleet after 1 2 --cards 200 --set repeats=1 --plant '{"card": 11, "speed": 0.7}' --plant '{"card": 77, "speed": 0.75}'
    gpuvet compare tag:when=before tag:when=after >text
    fits_screen "$(cat text)"
    contains "$(tr -s ' \n' ' ' <text)" "2 cards are slower than in A. On average, B is"
    contains "$(tr -s ' \n' ' ' <text)" "Likewise 1 more card, on node0009."
    exits 1 gpuvet compare tag:when=before tag:when=after --fail-below 97% >text
    fits_screen "$(cat text)"
    contains "$(cat text)" "The gate at 97% of A's speed FAILS."
}
