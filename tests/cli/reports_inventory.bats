#!/usr/bin/env bats
# pcie, scaling, summary and the page take their cards, and the results that count, from the shared facts.
load common

# measure PLANTS [OPTION...]: uploads on four cards, alone and together.
measure() {
    simulate "{\"devices\": 4, \"plants\": [$1]}"
    echo 'benchmarks: [{benchmark: transfer, size: 256MiB, concurrency: [alone, node]}]' >job.yaml
    gpuvet run job.yaml "${@:2}" &>log
}

alone() {
    rows pcie alone 'map(.rate | round)'
}

# The upload rate that the verdict gives for one GPU.
one_gpu() {
    verdict pcie | sed -n "s/.*one GPU's uploads reach \([0-9.]*\) GB.*/\1/p" | jq round
}

@test "a card with an x8 link is named, and is no baseline" {
    GPUVET_HOST=n1 measure '{"device": 2, "width": 8}'
    equal "$(one_gpu)" 24
    equal "$(rows pcie findings 'map([.finding, .place])')" '[["slow link","0000:02:00.0"]]'
    layouts='map([.layout, (.total_rate | round), (.efficiency_share * 100 | round)])'
    equal "$(rows scaling scaling "$layouts")" '[["1x1",24,100],["1x4",84,100]]'
    GPUVET_HOST=n2 measure ''
    equal "$(rows scaling scaling "$layouts")" '[["1x1",24,100],["1x4",96,100]]'
    contains "$(verdict scaling)" "In n1, the link of 0000:02:00.0 runs at PCIe 4.0 x8 under load"
}

@test "a card with an x8 link hides no other slow card" {
    measure '{"device": 2, "width": 8}, {"device": 1, "speed": 0.8}'
    equal "$(rows pcie findings 'map([.finding, .place])')" '[["slow link","0000:02:00.0"],["unexplained","0000:01:00.0"]]'
    equal "$(one_gpu)" 24
    contains "$(brief report pcie)" "2 GPUs have a slow link or slow copies even alone."
}

@test "fleet and the studies agree on a slot that is narrower than its neighbours' or its data sheet's" {
    narrow='map(select(.kind == "narrow_link") | .pci_address)'
    measure '{"device": 2, "width": 8}'
    sql "UPDATE device SET link_width = 8 WHERE position = 2"
    equal "$(rows fleet alerts "$narrow") $(rows pcie findings 'map(.place)')" '["0000:02:00.0"] ["0000:02:00.0"]'
    rm gpuvet.db
    # Every slot is a generation behind, and one card is slower still.
    measure '{"model": "H100 SXM", "generation": 4}, {"device": 2, "width": 8}'
    sql "UPDATE device SET link_generation = 4"
    equal "$(rows pcie findings 'map(.place)')" "$(rows fleet alerts "$narrow | sort")"
    contains "$(verdict pcie)" "0000:00:00.0 is in a slot of PCIe 4.0 x16, and its model can do 5.0 x16"
    equal "$(one_gpu) $(alone)" "25 [25,25,13,25]"
    equal "$(rows scaling scaling 'map([.groups, (.efficiency_share * 100 | round)])')" '[[3,100],[1,100]]'
}

@test "a rate past the data sheet counts in no study, though its file has no flag or peak" {
    simulate '{"devices": 2, "plants": [{"model": "H100 SXM"}, {"device": 1, "speed": 2}]}'
    echo 'benchmarks: [{benchmark: stream, kernel: triad, size: 4GiB, concurrency: [alone, node]}]' >job.yaml
    gpuvet run job.yaml &>log
    sql "UPDATE result SET flags = '[]', peak_rate = NULL"
    equal "$(rows scaling scaling length)" 0
    contains "$(brief report scaling)" "are past the card's limit"
    contains "$(rows fleet alerts 'map(.kind)')" not_credible
}

@test "cards at one PCI address are each judged" {
    measure '{"pci_address": "0000:01:00.0"}, {"device": 1, "speed": 0.5}'
    equal "$(alone)" '[24,12,24,24]'
    equal "$(rows pcie findings 'map(.place)')" '["device 1"]'
}

@test "a result that does not count for fleet counts in no study" {
    measure ''
    cp gpuvet.db sound.db
    for change in "flags = '[\"misplaced\"]'" "flags = '[\"above_limit\"]'" "peak_rate = rate / 2" "rate = 1.4 * rate" \
        "measured_at = '2999' || substr(measured_at, 5)"; do
        cp sound.db gpuvet.db
        sql "UPDATE result SET $change WHERE device = 2"
        equal "$(alone)" '[24,24,24]'
        equal "$(rows scaling scaling length)" 0
        contains "$(verdict pcie)" "left out"
        contains "$(verdict scaling)" "left out"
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
