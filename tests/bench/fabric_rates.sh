#!/usr/bin/env bash
# How often the report fabric names a planted fault and nothing else, in simulated networks with 2% noise and one repeat.
#
#   fabric_rates.sh BUILD_DIR CARDS CARDS_A_NODE ROUNDS SEEDS
set -euo pipefail
build=$(readlink -f "$1") cards=$2 node_cards=$3 rounds=$4 seeds=$5
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
echo "benchmarks: [{benchmark: exchange, pattern: all_pairs, rounds: $rounds}]" >job.yaml

# try NAME CONDITION ALERT: slows the pairs that match to 70%, and prints whether that gave just the alert.
try() {
    cp sound.db gpuvet.db
    sqlite3 gpuvet.db "CREATE TEMP TABLE hit AS SELECT device_key, peer_key FROM (SELECT *, (SELECT position FROM device WHERE id = device_key) AS rail FROM results) WHERE $2;
        INSERT INTO hit SELECT peer_key, device_key FROM hit;
        UPDATE result SET rate = 0.7 * rate, rate_low = 0.7 * rate_low, rate_high = 0.7 * rate_high, seconds = seconds / 0.7 WHERE (device, peer_device) IN hit"
    found=$("$build/bin/gpuvet" report fabric --section alerts --format json | jq -r 'map([.kind, .subject, .host, .peer_host] | map(values) | join(" ")) | join("; ")')
    if [[ $found == "$3" ]]; then echo "$1: right"; else echo "$1: $found"; fi
}

for seed in $(seq "$seeds"); do
    rm -f sound.db
    "$build/tests/make_fleet" --one-run --cards "$cards" --node-cards "$node_cards" --noise 0.02 --seed "$seed" --job job.yaml sound.db
    partner=$(sqlite3 sound.db "SELECT max(peer_host) FROM results WHERE host = 'node0001'")
    try sound 0 ""
    try link "host = 'node0001' AND peer_host = '$partner' AND rail = 0" "slow link node0001 $partner"
    try node "host = 'node0001'" "slow node node0001"
    if ((node_cards > 1)); then
        try card "host = 'node0001' AND rail = 1" "slow card node0001"
        try rail "rail = 1" "slow_rail link"
    fi
done | sort | uniq -c
