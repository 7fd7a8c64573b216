#!/usr/bin/env bats
# The report fabric, on simulated networks with known faults.
load common
load network

# network FILE CARDS CARDS_A_NODE KEYS [OPTION...]: a sound network with 2% noise, after one exchange among all pairs.
network() {
    echo "benchmarks: [{benchmark: exchange, pattern: all_pairs, $4}]" >"$1.yaml"
    "$PREFIX/tests/make_fleet" --one-run --cards "$2" --node-cards "$3" --noise 0.02 --job "$1.yaml" "${@:5}" "$1"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    network large.db 1024 8 'rounds: 5'
    network small.db 16 2 'rounds: all'
}

# slow FILE FACTOR CONDITION: makes gpuvet.db, in which the pairs that match from either end have that share of their speed.
# The condition may use host, peer_host and rail.
slow() {
    [[ $1 == gpuvet.db ]] || cp "$BATS_FILE_TMPDIR/$1" gpuvet.db
    sql "CREATE TEMP TABLE hit AS SELECT device_key, peer_key FROM (SELECT *, (SELECT position FROM device WHERE id = device_key) AS rail FROM results) WHERE $3;
         INSERT INTO hit SELECT peer_key, device_key FROM hit;
         UPDATE result SET rate = rate * $2, rate_low = rate_low * $2, rate_high = rate_high * $2, seconds = seconds / $2 WHERE (device, peer_device) IN hit"
}

# "SEVERITY KIND SUBJECT HOST [PEER]; ...", warnings too.
named() {
    rows "${1:-fabric}" alerts 'map([.severity, .kind, .subject, .host, .peer_host] | map(values) | join(" ")) | join("; ")' "${@:2}" | tr -d '"'
}

@test "a sound network of 1,024 cards raises no alert, and its sample says what was not tried" {
    cp "$BATS_FILE_TMPDIR/large.db" gpuvet.db
    equal "$(named)" ""
    text=$(gpuvet report fabric --gate)
    fits_screen "$text"
    contains "$(tr -s ' \n' ' ' <<<"$text")" "This is a sample: the bandwidth of $((8 * 64 * 5)) of the $((8 * 64 * 127)) links between nodes was tried"
}

@test "among 1,024 cards, one link, card, rail or node at 70% is named, and nothing else" {
    partner=$(sql "SELECT max(peer_host) FROM results WHERE host = 'node0007'" "$BATS_FILE_TMPDIR/large.db")
    slow large.db 0.7 "host = 'node0007' AND peer_host = '$partner' AND rail = 3"
    equal "$(rows fabric alerts 'map([.severity, .kind, .subject, .host, .peer_host, .device_id])')" \
        "[[\"fail\",\"slow\",\"link\",\"node0007\",\"$partner\",\"$(sql "SELECT device_id FROM devices WHERE host = 'node0007' AND device_index = 3")\"]]"
    slow large.db 0.7 "host = 'node0007' AND rail = 3"
    equal "$(rows fabric alerts 'map([.severity, .kind, .subject, .device_id])')" \
        "[[\"fail\",\"slow\",\"card\",\"$(sql "SELECT device_id FROM devices WHERE host = 'node0007' AND device_index = 3")\"]]"
    slow large.db 0.7 "rail = 3"
    equal "$(rows fabric alerts 'map([.severity, .kind, .subject, .message[:43]])')" '[["fail","slow_rail","link","Rail 3, which joins device 3 of every node,"]]'
    slow large.db 0.7 "host = 'node0007'"
    equal "$(named)" "fail slow node node0007"
}

@test "five rounds find a bad node among 1,000, and a slow group" {
    network gpuvet.db 1000 1 'rounds: 5'
    equal "$(sql "SELECT count(DISTINCT group_id) FROM results")" 5
    slow gpuvet.db 0.7 "host = 'node0617'"
    equal "$(named)" "fail slow node node0617"
    slow gpuvet.db 0.7 "host BETWEEN 'node0032' AND 'node0047' AND peer_host NOT BETWEEN 'node0032' AND 'node0047' AND peer_host <> 'node0617'"
    equal "$(named)" "$(printf 'fail slow_group node node00%s; ' {32..47})fail slow node node0617"
}

@test "in a tender, a slow rail or group is the fault of its own offer, which keeps its score" {
    network sound.db 16 2 'rounds: all' --seed 7
    printf '%s\n' offer,price,gpu,gpus,servers,tag sound,1000,H100\ SXM,2,8,vendor=sound faulty,1000,H100\ SXM,2,8,vendor=faulty >quotes.csv
    while IFS='|' read -r condition kind; do
        slow small.db 0.7 "$condition"
        rm -f tender.db
        gpuvet merge gpuvet.db --tag vendor=faulty --db tender.db
        gpuvet merge sound.db --tag vendor=sound --db tender.db
        gpuvet import quotes.csv --db tender.db
        equal "$(rows tender alerts 'map([.offer, .severity, .kind]) | unique' --db tender.db)" "[[\"faulty\",\"fail\",\"$kind\"]]"
        equal "$(rows tender scores 'map([.rank, .offer])' --db tender.db)" '[[1,"sound"],[2,"faulty"]]'
    done <<'CASES'
rail = 1|slow_rail
host < 'node0003' AND peer_host >= 'node0003'|slow_group
CASES
}

@test "in a tender, one offer's traffic over TCP does not excuse another's slow rail" {
    network tcp.db 16 2 'rounds: all' --seed 7
    sql "INSERT INTO port (host, name, kind, state, rate_gbps, pci_address) SELECT id, 'mlx5_0:1', 'infiniband', 'active', 400, '0000:99:00.0' FROM host;
         INSERT INTO port_count SELECT device.host, result.id, 'mlx5_0:1', 1, 1e9, 1e9, 0, 0 FROM result JOIN device ON device.id = result.device" tcp.db
    slow small.db 0.7 'rail = 1'
    gpuvet merge gpuvet.db --tag vendor=faulty --db tender.db
    gpuvet merge tcp.db --tag vendor=tcp --db tender.db
    printf '%s\n' offer,price,gpu,gpus,servers,tag tcp,1000,H100\ SXM,2,8,vendor=tcp faulty,1000,H100\ SXM,2,8,vendor=faulty >quotes.csv
    gpuvet import quotes.csv --db tender.db
    equal "$(rows tender alerts 'map([.offer, .severity, .kind]) | unique' --db tender.db)" '[["faulty","fail","slow_rail"],["tcp","unproven","tcp_fallback"]]'
}

@test "a small network's faults are told apart" {
    while IFS='|' read -r condition expected; do
        slow small.db 0.7 "$condition"
        equal "$(named)" "$expected"
    done <<'CASES'
host = 'node0001' AND peer_host = 'node0004'|fail slow link node0001 node0004
host = 'node0001' AND peer_host IN ('node0004', 'node0005') AND rail = 0|fail slow link node0001 node0004; fail slow link node0001 node0005
host IN ('node0001', 'node0006')|fail slow node node0001; fail slow node node0006
host IN ('node0001', 'node0006') AND peer_host NOT IN ('node0001', 'node0006')|fail slow_group node node0001; fail slow_group node node0006
rail = 1 OR host = 'node0002'|fail slow_rail link; fail slow node node0002
rail = 0 AND host IN ('node0000', 'node0001', 'node0002') AND peer_host IN ('node0006', 'node0007')|unproven scattered link
CASES
}

@test "two halves of a network that are slow with each other are two groups" {
    slow small.db 0.5 "host < 'node0004' AND peer_host >= 'node0004'"
    equal "$(rows fabric alerts 'map(.message | capture("nodes, (?<group>[^ ]*),").group) | unique')" '["node[0000-0003]","node[0004-0007]"]'
    contains "$(brief report fabric)" "FAILS, with 2 faults."
}

@test "fleet, health and check find the fault that fabric finds" {
    slow small.db 0.7 "host = 'node0002' AND rail = 1"
    exits 1 gpuvet report fabric --gate
    fault=$(alerts report fabric)
    contains "$fault" "fail slow card node0002"
    echo 'nodes: 8' >order.yaml
    for command in 'report fleet' 'report health' 'check order.yaml'; do
        # shellcheck disable=SC2086
        equal "$(alerts $command | tr ';' '\n' | grep fail)" "$fault"
    done
    gpuvet report fabric --gate --select host:node0003
    slow small.db 0.7 "rail = 1"
    exits 1 gpuvet report fabric --gate --select host:node0003
}

@test "the brief's figures are those of the sections, and the page has the heat map" {
    slow small.db 0.7 "host = 'node0002'"
    text=$(brief report fabric)
    contains "$text" "56 of 56 $(rows fabric cases '.[0] | [.usual_rate, .slowest_rate][]' | xargs printf '%.4g GB/s ')"
    page=$(gpuvet report --format html)
    contains "$page" "Is any link slow or faulty?"
    contains "$page" "node0002 (3)"
}

@test "latency is slow only far beyond what more switches on the way would add" {
    network gpuvet.db 8 1 'size: 8'
    slow gpuvet.db 0.7 "host = 'node0002'"
    equal "$(named | tr ';' '\n' | grep_or_none -c fail)" 0
    exits 3 gpuvet report fabric --gate
    slow gpuvet.db 0.5 "host = 'node0002'"
    rows fabric alerts '.[0].message' | grep -E 'node0002 is at 3[3-6]% .* 8\.[0-9]+ us against [23](\.[0-9]+)? us'
}

@test "a slow pair of one round may be either end's fault" {
    network gpuvet.db 8 1 'rounds: 1'
    slow gpuvet.db 0.7 "host = 'node0002'"
    contains "$(brief report fabric)" "An end had no other partner, and may be at fault itself."
}

@test "within a node, a card that is slow with all the others is named" {
    network gpuvet.db 8 8 'rounds: all'
    gpuvet report fabric --gate
    slow gpuvet.db 0.7 "rail = 5"
    equal "$(rows fabric alerts 'map([.subject, .device_id])')" "[[\"card\",\"$(sql "SELECT device_id FROM devices WHERE device_index = 5")\"]]"
}

@test "a pass needs evidence" {
    recorded_h200 one.db
    contains "$(brief report fabric --db one.db)" "Not measured:"
    exits 3 gpuvet report fabric --gate --db one.db
    network two.db 2 1 'rounds: all'
    equal "$(named fabric --db two.db)" "unproven unjudged node node0000; unproven unjudged node node0001"
    network rails.db 8 4 'rounds: all'
    contains "$(brief report fabric --db rails.db)" "The links within the nodes were not measured."
    contains "$(brief report fabric --db rails.db)" "With only two nodes, a fault that slows all the links"
    "$PREFIX/tests/make_fleet" --cards 4 --node-cards 2 apart.db
    equal "$(named fabric --db apart.db)" "unproven untested node node0000; unproven untested node node0001"
    network noisy.db 16 1 'rounds: all' --noise 0.15
    equal "$(named fabric --db noisy.db)" "unproven scattered link"
}

@test "a slow pair or collective whose interval is too wide to fail is not proven" {
    slow small.db 0.8 "host = 'node0001' AND peer_host = 'node0004' AND rail = 0"
    sql "UPDATE result SET rate_high = 1.3 * rate WHERE rate < 0.9 * (SELECT avg(rate) FROM result)"
    equal "$(named)" "unproven scattered link"
    "$PREFIX/tests/make_fleet" --cards 16 --node-cards 2 --plant '{"card": 5, "speed": 0.7, "only": "collective"}' \
        --set benchmarks.collective.library=nccl --set repeats=1 once.db
    sql "UPDATE result SET rate_high = 1.3 * rate WHERE instr(flags, 'group_rate')" once.db
    equal "$(named fleet --db once.db)" "unproven slow node node0002"
}

@test "a network that is slow throughout is not proven" {
    network gpuvet.db 8 1 'rounds: all'
    contains "$(brief report fabric)" "The network ports do not give their rate"
    sql "INSERT INTO port (host, name, kind, state, rate_gbps, pci_address)
         SELECT id, 'mlx5_0:1', 'infiniband', 'active', 8 * 1.1 * (SELECT avg(rate) FROM result), '0000:e0:00.0' FROM host"
    gpuvet report fabric --gate
    slow gpuvet.db 0.5 1
    equal "$(named)" "unproven unjudged link"
    rows fabric alerts '.[0].message' | grep -E 'slow throughout.* which is 4[4-6]% of'
}

@test "a link far below the others is named in a noisy network too" {
    network gpuvet.db 16 1 'rounds: all' --noise 0.15
    slow gpuvet.db 0.2 "host = 'node0002' AND peer_host = 'node0009'"
    equal "$(named)" "fail slow link node0002 node0009"
}

@test "a node whose collective is slow is named, unless one of its cards explains that" {
    "$PREFIX/tests/make_fleet" --cards 16 --node-cards 2 --noise 0.02 --plant '{"card": 5, "speed": 0.7, "only": "collective"}' \
        --plant '{"card": 9, "speed": 0.7}' --set benchmarks.collective.library=nccl gpuvet.db
    equal "$(named fleet)" "fail slow node node0002; fail slow card node0004"
    contains "$(brief report fabric)" "of the other nodes' bus bandwidth in"
}

@test "through MPI, a slow collective fails its node only if the shortfall is gross" {
    "$PREFIX/tests/make_fleet" --cards 16 --node-cards 2 --noise 0.02 --plant '{"card": 5, "speed": 0.7, "only": "collective"}' \
        --plant '{"card": 9, "speed": 0.25, "only": "collective"}' gpuvet.db
    equal "$(named fleet)" "fail slow node node0004; warning slow node node0002"
}

@test "bus bandwidth is shown against size, and against what the links allow" {
    simulate '{"devices": 2}'
    servers node001 node002
    port node001 0 'rate=40 Gb/sec (4X QDR)'
    port node001 1 'rate=40 Gb/sec (4X QDR)'
    echo 'benchmarks: [{benchmark: collective, library: mpi, operation: [all_reduce, all_to_all], size: [1MiB, 64MiB], concurrency: [node, cluster]}]' >job.yaml
    run_on_nodes 2 job.yaml
    # PCIe 4.0 x16 carries 31.5 GB/s, and two ports of 40 Gb/s carry 10. In an all-to-all, two thirds of each card's data leaves the node.
    equal "$(rows fabric collectives 'map([.nodes, .members, (.link_rate * 10 | round / 10)]) | unique')" '[[1,2,31.5],[2,4,7.5],[2,4,10]]'
    rate=$(sql "SELECT printf('%.4g', rate) FROM results WHERE members = 4 AND params LIKE '%all_reduce%67108864%' LIMIT 1")
    text=$(gpuvet report fabric)
    fits_screen "$text"
    contains "$(tr -s ' ' <<<"$text")" " 4 2 $rate GB/s $(jq -n "$rate * 10 | round")%"
    contains "$(gpuvet report --format html)" "The links allow 10 GB/s"
}
