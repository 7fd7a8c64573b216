#!/usr/bin/env bats
# pcie, scaling, summary and the page take their cards, and the results that count, from the shared facts.
load common

# measure PLANTS [OPTION...]: uploads on four cards, alone and together.
measure() {
    simulate "{\"devices\": 4, \"plants\": [$1]}"
    echo 'benchmarks: [{benchmark: transfer, size: 256MiB, concurrency: [alone, node]}]' >job.yaml
    gpuvet run job.yaml "${@:2}" &>log
}

verdict() {
    gpuvet report "$1" --section verdict "${@:2}"
}

alone() {
    rows pcie alone 'map(.rate | round)'
}

@test "a card with an x8 link is named, and is no baseline" {
    GPUVET_HOST=n1 measure '{"device": 2, "width": 8}'
    contains "$(verdict pcie)" "n1: one GPU's uploads reach 24.0 GB/s"
    equal "$(rows pcie findings 'map([.finding, .place])')" '[["slow link","0000:02:00.0"]]'
    layouts='map([.layout, (.total_rate | round), (.efficiency_share * 100 | round)])'
    equal "$(rows scaling scaling "$layouts")" '[["1x1",24,100],["1x4",84,100]]'
    GPUVET_HOST=n2 measure ''
    equal "$(rows scaling scaling "$layouts")" '[["1x1",24,100],["1x4",96,100]]'
    contains "$(verdict scaling)" "n1: the link of 0000:02:00.0 runs at PCIe 4.0 x8 under load"
}

@test "a card with an x8 link hides no other slow card" {
    measure '{"device": 2, "width": 8}, {"device": 1, "speed": 0.8}'
    equal "$(rows pcie findings 'map([.finding, .place])')" '[["slow link","0000:02:00.0"],["unexplained","0000:01:00.0"]]'
}

@test "cards at one PCI address are each judged" {
    measure '{"pci_address": "0000:01:00.0"}, {"device": 1, "speed": 0.5}'
    equal "$(alone)" '[24,12,24,24]'
    equal "$(rows pcie findings 'map(.place)')" '["device 1"]'
}

@test "a result that does not count for fleet counts in no study" {
    measure ''
    cp gpuvet.db sound.db
    for change in "flags = '[\"misplaced\"]'" "flags = '[\"above_limit\"]'" "rate = 1.4 * rate" "measured_at = '2999' || substr(measured_at, 5)"; do
        cp sound.db gpuvet.db
        sql "UPDATE result SET $change WHERE device = 2"
        equal "$(alone)" '[24,24,24]'
        equal "$(rows scaling scaling length)" 0
        contains "$(verdict pcie)" "not in this"
        contains "$(verdict scaling)" "not in this"
        equal "$(gpuvet report fleet --section alerts --format json | jq -c 'map(.severity) | unique')" '["unproven"]'
    done
}

@test "a renamed node is one node, with its newest results" {
    GPUVET_HOST=old measure '{"speed": 0.5}'
    GPUVET_HOST=new measure '{"uuid_host": "old"}'
    equal "$(alone)" '[24,24,24,24]'
    equal "$(rows scaling scaling 'map([.layout, .groups, (.total_rate | round)])')" '[["1x1",4,24],["1x4",1,96]]'
    equal "$(rows summary rates 'map(.host) | [length, unique]')" '[8,["new"]]'
    gpuvet report --format html -o page.html
    contains "$(cat page.html)" "4 × Simulated GPU on new,"
}

@test "a replaced card leaves the studies, and a missing one is on the page" {
    measure '{"device": 3, "serial": 77, "width": 8}'
    measure ''
    equal "$(rows scaling scaling 'map([.layout, .groups])')" '[["1x1",4],["1x4",1]]'
    lacks "$(verdict scaling)" x8
    measure '{"device": 1, "absent": true}, {"device": 2, "absent": true}, {"device": 3, "absent": true}'
    contains "$(verdict summary)" "Missing since an earlier run: 3 devices"
    gpuvet report --format html -o page.html
    contains "$(cat page.html)" 'class="scope">Simulated GPU on '
    contains "$(cat page.html)" "The fleet FAILS"
    contains "$(cat page.html)" "The health check FAILS"
}

@test "in the summary, a date in the future hides no result" {
    measure '{"speed": 0.5}'
    sql "UPDATE result SET measured_at = '2999' || substr(measured_at, 5)"
    contains "$(verdict summary)" "8 results dated in the future"
    measure ''
    equal "$(rows summary rates 'map(.rate | round) | unique')" '[24]'
}
