#!/usr/bin/env bats
# The simulated cards, which other tests take for the truth.
load common

# measure SETTINGS ENTRIES [OPTION...]
measure() {
    simulate "$1"
    echo "benchmarks: [$2]" >job.yaml
    gpuvet run job.yaml "${@:3}" 2>log
}

@test "a card of a catalogued model reaches fixed shares of its data sheet" {
    measure '{"devices": 2, "plants": [{"model": "NVIDIA H100 80GB HBM3"}, {"device": 1, "width": 8, "generation": 4}]}' \
        '{benchmark: flops, precision: fp64}, {benchmark: stream, kernel: triad}, {benchmark: gemm, precision: bf16}, {benchmark: transfer, direction: h2d}'
    # 97% of 33,500; 90% of 3,352; 68% of 989,400; 80% of 63.0, and a quarter of that.
    equal "$(sql "SELECT group_concat(abs(rate / column3 - 1) < 0.005) FROM results JOIN (VALUES (0, 'flops', 32495), (0, 'stream', 3017),
                  (0, 'gemm', 672792), (0, 'transfer', 50.4), (1, 'transfer', 12.6)) ON (substr(device_id, -1) + 0, benchmark) = (column1, column2)")" 1,1,1,1,1
    equal "$(sql "SELECT memory_bytes >> 30, cache_bytes >> 20, compute_units, link_generation, link_width, loaded_generation, loaded_width
                  FROM device ORDER BY position" | xargs)" "78|50|132|5|16|5|16 78|50|132|5|16|4|8"
}

@test "a moved card keeps its UUID, and gets the plants of its new slot" {
    GPUVET_HOST=a measure '{"devices": 2}' '{benchmark: launch}' --db before.db
    GPUVET_HOST=b measure '{"devices": 2, "plants": [{"uuid_host": "a"}, {"device": 0, "uuid_device": 1, "flags": ["gpu_lost"]},
        {"device": 1, "uuid_device": 0, "pci_address": "0000:c1:00.0"}]}' '{benchmark: launch}'
    equal "$(sql "SELECT device_id FROM devices ORDER BY pci_address DESC")" "$(sql "SELECT device_id FROM devices ORDER BY pci_address" before.db)"
    equal "$(sql "SELECT DISTINCT pci_address FROM results JOIN devices USING (device_key) WHERE flags LIKE '%gpu_lost%'; SELECT max(pci_address) FROM devices" | xargs)" "0000:00:00.0 0000:c1:00.0"
}

@test "a plant can slow one pair of cards, one pair of nodes, or some repeats" {
    measure '{"devices": 3, "plants": [{"device": 0, "peer_device": 2, "speed": 0.5}, {"benchmark": "flops", "device": 1, "speed": 0.5, "slow_repeats": [1, 3]}]}' \
        '{benchmark: peer}, {benchmark: flops, precision: fp32}' --set repeats=3
    equal "$(sql "SELECT DISTINCT own.position, peer.position FROM result JOIN device AS own ON own.id = device JOIN device AS peer ON peer.id = peer_device WHERE rate < 13")" "0|2"
    equal "$(sql "SELECT substr(device_id, -1), repeat FROM results WHERE benchmark = 'flops' AND rate < 5000 ORDER BY 2" | xargs)" "1|1 1|3"

    simulate '{"plants": [{"peer_host": "node002", "speed": 0.1}]}'
    echo 'benchmarks: [{benchmark: exchange, size: 1MiB}]' >job.yaml
    on_nodes 2 gpuvet run job.yaml --db two.db 2>log
    equal "$(sql "SELECT DISTINCT host FROM results WHERE rate < (SELECT max(rate) / 2 FROM results)" two.db)" node001
}

@test "sensors read as those of a sound card, until a plant changes them" {
    run -1 measure '{"devices": 2, "plants": [{"model": "Tesla T4", "sensors": true},
        {"device": 1, "fault": "wrong", "service": {"remapping": "failed"}, "celsius": 91, "ecc_uncorrected": 2, "xids": [48, 63]}]}' '{benchmark: flops, precision: fp32}'
    equal "$(sql "SELECT json_extract(service_record, '$.power_limit_watts'), json_extract(service_record, '$.remapping') FROM device ORDER BY position" | xargs)" "70|ok 70|failed"
    equal "$(sql "SELECT value FROM metric WHERE name IN ('ecc_uncorrected', 'temperature_celsius', 'xid_events') ORDER BY result, name" | xargs)" "0.0 60.0 0.0 2.0 91.0 2.0"
    equal "$(sql "SELECT json_extract(facts, '$.xids') FROM results WHERE status = 'wrong'")" "48 63"
}
