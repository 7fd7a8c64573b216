#!/usr/bin/env bats
# Which nodes and cards exist, and which of their results are fresh.
load verdicts

@test "under Slurm a card that has gone is missing, and so are all of a node's" {
    under_slurm
    visit "n1 n2"
    all_find 0 ""
    visit n2 '{"device": 2, "absent": true}'
    all_find 1 "fail missing card n2 02"
    equal "$(states)" "n2 02 missing"
    checked 1 'gpus: 4'
    visit n2 '{"absent": true}'
    all_find 1 "fail missing card n2 00; fail missing card n2 01; fail missing card n2 02; fail missing card n2 03"
    visit n2
    all_find 0 ""
}

@test "a card that Slurm granted and that was never there is missing from its node" {
    under_slurm
    visit n1 '{"device": 2, "absent": true}'
    all_find 1 "fail missing node n1"
}

@test "a card that was not allocated is not missing, and a node that was never seen whole is not proven" {
    visit n1
    under_slurm 2 1
    VISIBLE=0,1 visit "n1 n2"
    equal "$(states)" ""
    all_find 3 "unproven hidden setup n2"
    checked 0 '{nodes: n1, gpus: 4}'
    checked 3 'gpus: 4'
}

@test "a card whose address has left the PCI tree is missing, whatever was allocated" {
    server 8 "0,1" "2,3"
    visit n1
    server 8 "0,1" "2"
    under_slurm 2 1
    VISIBLE=0,1 visit n1
    equal "$(states)" "n1 03 missing"
}

@test "one name is one node, whatever its cards, tags or servers" {
    visit n1 "" --set tags.vendor=acme
    visit n1 '{"serial": 1, "speed": 0.4}'
    checked 3 '{nodes: 2, rates: {benchmark: stream, at_least: 1%}}' --select benchmark:stream
    sql "UPDATE host SET host_id = 'n1@former'"
    visit n1 '{"serial": 2}'
    checked 3 'nodes: 2'
    all_find 0 ""
    equal "$(sql "SELECT state, count(*) FROM inventory GROUP BY 1" | xargs)" "present|4 replaced|8"
}

@test "cards that a vendor measured under other host names have moved, and one that stayed behind is missing" {
    visit "v1 v2" "" --set tags.vendor=acme
    visit n1 '{"uuid_host": "v1"}'
    visit n2 '{"uuid_host": "v2"}'
    all_find 0 ""
    checked 0 '{nodes: 2, gpus: 4}' >verdict
    contains "$(cat verdict)" "on 8 devices in 2 nodes"
    equal "$(sql "SELECT host, state, count(*) FROM inventory GROUP BY 1, 2" | xargs)" "n1|present|4 n2|present|4 v1|moved|4 v2|moved|4"
    visit n3 '{"uuid_host": "v2"}, {"device": 1, "absent": true}'
    equal "$(sql "SELECT host, pci_address FROM inventory WHERE state = 'missing'")" "n2|0000:01:00.0"
    checked 3 '{nodes: 3, gpus: 3}'
}

@test "a card takes its failure along when it moves, and its replacement is not blamed" {
    visit "n1 n2" '{"host": "n1", "device": 1, "benchmark": "flops", "fault": "wrong"}'
    redate '-20 days' 1
    all_find 1 "fail wrong_answer card n1 01"
    old=$(sql "SELECT device_id FROM results WHERE status = 'wrong'")
    visit n1 '{"device": 1, "serial": 1}'
    all_find 0 ""
    equal "$(rows health alerts 'map(select(.kind == "wrong_answer") | [.severity, .device_id, .last_seen[:10]])')" \
        "[[\"warning\",\"$old\",\"$(sql "SELECT substr(measured_at, 1, 10) FROM results WHERE status = 'wrong'")\"]]"
    visit n2 '{"device": 3, "uuid_host": "n1", "uuid_device": 1}'
    all_find 1 "fail wrong_answer card n2 03"
    equal "$(states)" "n1 01 moved;n2 03 replaced"
    all_find 0 "" --since 10d
}

@test "old results are stale, and --since makes no node vanish" {
    visit "n1 n2"
    redate '-3 years'
    stale="unproven stale card n2 00; unproven stale card n2 01; unproven stale card n2 02; unproven stale card n2 03"
    all_find 3 "$stale"
    all_find 3 "${stale//stale/untested}" --since 7d
    all_find 0 "" --until "$(date -u -d '1 year ago' +%F)"
    redate '-10 days' "id = 1"
    checked 0 '{nodes: n1, max_age: 11d}'
    checked 3 '{nodes: n1, max_age: 9d}'
}

@test "a run that is dated in the future proves nothing and hides nothing" {
    visit n1
    visit n1
    redate '+1 year'
    all_find 3 "unproven future_date data n1"
    visit n1 '{"device": 0, "speed": 0.8}'
    all_find 1 "fail slow card n1 00"
    visit n1
    all_find 0 ""
}

@test "two cards with one PCI address are each judged" {
    visit n1 '{"pci_address": "0000:01:00.0"}, {"device": 2, "speed": 0.8}'
    visit n1 '{"pci_address": "0000:01:00.0"}, {"device": 2, "speed": 0.8}'
    equal "$(rows fleet alerts 'map([.kind, .device_id[-1:]])')" '[["slow","2"]]'
    contains "$(rows fleet alerts '.[0].message')" "n1 device 2 is"
    checked 0 '{gpus: 4, max_spread: 30%}'
    visit n1 '{"pci_address": "0000:01:00.0"}, {"device": 2, "absent": true}'
    equal "$(states)" "n1 01 missing"
}

@test "selecting a card or a host does not change its verdict" {
    visit "n1 n2" '{"host": "n2", "device": 1, "speed": 0.85}'
    card=$(rows fleet alerts '.[0].device_id' | tr -d '"')
    all_find 1 "fail slow card n2 01" --select "device:$card"
    all_find 1 "fail slow card n2 01" --select host:n2
    all_find 0 "" --select host:n1
    all_find 3 "unproven untested data" --select host:nosuch
    checked 3 'gpus: 4' --select "device:${card%1}0"
}

@test "the failed copies of a replaced card are its own, in both directions" {
    echo 'benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: peer, size: 256MiB}]' >job.yaml
    visit n1 '{"device": 1, "benchmark": "peer", "fault": "wrong"}, {"peer_device": 1, "fault": "wrong"}'
    old=$(sql "SELECT device_id FROM devices WHERE device_index = 1")
    visit n1 '{"device": 1, "serial": 1}'
    equal "$(rows fleet alerts 'map([.severity, .kind, .subject, .device_id])')" "[[\"warning\",\"wrong_answer\",\"card\",\"$old\"]]"
}

@test "a selection that matches nothing is said to be the cause" {
    visit n1
    for selection in host:nosuch device:nosuch job:nosuch; do
        equal "$(alerts report fleet --select "$selection")" "unproven untested data"
        contains "$(brief report fleet --select "$selection")" "The selection matches no card"
    done
}
