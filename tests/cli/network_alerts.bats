#!/usr/bin/env bats
# The alerts on network ports, and the clauses nics and nic_rate. The tests change what one run on four sound nodes has stored.
load network

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    export OMPI_MCA_orte_tmpdir_base=$BATS_FILE_TMPDIR
    server 2 0
    servers node001 node002 node003 node004
    simulate '{"plants": [{"model": "NVIDIA H100 80GB HBM3", "sensors": true}]}'
    echo 'benchmarks: [{benchmark: stream, size: 1GiB}, {benchmark: exchange, pattern: ring}]' >job.yaml
    run_on_nodes 4 job.yaml
}

setup() {
    enter_test_folder
    changed ""
}

# changed SQL: starts again from the sound nodes. The view `own` has node002's row of `host`.
changed() {
    cp "$BATS_FILE_TMPDIR/gpuvet.db" .
    sql "CREATE TEMP VIEW own AS SELECT id FROM host WHERE name = 'node002'; $1"
}

readonly DOWN="state = 'down', rate_gbps = NULL" FIRST="WHERE host IN own AND name = 'mlx5_0:1'"

# The alerts of fleet on the network, with the warnings.
found() {
    rows fleet alerts 'map(select(.kind | test("port|tcp")) | "\(.severity) \(.kind) \(.subject) \(.host): \(.message)") | join("; ")' | jq -r .
}

# clauses STATUS ORDER: the evidence of the clauses that did not pass.
clauses() {
    checked "$1" "$2" --format json 2>/dev/null | jq -r 'map(select(.status != "pass") | "\(.clause): \(.evidence)") | join("; ")'
}

@test "uncabled ports raise nothing, nor does a node that is cabled another way" {
    equal "$(found)" ""
    exits 0 gpuvet report fleet --gate >fleet.txt
    changed "UPDATE port SET $DOWN $FIRST; UPDATE port SET state = 'active', rate_gbps = 400 WHERE host IN own AND name = 'mlx5_2:1';
             UPDATE port_count SET errors = 1000, link_downs = 3 WHERE port = 'eno2'"
    equal "$(found)" ""
}

@test "a port that is down or gone fails its node, once the network has been tested" {
    changed "UPDATE port SET $DOWN $FIRST"
    equal "$(found)" "fail port_down node node002: node002 has 1 active InfiniBand port, where servers like it have 2: mlx5_0:1 (0000:e0:00.0) is down."
    all_find 1 "fail port_down node node002"
    sql "DELETE FROM port_count"
    contains "$(found)" "warning port_down node node002"
    changed "DELETE FROM port $FIRST"
    equal "$(found)" "fail port_down node node002: node002 has 1 active InfiniBand port, where servers like it have 2."
    changed "UPDATE port SET $DOWN WHERE host IN own AND name = 'eno1'"
    contains "$(found)" "warning port_down node node002: node002 has 0 active Ethernet ports"
    changed "UPDATE port SET state = 'initializing' WHERE name = 'mlx5_2:1' AND host IN own"
    contains "$(found)" "warning port_down setup node002: node002 has a link on mlx5_2:1 (0000:e2:00.0), which no subnet manager"
}

@test "a slow port, or one on a narrow PCIe link, fails where like servers do better" {
    changed "UPDATE port SET rate_gbps = 200 $FIRST"
    equal "$(found)" "fail slow_port node node002: node002 runs its port mlx5_0:1 (0000:e0:00.0) at 200 Gb/s, and servers like it at 400 Gb/s."
    changed "UPDATE port SET width = 8 $FIRST"
    contains "$(found)" "fail slow_port node node002: node002 has its port mlx5_0:1 (0000:e0:00.0) of 400 Gb/s on PCIe 5.0 x8, which carries 252 Gb/s"
    for change in 'rate_gbps = 200' 'width = 8'; do
        changed "UPDATE port SET $change WHERE name = 'mlx5_0:1'"
        equal "$(found | grep -o '[a-z]* slow_port' | uniq -c | xargs)" "4 warning slow_port"
    done
}

@test "a lost link and many errors fail a node, and a few errors are a warning" {
    while IFS='|' read -r port change expected; do
        changed "UPDATE port_count SET $change, seconds = 10 WHERE host IN own AND port = '$port'"
        contains "$(found)" "$expected"
    done <<'CASES'
mlx5_1:1|link_downs = 2|fail port_errors node node002: node002 lost the link of its port mlx5_1:1 2 times
mlx5_1:1|errors = 25|fail port_errors node node002: node002 had 25 errors on its port mlx5_1:1 in 10 s
mlx5_1:1|errors = 23|warning port_errors node node002
eno1|link_downs = 1|warning port_errors node node002
CASES
}

@test "traffic that went over TCP leaves the setup unproven, and no hardware is blamed for its rate" {
    while IFS='|' read -r change expected; do
        changed "UPDATE port_count SET seconds = 1; $change"
        equal "$(found | cut -d: -f1)" "$expected"
    done <<'CASES'
UPDATE port_count SET ip_bytes = 1e9 WHERE host IN own AND port = 'eno1'|unproven tcp_fallback setup node002
UPDATE port_count SET ip_bytes = 1e9, sent_bytes = 1.08e9 WHERE host IN own AND port = 'mlx5_0:1'|unproven tcp_fallback setup node002
UPDATE port_count SET ip_bytes = 1e9, sent_bytes = 40e9 WHERE port = 'mlx5_0:1'|
UPDATE port_count SET ip_bytes = 1e6 WHERE port = 'eno1'|
UPDATE port_count SET ip_bytes = 1e9, sent_bytes = NULL|
UPDATE port_count SET ip_bytes = 1e9; DELETE FROM port WHERE kind = 'infiniband'|
UPDATE port_count SET ip_bytes = 1e9 WHERE host IN own; UPDATE port SET kind = 'roce' WHERE kind = 'infiniband'|warning tcp_fallback setup node002
UPDATE port_count SET ip_bytes = 1e9; UPDATE setup SET benchmark = 'flops' WHERE benchmark = 'exchange'|
CASES
    changed "UPDATE result SET rate = rate / 9, rate_low = rate_low / 9, rate_high = rate_high / 9, seconds = seconds * 9
             WHERE id IN (SELECT result FROM port_count WHERE host IN own)"
    contains "$(alerts report fleet)" "fail slow"
    sql "UPDATE port_count SET ip_bytes = 1e9 WHERE host IN (SELECT id FROM host WHERE name = 'node002') AND port = 'eno1'"
    equal "$(alerts report fleet)" "unproven tcp_fallback setup node002"
    contains "$(found)" "over TCP although InfiniBand is active: it sent 953.7 MiB by IP and 0 B by RDMA"
    sql "UPDATE port_count SET ip_bytes = 1e9 WHERE port = 'eno1'"
    contains "$(clauses 3 'rates: {benchmark: exchange, at_least: 9000 GB/s}')" "but over TCP"
    equal "$(alerts check order.yaml --select host:node001)" "unproven not_shown setup node001; unproven tcp_fallback setup node001"
    sql "DELETE FROM port_count"
    contains "$(clauses 1 "$(cat order.yaml)")" "below 9 TB/s"
}

@test "nics and nic_rate count the main network's ports, and need evidence" {
    equal "$(clauses 0 '{nics: 2, nic_rate: 400Gb/s}')" ""
    equal "$(clauses 1 '{nics: 3, nic_rate: 800 Gbps}')" "nics: 2 active; nic_rate: 400 Gb/s on mlx5_0:1, the worst of 4"
    equal "$(alerts check order.yaml --select host:node001)" "fail port_down node node001; fail slow_port node node001"
    changed "UPDATE port SET rate_gbps = 200 $FIRST"
    equal "$(clauses 1 'nic_rate: 400G')" "nic_rate: 200 Gb/s on mlx5_0:1"
    equal "$(clauses 0 '{nics: 1, nic_rate: 400G}')" ""
    changed "UPDATE port SET rate_gbps = NULL $FIRST"
    equal "$(clauses 3 'nic_rate: 400G')" "nic_rate: a port does not give its rate"
    changed "UPDATE port SET $DOWN WHERE kind = 'infiniband'"
    equal "$(clauses 3 'nics: 1')" "nics: 1 active, but no InfiniBand port is active"
    equal "$(clauses 1 '{nics: 1, nic_rate: 400G}')" "nic_rate: 25 Gb/s on eno1, the worst of 4"
    changed "INSERT INTO part (host, number, kind, pci_address) SELECT id, 999, 'nic', '0000:e9:00.0' FROM host"
    equal "$(clauses 3 'nics: 3')" "nics: 2 active, and 1 network card without a driver"
    changed "DELETE FROM port WHERE host IN own"
    equal "$(clauses 3 '{nics: 2, nic_rate: 400G}')" "nics: its newest run recorded no network ports; nic_rate: its newest run recorded no network ports"
}

@test "a tender holds each offer's ports against the order, and the stock shell finds the same alerts" {
    printf '%s\n' offer,price,gpu,gpus,host sound,1,H100\ SXM,1,node001 slow,1,H100\ SXM,1,node002 >quotes.csv
    changed "UPDATE port SET rate_gbps = 200 $FIRST"
    gpuvet import quotes.csv
    echo '{nics: 2, nic_rate: 400Gb/s}' >order.yaml
    equal "$(rows tender alerts 'map(select(.severity == "fail") | [.offer, .kind])' --param order=order.yaml)" '[["slow","slow_port"]]'
    contains "$(sqlite3 -bail gpuvet.db <"$PREFIX/share/gpuvet/reports/fleet.sql")" "fail|slow_port|node|node002"
}
