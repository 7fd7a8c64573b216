#!/usr/bin/env bats
# What the verdicts make of memtest, on simulated cards. tests/device/memtest.sh tests the real kernels.
load verdicts

only_memtest() {
    echo '{repeats: 3, benchmarks: [{benchmark: memtest}, {benchmark: stream, size: 1GiB}]}' >job.yaml
}

@test "cards with different amounts of free memory are peers, and a slow one stands out" {
    only_memtest
    free='{"device": 0, "free_share": 0.85}, {"device": 1, "free_share": 0.9}, {"device": 2, "free_share": 0.95}'
    visit "n1 n2" "$free"
    equal "$(sql "SELECT count(DISTINCT value) FROM metrics WHERE name = 'tested_bytes'")" 4
    all_find 0 ""
    visit n2 "$free"', {"device": 0, "benchmark": "memtest", "speed": 0.9}'
    equal "$(rows fleet alerts 'map([.kind, .host, .pci_address])')" '[["slow","n2","0000:00:00.0"]]'
    contains "$(rows fleet alerts '.[0].message')" "slower than its peers in memory test:"
}

@test "compare, tender and cost take such cards as equals" {
    only_memtest
    visit a '{"free_share": 0.85}' --set tags.vendor=a
    visit b '' --set tags.vendor=b
    equal "$(gpuvet compare tag:vendor=a tag:vendor=b --section ratios --format json | jq -c 'map([.benchmark, (.ratio * 100 | round)]) | sort')" '[["memtest",100],["stream",100]]'
    printf '%s\n' offer,price,gpu,gpus,tag a,1000,H100\ SXM,4,vendor=a b,1000,H100\ SXM,4,vendor=b >quotes.csv
    gpuvet import quotes.csv
    equal "$(rows tender scores 'map(.score | round)')" '[100,100]'
    equal "$(gpuvet cost --work memtest --section cases --format json | jq -c 'map(.seconds * 1000 | round) | [length, (unique | length)]')" '[2,1]'
}

@test "a stuck bit fails the card, and the alert and the result say where it is" {
    visit n1 '{"device": 2, "fault": "stuck_bit"}' --set 'benchmarks=[{benchmark: memtest}, {benchmark: flops}]'
    contains "$(rows fleet alerts 'map(select(.kind == "wrong_answer" and .pci_address == "0000:02:00.0").message)')" \
        "at offset 0x1f400, bit mask 0x10 is 1 and should be 0 (2 reads)"
    equal "$(sql "SELECT json_extract(facts, '$.error_offsets'), json_extract(facts, '$.error_masks'), value
                  FROM results JOIN metrics USING (result_id) WHERE status = 'wrong' AND name = 'memory_errors'")" "0x1f400|0x10|2.0"
}

@test "a card with much of its memory in use is not proven, until it is tested whole" {
    only_memtest
    visit n1 '{"device": 3, "free_share": 0.6}'
    equal "$(rows fleet alerts 'map([.severity, .kind, .pci_address])')" '[["unproven","untested","0000:03:00.0"]]'
    contains "$(rows fleet alerts '.[0].message')" "had only 47.28 GiB of its 78.8 GiB of memory tested"
    visit n1
    all_find 0 ""
}

@test "a load is known by its work: memtest counts towards a burn-in, and a copy over the link does not" {
    for benchmark in memtest transfer; do
        echo "{duration: 5min, benchmarks: [{benchmark: $benchmark}]}" >job.yaml
        CARDS=1 visit n1 '' --db $benchmark.db
    done
    exits 0 gpuvet report health --gate --db memtest.db
    contains "$(brief report health --db transfer.db)" "no sustained load"
}

@test "the page of a burn-in charts the hottest card among many, and the sensors up to a crash" {
    cp "$ROOT/jobs/burn-in.yaml" job.yaml
    visit "n1 n2" '{"keeps": 0.99}, {"host": "n2", "device": 3, "keeps": 1, "memory_celsius": 88}, {"host": "n1", "device": 2, "benchmark": "gemm", "fault": "crash"}'
    gpuvet report health --format html -o health.html
    words=$(sed 's/<[^>]*>/ /g' health.html | tr -s ' \n' ' ')
    [[ $words == *"Speed, clock and temperature under sustained load"*"Up to six loads"*"The sensors before a failure"* ]]
    loads=${words#*Speed, clock and temperature under sustained load}
    contains "${loads%%Up to six loads*}" "Memory temperature"
    contains "${loads%%Up to six loads*}" "n2 0000:03:00.0"
    contains "${words#*The sensors before a failure}" "n1 0000:02:00.0: 8192³ FP16 matrix product (crashed)"
}
