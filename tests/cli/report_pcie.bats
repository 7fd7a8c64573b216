#!/usr/bin/env bats
# The briefs of the reports pcie and scaling: what they claim, and that their figures are those of the sections.
load common

# measure SIMULATION [OPTION...]: uploads on four cards, alone and in growing groups.
measure() {
    simulate "{\"devices\": 4${1:+, $1}}"
    echo 'benchmarks: [{benchmark: transfer, size: 64MiB, concurrency: [alone, pairs, node]},
                       {benchmark: transfer, size: 64MiB, concurrency: 3, spread: [packed, apart]}]' >job.yaml
    gpuvet run job.yaml "${@:2}" &>log
}

# A rate from 10 to 100, as a sentence has it.
ROUNDED='* 100 | round / 100'

@test "one real card gives its own rates, and says first that sharing was not measured" {
    recorded_h200
    fits_screen "$(gpuvet report pcie)"
    fits_screen "$(gpuvet report scaling)"
    read -r up down < <(rows pcie alone "map(select(.backend == \"cuda\") | .rate $ROUNDED)[:2][]" | xargs)
    equal "$(rows pcie answer 'map(.answer)')" \
        "[\"Not measured: one GPU cannot show how several share PCIe.\",\"One GPU reaches $up GB/s in uploads and $down GB/s in downloads.\"]"
    contains "$(brief report pcie)" "on a server with several GPUs: gpuvet run pcie-study"
    equal "$(rows scaling answer 'map([.answer, .state])')" '[["Not measured: no workload has run on several GPUs at once.","unproven"]]'
    contains "$(gpuvet report pcie --format svg)" "Size of a copy"
    contains "$(brief report pcie --select host:nowhere)" "Not measured: no GPU has run."
    contains "$(brief report scaling --select host:nowhere)" "Not measured: "
}

@test "a rate is never given as what a card reaches when another size of copy is clearly faster" {
    recorded_h200
    sql "UPDATE result SET rate = 0.7 * rate, rate_low = 0.7 * rate_low, rate_high = 0.7 * rate_high WHERE setup IN (
             SELECT case_key FROM cases WHERE benchmark = 'transfer' AND params LIKE '%d2h%' AND json_extract(params, '$.size') = 1 << 28)"
    download='map(select(.backend == "cuda" and .direction == "d2h"))[0]'
    studied=$(rows pcie alone "$download.rate $ROUNDED") peak=$(rows pcie half_peak "$download.peak_rate $ROUNDED")
    contains "$(brief report pcie)" "$studied GB/s in downloads ($peak GB/s in copies of 64 MiB)"
    contains "$(gpuvet report pcie --section verdict)" "reach $studied GB/s in copies of 256 MiB, and $peak GB/s in copies of 64 MiB"
}

@test "the answer counts the GPUs that fit, and names the limit with the figures of its group" {
    server 8 "0,1 2" "3"
    measure '"noise": 0.01, "limits": [{"devices": [0, 1], "rate": 26}]'
    fits_screen "$(gpuvet report pcie)"
    pair='map(select(.limited_by))[0]'
    total=$(rows pcie pairs "$pair.total_rate $ROUNDED") share=$(rows pcie pairs "$pair.efficiency_share * 100 | round")
    contains "$(brief report pcie)" "3 well-chosen GPUs can copy at once without slowing each other, but 4 cannot. 2 GPUs that share root port 0000:80:00.0 and switch 0000:a0:00.0 slow each other: their uploads total $total GB/s, $share% of their rates alone."
    contains "$(brief report pcie)" "$total GB/s ($share%) root port"
    contains "$(gpuvet report pcie --format svg)" "GPUs copying at once"
    contains "$(brief report scaling)" "Not in full: 4 GPUs at once keep as little as $(rows scaling scaling '.[-1].efficiency_share * 100 | round')% of"
}

@test "GPUs without an address of their own are listed by number" {
    measure '"plants": [{"pci_address": "0000:01:00.0"}], "limits": [{"devices": [0, 1], "rate": 24}]'
    contains "$(brief report pcie)" "Uploads of device 0 and device 1 reach"
    contains "$(brief report pcie)" "The node shows no PCIe tree"
}

@test "wide intervals prove neither that GPUs fit nor that layouts are as fast" {
    measure ''
    contains "$(brief report pcie)" "All 4 GPUs can copy at once without slowing each other; more than 4 were not measured."
    contains "$(gpuvet report scaling --section verdict)" "As fast: "
    sql "UPDATE result SET rate_low = 0.7 * rate, rate_high = 1.35 * rate WHERE group_size > 2"
    equal "$(rows pcie answer '.[0] | [.answer, .state]')" \
        '["The results are too noisy to tell whether 3 GPUs that copy at once slow each other; 2 do not.","unproven"]'
    lacks "$(gpuvet report pcie --section verdict)" "scale to"
    contains "$(brief report scaling)" "too noisy to tell whether 4 GPUs keep their speed"
    lacks "$(gpuvet report scaling --section verdict)" "As fast"
}

@test "GPUs that never ran alone, or never together, are not judged" {
    measure '' --set 'benchmarks=[{benchmark: transfer, concurrency: node}]'
    contains "$(brief report pcie)" "Not measured: each GPU alone"
    contains "$(brief report scaling)" "Not measured: one GPU alone"
    rm gpuvet.db
    measure '' --set 'benchmarks=[{benchmark: transfer}]'
    contains "$(brief report pcie)" "Not measured: the GPUs copied only one at a time"
}

@test "a fleet folds into kinds of node, and its odd nodes are named" {
    echo 'benchmarks: [{benchmark: transfer, size: 64MiB, concurrency: [alone, node]}]' >job.yaml
    "$PREFIX/tests/make_fleet" --job job.yaml --cards 1000 --noise 0.01 --plant '{"card": 11, "link_width": 8}' gpuvet.db
    GPUVET_HOST=odd measure '"limits": [{"devices": [0, 1, 2, 3], "rate": 24}]'
    fits_screen "$(gpuvet report scaling)"
    fits_screen "$(gpuvet report pcie)"
    said=$(brief report pcie)
    contains "$said" "In 125 of 126 nodes, all 8 GPUs can copy at once"
    contains "$said" "Fewer GPUs fit in odd. 1 GPU has a slow link"
    contains "$said" "odd 4 × Simulated GPU fewer than 2"
    contains "$said" "node0001 The link of"
}
