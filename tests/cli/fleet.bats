#!/usr/bin/env bats
# The fleet report, against faults planted in simulated cards.
load common

# fleet NODES PLANTS [OPTION...]: the acceptance job on so many nodes of four cards.
fleet() {
    simulate "{\"devices\": 4, \"noise\": 0.01, \"plants\": [$2]}"
    mpirun -n "$1" "$AS_NODE" gpuvet run "$ROOT/jobs/acceptance.yaml" --set repeats=1 "${@:3}" &>log
}

@test "a healthy fleet passes, whatever the seed" {
    for seed in {1..10}; do
        rm -f .cases.* # so that a seed's noise does not depend on how many cases ran before
        simulate "{\"devices\": $((4 * seed)), \"noise\": 0.01, \"seed\": $seed}"
        gpuvet run "$ROOT/jobs/acceptance.yaml" --set repeats=1 --set "benchmarks.peer.concurrency=node" --db "$seed.db" 2>/dev/null
        contains "$(verdict fleet --db "$seed.db")" "All $((4 * seed)) devices passed"
    done
}

@test "it tells a slow card from a slow node, and names place, case and shortfall" {
    exits 1 fleet 8 '{"host": "node002", "device": 1, "benchmark": "fft", "speed": 0.8},
                     {"host": "node003", "benchmark": "transfer", "speed": 0.5},
                     {"host": "node004", "device": 3, "benchmark": "flops", "fault": "wrong"},
                     {"host": "node007", "device": 0, "speed": 0.93}, {"host": "node008", "driver": "2.0"}'
    equal "$(rows fleet outliers 'map(select(.host == "node002") | [.finding, .pci_address, .benchmark, (.shortfall_share * 10 | round)])')" \
        '[["slow card","0000:01:00.0","fft",2]]'
    equal "$(rows fleet outliers 'map([.host, .finding]) | unique')" \
        '[["node002","slow card"],["node003","slow node"],["node007","slow card"]]'
    equal "$(rows fleet failed 'map([.host, .pci_address, .status]) | unique')" '[["node004","0000:03:00.0","wrong"]]'
    equal "$(rows fleet drivers 'map([.driver, .cards])')" '[["1.0",28],["2.0",4]]'
    equal "$(rows fleet nodes 'map([.nodes, .host_list])')" '[["bad","node[002-004,007]"]]'
    contains "$(verdict fleet --param tolerance=30%)" "Bad nodes: node[003-004]"
    says 2 "--param tolerance: '3' is more than 100%" verdict fleet --param tolerance=3
    says 2 "--param peers: " verdict fleet --param peers=x
}

@test "models are compared only among themselves, and too few peers are said to be so" {
    fleet 3 '{"host": "node001", "model": "Old", "speed": 0.3}, {"host": "node002", "device": 0, "model": "Odd", "speed": 0.1}'
    equal "$(rows fleet outliers length)" 0
    equal "$(rows fleet alerts 'map(select(.kind == "slow") | [.subject, .host, .pci_address, (.message | test("of its limit"))])')" \
        '[["node","node001",null,true],["card","node002","0000:00:00.0",true]]'
    fleet 3 '{"host": "node002", "device": 0, "model": "Odd"}' --set 'benchmarks=[{benchmark: fft}]' --db odd.db
    contains "$(verdict fleet --db odd.db)" "node002 0000:00:00.0 has too few peers to judge its speed"
    exits 3 verdict fleet --db odd.db --gate
    lacks "$(verdict fleet)" passed
}

@test "fast cards do not hide a slow one, and a fleet that is split in two does not pass" {
    fleet 6 '{"host": "node002", "speed": 1.1}, {"host": "node003", "device": 0, "speed": 0.7}' --db fast.db
    contains "$(verdict fleet --db fast.db)" "Bad nodes: node003"
    fleet 1 '{"device": 0, "speed": 1.05}, {"device": 1, "speed": 0.7}' --db four.db
    contains "$(verdict fleet --db four.db)" "node001 0000:01:00.0 is 3"
    fleet 2 '{"host": "node002", "speed": 0.5}' --set 'benchmarks=[{benchmark: flops}]'
    contains "$(verdict fleet)" "the peers differ too much"
    equal "$(rows fleet too_scattered 'map(.host) | [length, unique]')" '[4,["node002"]]'
    lacks "$(verdict fleet)" passed
}

@test "a card that lacks its peers' cases has not passed" {
    fleet 3 ''
    fleet 1 '{"device": 0, "serial": 1}' --set 'benchmarks=[{benchmark: flops}]'
    equal "$(rows fleet untested 'map([.pci_address, (.detail | match("6 of its 12 pairs|which most of its peers have").string)])')" \
        '[[null,"6 of its 12 pairs"],["0000:00:00.0","which most of its peers have"]]'
}

@test "the slices of a GPU are each judged, and never against whole cards" {
    fleet 3 '{"host": "node003", "model": "Simulated GPU MIG 1g", "speed": 0.14}, {"host": "node003", "device": 2, "speed": 0.07}'
    sql "UPDATE device SET device_id = 'MIG' || substr(device_id, 4), pci_address = '0000:00:00.0' WHERE name LIKE '%MIG%'"
    contains "$(verdict fleet)" "with 1 fault among 12 devices in 3 nodes"
    equal "$(rows fleet outliers 'map([.device_id[:3], .peers]) | unique')" '[["MIG",4],["MIG",12]]' # four slices, and their twelve pairs
}

@test "a swapped card leaves no ghost, and a removed one is missed" {
    exits 1 fleet 3 '{"host": "node001", "device": 1, "speed": 0.5}, {"host": "node002", "device": 2, "fault": "wrong"}'
    contains "$(verdict fleet)" "Bad nodes: node[001-002]"
    fleet 3 '{"host": "node001", "device": 1, "serial": 1}, {"host": "node002", "device": 2, "serial": 1}'
    contains "$(verdict fleet)" "All 12 devices in 3 nodes passed"
    fleet 3 '{"device": 1, "serial": 1}, {"device": 2, "serial": 1}, {"host": "node003", "device": 0, "absent": true}'
    equal "$(rows fleet missing 'map([.host, .pci_address])')" '[["node003","0000:00:00.0"]]'
}

@test "no data is never a pass" {
    exits 1 fleet 3 '{"host": "node002", "device": 3, "absent": true}, {"host": "node003", "absent": true}' \
        --set 'benchmarks=[{benchmark: stream, size: 1TiB}]'
    contains "$(verdict fleet)" "Nothing was measured, so nothing has passed."
    contains "$(verdict fleet)" "Missing or incomplete nodes: node[002-003]"
    equal "$(rows fleet untested 'map(select(.pci_address).detail | test("skipped memory triad of 1 TiB.*needs")) | [length, unique]')" '[7,[true]]'
}

@test "a node with fewer cards than the others is missed" {
    fleet 3 '{"host": "node002", "device": 3, "absent": true}'
    equal "$(rows fleet missing 'map([.host, .detail])')" '[["node002","node002 has 3 of Simulated GPU, where servers like it have 4."]]'
}

@test "the summary of a large fleet gives models rather than devices" {
    simulate '{"devices": 21}'
    echo 'benchmarks: [{benchmark: transfer, size: {from: 1, to: 10, step: 1}}]' >job.yaml
    gpuvet run job.yaml 2>/dev/null
    sed 's/count(\*) <= 20000/count(*) <= 200/' "$ROOT/scripts/reports/summary.sql" >mine.sql
    equal "$(gpuvet report mine.sql --section models --format json | jq -c 'map(.devices) | [length, unique]')" '[10,[21]]'
    equal "$(gpuvet report mine.sql --param all=1 --format csv | wc -l)" 211
}
