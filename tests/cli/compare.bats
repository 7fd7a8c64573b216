#!/usr/bin/env bats
# compare and its gate, against changes planted in simulated cards.
load common

# loaner VENDOR SIMULATION [JOB_LINE...]: two cases on that vendor's machine.
loaner() {
    simulate "$2"
    printf '%s\n' "tags: {vendor: $1}" "${@:3}" 'benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: transfer, size: 1GiB}]' >job.yaml
    GPUVET_HOST=$1 gpuvet run job.yaml
}

@test "compare finds what changed, and its gate holds" {
    loaner acme '{"devices": 2}'
    old=$(sql "SELECT run_id FROM runs")
    loaner acme '{"devices": 2, "plants": [{"driver": "2.0"}, {"device": 1, "benchmark": "stream", "speed": 0.9}, {"benchmark": "transfer", "speed": 1.5}]}'
    equal "$(gpuvet compare "run:$old" run:latest --format json | jq -c 'map([(.ratio * 100 | round), .finding])')" \
        '[[100,"no clear difference"],[150,"faster"],[90,"slower"],[150,"faster"]]'
    equal "$(gpuvet compare "run:$old" run:latest --section differences --format csv | xargs)" "what,a,b driver,1.0,2.0"
    says 1 "FAILS" gpuvet compare "run:$old" run:latest --fail-below 95% --format csv
    gpuvet compare "run:$old" run:latest --fail-below 0.85
    GPUVET_HOST=acme gpuvet run job.yaml --set 'benchmarks.transfer.size=4KiB'
    says 3 "Only A has 2 cases" gpuvet compare "run:$old" run:latest --fail-below 0.85 --format csv
    says 2 "selects no result" gpuvet compare host:nowhere run:latest
    says 2 "needs its A B" gpuvet compare run:latest
}

@test "compare says when it crosses libraries, or meets an imported figure" {
    printf '%s\n' gpu,benchmark,library,value,unit T4,fft,cufft,1,ms 'Radeon VII,fft,rocfft,2,ms' >figures.csv
    gpuvet import figures.csv
    says 0 "cross back ends or libraries" gpuvet compare device:t4 'device:radeon vii' --format json
    equal "$(jq -c 'map([.ratio, .ratio_low, .finding])' stdout)" '[[0.5,null,"slower"]]'
    contains "$(cat stderr)" "imported figure"
}

@test "the gate finds one slow card, in a vendor's machine or among others, and no proof in a run against itself" {
    loaner acme '{"devices": 8}'
    simulate '{"devices": 8, "plants": [{"device": 3, "speed": 0.85}]}'
    for host in acme other; do
        GPUVET_HOST=$host gpuvet run job.yaml --set "tags={at: $host}"
        says 1 "0.85" gpuvet compare tag:vendor=acme run:latest --fail-below 97% --format csv
    done
    says 3 "proves nothing" gpuvet compare host:other run:latest --fail-below 50% --format csv
}
