#!/usr/bin/env bats
# The reports pcie and scaling, against limits planted in simulated servers.
load common

# study JOB SIMULATION [OPTION...]: four cards, with 2% noise.
study() {
    simulate "{\"devices\": 4, \"noise\": 0.02${2:+, $2}}"
    gpuvet run "$ROOT/jobs/$1.yaml" "${@:3}" &>log
}

# found FINDING PLACE LIMIT: uploads have this finding, with a limit within 5%, and no other.
found() {
    equal "$(rows pcie findings "map(select(.direction == null or .direction == \"h2d\")
                                 | [.finding, .place, (.limit_rate / $3 - 1 | fabs < 0.05)])")" "[[\"$1\",\"$2\",true]]"
}

@test "two GPUs behind one switch" {
    server 8 "0,1 2" "3"
    study pcie-study '"limits": [{"devices": [0, 1], "rate": 26}]'
    found switch "root port 0000:80:00.0 and switch 0000:a0:00.0" 26
    contains "$(verdict pcie)" "2 GPUs that share root port 0000:80:00.0 and switch 0000:a0:00.0 slow each other: their uploads"
    equal "$(rows pcie pairs 'map(select(.limited_by) | .pair) | unique')" '["0000:00:00.0 0000:01:00.0"]'
}

@test "a socket whose memory limits four, and not the switches below it" {
    server 8 "0,1 2,3" ""
    study pcie-study '"limits": [{"devices": [0, 1, 2, 3], "rate": 70}]'
    found socket "socket 0" 70
    contains "$(verdict pcie)" "4 GPUs that share socket 0 (its memory or its PCIe controller) slow each other: their uploads"
    equal "$(rows pcie growth 'map(select(.direction == "h2d") | [.gpus, .still_grows, .limited_by])')" \
        '[[1,null,null],[2,"yes",null],[3,"yes",null],[4,"no","socket 0"]]'
    study pcie-study '"limits": [{"devices": [0, 1, 2, 3], "rate": 30}]'
    found socket "socket 0" 30
}

@test "a switch and a socket at once" {
    server 8 "0,1 2 3" ""
    study pcie-study '"limits": [{"devices": [0, 1], "rate": 24}, {"devices": [0, 1, 2, 3], "rate": 48}]'
    equal "$(rows pcie findings 'map(select(.direction == "h2d") | .finding) | sort')" '["socket","switch"]'
}

@test "what the tree does not explain is unexplained" {
    server 8 "0 1" "2 3"
    study pcie-study '"limits": [{"devices": [0, 1, 2, 3], "rate": 60}]'
    contains "$(verdict pcie)" "3 GPUs slow each other, which the PCIe tree does not explain: their uploads"
    rm gpuvet.db
    server 8 "0 1 2 3"
    study pcie-study '"limits": [{"devices": [0, 3], "rate": 24}]'
    equal "$(rows pcie findings 'map(.finding) | unique')" '["unexplained"]'
    contains "$(verdict pcie)" "uploads of 0000:00:00.0 and 0000:03:00.0 reach"
    study pcie-study '"plants": [{"device": 1, "speed": 0.7}]'
    found unexplained 0000:01:00.0 16.8
}

@test "one x8 link among x16" {
    server 8 "0 1" "2 3"
    study pcie-study '"plants": [{"device": 2, "width": 8}]'
    found "slow link" 0000:02:00.0 12
    contains "$(verdict pcie)" "the link of 0000:02:00.0 runs at PCIe 4.0 x8 under load, where it can do 4.0 x16"
}

@test "a slow far socket" {
    server 8 "0 1" "2 3"
    study pcie-study '"plants": [{"far_speed": 0.5}]'
    found "far socket" "0000:00:00.0 0000:01:00.0 0000:02:00.0 0000:03:00.0" 12
}

@test "a network card that shares a GPU's uplink" {
    server 8 "0 1,nic"
    simulate '{"devices": 2, "noise": 0.02, "delay": 0.1, "limits": [{"devices": [1], "rate": 24, "network": 10}]}'
    echo '{repeats: 3, benchmarks: [{benchmark: transfer, network: [idle, busy]}]}' >job.yaml
    on_nodes 2 gpuvet run job.yaml
    equal "$(rows pcie findings 'map([.host, .finding, .place, (.limit_rate / 14 - 1 | fabs < 0.05)]) | .[1:]')" \
        '[["node002","network card","root port 0000:81:00.0 and switch 0000:a1:00.0",true]]'
    contains "$(verdict pcie)" "network card 0000:e1:00.0 shares root port 0000:81:00.0"
}

@test "pageable memory, half the peak, and the flops a byte follow the simulated card" {
    server 8 "0 1" "2 3"
    study pcie-study ''
    # 40% of pinned; 10 us at 24 GB/s; 8,000 GFLOP/s over 24 GB/s.
    equal "$(rows pcie pinned_and_pageable 'map(.pageable_share / 0.4 - 1 | fabs < 0.08) | unique')" '[true]'
    equal "$(rows pcie half_peak '[length, (map(.half_peak_size) | add / length / 240e3 - 1 | fabs < 0.05)]')" '[8,true]'
    equal "$(rows pcie flops_a_byte '[length, (map(.flops_a_byte) | add / length / 333 - 1 | fabs < 0.05)]')" '[8,true]'
    contains "$(verdict pcie)" "uploads scale to 4 GPUs"
    equal "$(rows pcie gaps 'map(.reason)')" '["a busy network takes two nodes, and the run has one"]'
}

@test "ranks on one card blame the sharing, not the link" {
    echo '{share_devices: true, benchmarks: [{benchmark: transfer}]}' >job.yaml
    for ranks in 1 2 4; do
        simulate "{\"plants\": [{\"speed\": $(jq -n "if $ranks > 1 then 0.6 / $ranks else 1 end")}]}"
        mpirun -n $ranks --bind-to none gpuvet run job.yaml
    done
    equal "$(rows pcie sharing 'map([.ranks, (.total_rate | round)])')" '[[1,24],[2,14],[4,14]]'
    equal "$(rows pcie findings 'map(.finding)')" '["sharing"]'
    contains "$(verdict pcie)" "the loss is due to the sharing, not the link"
}

@test "scaling gives efficiency, and compares layouts of as many GPUs" {
    for layout in 1x4 2x2 4x1; do
        simulate "{\"devices\": ${layout#*x}, \"noise\": 0.01, \"limits\": [{\"devices\": [0, 1, 2, 3], \"rate\": 48}]}"
        on_nodes "${layout%x*}" gpuvet run "$ROOT/jobs/scaling.yaml" &>log
    done
    uploads='map(select(.params.direction == "h2d")'
    equal "$(rows scaling scaling "$uploads | [.layout, (.efficiency_share * 10 | round)])")" '[["1x1",10],["1x4",5],["2x2",10],["4x1",10]]'
    equal "$(rows scaling layouts "$uploads | .finding) | sort")" '["highest","no clear difference","slower"]'
    fft=$(verdict scaling | grep '^1024×1024 FP64 FFT, batch of 8: with 4 GPUs')
    equal "$(grep -o '[124] nodes\? of' <<<"$fft" | sort | xargs)" "1 node of 2 nodes of 4 nodes of"
    contains "$fft" "As fast: "
    lacks "$fft" "that of"
    fits_screen "$(gpuvet report scaling)"
    contains "$(brief report scaling)" "Yes: 4 GPUs at once keep at least 90% of their speed alone, in each of 4 workloads. With 4 GPUs, the layout matters: work is slower on 1 node of 4 GPUs (in 4 of 5 workloads)"
    lowest=$(rows scaling layouts 'map(select(.params.path != "host") | .of_best_share) | min * 100 | round')
    contains "$(brief report scaling)" "1 node of 4 GPUs 4 of 5 workloads $lowest% of the best"
    equal "$(rows scaling gaps length)" 0
}

@test "with little data, or none, each report names the job that is missing" {
    job
    gpuvet run job.yaml --set devices=0
    for selection in run:latest host:nowhere; do
        contains "$(verdict pcie --select $selection)" "gpuvet run pcie-study"
        contains "$(verdict scaling --select $selection)" "gpuvet submit scaling"
    done
}

@test "a selection reads an older run, and the reports run in the stock shell" {
    server 8 "0,1 2 3"
    study pcie-study '"limits": [{"devices": [0, 1], "rate": 24}]' --set tags.board=old
    study pcie-study ''
    equal "$(rows pcie findings length) $(rows pcie findings length --select tag:board=old)" "0 3"
    for report in pcie scaling host; do
        sqlite3 -bail gpuvet.db <"$ROOT/scripts/reports/$report.sql" >/dev/null
    done
}

@test "a failed case is never passed over" {
    server 16 "0 1 2 3"
    exits 1 study pcie-study '"plants": [{"device": 3, "benchmark": "transfer", "fault": "wrong"}]' --set repeats=1
    contains "$(verdict pcie)" "results of transfer on $(sql "SELECT min(host) FROM hosts") failed"
    contains "$(verdict pcie)" "not measured: all GPUs together"
    contains "$(verdict scaling)" "results of transfer on $(sql "SELECT min(host) FROM hosts") failed"
}

@test "pcie forgets a card that was replaced or moved, and keeps its study beside a stray case" {
    server 8 "0,1 2 3"
    switch='"limits": [{"devices": [0, 1], "rate": 24}]'
    study pcie-study "$switch"', "plants": [{"device": 2, "width": 8}]'
    study pcie-study "$switch"', "plants": [{"device": 2, "serial": 7}]'
    study quick "$switch"', "plants": [{"device": 2, "serial": 7}]' --set concurrency=node
    found switch "root port 0000:80:00.0 and switch 0000:a0:00.0" 24
    server 8 "0 1 2 3"
    study quick '"plants": [{"device": 2, "serial": 7}]'
    equal "$(rows pcie findings length)" 0
}

@test "scaling has an efficiency for mixed models" {
    simulate '{"devices": 1, "plants": [{"host": "node002", "model": "Old", "speed": 0.5}]}'
    on_nodes 2 gpuvet run "$ROOT/jobs/scaling.yaml" --set repeats=1
    equal "$(rows scaling scaling 'map(select(.benchmark == "fft") | .efficiency_share * 100 | round)')" '[100]'
}
