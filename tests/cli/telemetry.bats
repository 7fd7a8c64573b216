#!/usr/bin/env bats
# NVML's readings and its failures, and the reports that use them, with tests/support/fake_nvml.c.
load common

# sensed STATUS TROUBLE [DURATION]: both PoCL devices pass for NVIDIA's cards.
sensed() {
    echo "{devices: cpu, concurrency: node, benchmarks: [{benchmark: ${BENCHMARK:-transfer}, size: 4096, duration: ${3:-0.6s}}]}" >job.yaml
    GPUVET_WORKER_DIR=$FAULTY GPUVET_AS_NVIDIA=1 GPUVET_NVML=$2 LD_LIBRARY_PATH=${NVML_FOLDER:-$PREFIX/tests/nvml} \
        says "$1" "" gpuvet run job.yaml "${@:4}"
}

# Of the two cards, in their order; "-" for none.
metric() {
    sql "SELECT coalesce((SELECT CAST(round(value, ${2:-0}) AS INTEGER) FROM metrics WHERE (result_id, name) = (results.result_id, '$1')), '-')
         FROM results ORDER BY device_id" | xargs
}

@test "each card gets its own readings and record, whatever NVML's order" {
    sensed 0 "" 2.5s
    equal "$(metric temperature_celsius) / $(metric sm_clock_mhz) / $(metric ecc_corrected)" "50 51 / 1800 1800 / 0 0"
    equal "$(sql "SELECT serial, power_limit_watts, ecc_mode, mig_mode, remapped_rows, active_nvlinks, lifetime_ecc_corrected, vbios
                  FROM devices" | xargs)" "serial-0|300|on||0|3|41| serial-1|300|on||0|3|41|"
    equal "$(rows energy efficiency 'map(.watts / 100 | round)')" '[1,2]'
    equal "$(rows energy efficiency 'all(.watts / (.watts / 100 | round) - 100 | fabs < 8)')" true
    equal "$(rows energy efficiency 'map([.efficiency_unit, (.work_a_joule * .watts / .rate * 1000 | round)]) | unique')" '[["GB/J",1000]]'
    equal "$(sql "SELECT count(*) > 5, max(seconds) BETWEEN 2 AND 5, min(sm_clock_mhz), max(temperature_celsius),
                         count(power_watts) < count(*) FROM readings GROUP BY result_id ORDER BY 4" | xargs)" "1|1|1800.0|50.0|1 1|1|1800.0|51.0|1"
    lacks "$(verdict health)" "no counter"
    lacks "$(sql "SELECT group_concat(flags) FROM results")" throttled
}

@test "a short case has no energy, and the report says what it takes" {
    sensed 0 ""
    equal "$(metric energy_joules) $(metric power_watts)" "- - - -"
    contains "$(verdict energy)" "no result has a reading of energy. That takes an NVIDIA card from Volta on or an Intel card, and 2 s of load"
}

@test "a case with pauses has no energy" {
    sensed 0 "" none --set pause=250ms
    equal "$(metric energy_joules)" "- -"
    [[ $(metric power_watts) != *-* ]]
}

@test "heat, ECC errors, an Xid and remapped rows are laid to the right card" {
    sensed 0 "hot errors"
    equal "$(metric ecc_corrected) / $(metric xid_events) / $(metric pcie_replays) / $(metric throttled_share)" "0 3 / 0 1 / 0 0 / 0 1"
    for trouble in "slowed by heat" "Xid 48" "3 corrected ECC errors" '1 remapped memory row, and its remapping is "pending"'; do
        contains "$(verdict health | grep ' device 1 ')" "$trouble"
    done
    equal "$(verdict health | grep_or_none -i ' device 0 .*xid')" ""
    equal "$(rows health cards 'map(.xid_events)')" "[0,1]"
}

nvlink_counts() {
    echo "$(metric nvlink_crc_errors) / $(metric nvlink_replays) / $(metric nvlink_recoveries) / $(metric nvlink_downs)"
}

@test "NVLink's errors and lost links are counted in a case between cards, and laid to the right card" {
    BENCHMARK=peer sensed 0 noisy 50ms
    equal "$(nvlink_counts)" "0 700 / 0 5 / 0 1 / 0 1"
    equal "$(sql "SELECT nvlink_gbs FROM devices" | xargs)" "75 75"
    equal "$(rows health alerts 'map(select(.kind == "nvlink_errors") | [.severity, .subject, .device_id])')" '[["warning","card","GPU-1"]]'
    contains "$(verdict health)" "had NVLink errors (700 CRC errors, 1 link lost, 1 recovery and 5 replays)"
    sql "DELETE FROM metric WHERE name GLOB 'nvlink_*' AND value < 700; UPDATE metric SET value = 99 WHERE name = 'nvlink_crc_errors'"
    lacks "$(verdict health)" NVLink
    rm gpuvet.db
    BENCHMARK=peer sensed 0 "noisy newer" 50ms
    equal "$(nvlink_counts)" "0 700 / 0 - / 0 1 / 0 1"
}

@test "NVLink's counters are not read without links or a partner, and a refusal raises nothing" {
    while read -r benchmark trouble expected; do
        rm -f gpuvet.db
        BENCHMARK=$benchmark sensed 0 "$trouble" 50ms </dev/null
        equal "$(nvlink_counts)" "$expected"
        lacks "$(verdict health)" NVLink
    done <<'CASES'
peer unlinked 0 - / 0 - / 0 - / 0 -
peer refused 0 - / 0 - / 0 - / 0 0
transfer noisy - - / - - / - - / - -
CASES
}

@test "a hardware slowdown counts only if it lasts" {
    sensed 0 blips 1s --db blips.db
    sensed 0 slowdown 1s --db lasting.db
    throttles="SELECT instr(flags, 'throttled') > 0, value > 0, json_extract(facts, '$.throttled_by')
               FROM results JOIN metrics USING (result_id) WHERE name = 'throttled_share' AND results.device_id = 'GPU-1'"
    equal "$(sql "$throttles" blips.db)" "0|0|"
    equal "$(sql "$throttles" lasting.db)" "1|1|hardware slowdown"
}

@test "a case that fails keeps its errors" {
    GPUVET_FAULT=late_nothing sensed 1 errors 4s
    equal "$(sql "SELECT DISTINCT status FROM results") $(metric xid_events)" "wrong 0 1"
    contains "$(verdict health)" "device 1 gave 1 wrong answer"
    contains "$(verdict health)" "device 1 reported Xid 48"
}

@test "a worker that crashes or hangs leaves its readings and its errors" {
    for fault in crash:crashed hang:timeout; do
        rm -f gpuvet.db
        GPUVET_FAULT=${fault%:*} GPUVET_FAULT_AFTER=1 GPUVET_FAULT_DEVICE=1 sensed 1 "hot errors" 2s --set measure.timeout=1s
        equal "$(sql "SELECT status, readings > 3 FROM sensor_logs JOIN devices USING (device_key) ORDER BY device_id" | xargs)" "ok|1 ${fault#*:}|1"
        equal "$(metric ecc_corrected) / $(metric xid_events)" "0 3 / 0 1"
        contains "$(verdict health)" "device 1 reported Xid 48"
        equal "$(rows health last_readings 'map([.status, .clock_mhz, .celsius, .throttled_by])')" '[["'"${fault#*:}"'",900,91,"heat"]]'
    done
}

@test "a short case keeps its readings only if it fails" {
    sensed 0 "" none --set measure.max_time=0.3s
    equal "$(sql "SELECT count(*) FROM sensor_logs")" 0
    GPUVET_FAULT=crash GPUVET_FAULT_AFTER=0.5 sensed 1 "" none --set measure.max_time=5s
    equal "$(sql "SELECT status, count(*) > 0 FROM results JOIN readings USING (result_id) GROUP BY result_id" | xargs)" "crashed|1 crashed|1"
}

@test "a run that is killed leaves its readings and its Xid, which a merge carries and a later copy extends" {
    echo '{devices: cpu, concurrency: node, benchmarks: [{benchmark: stream, size: 4096, duration: 1h}]}' >job.yaml
    GPUVET_WORKER_DIR=$FAULTY GPUVET_AS_NVIDIA=1 GPUVET_NVML="hot errors" LD_LIBRARY_PATH=$PREFIX/tests/nvml gpuvet run job.yaml 2>log 3>&- &
    run_pid=$!
    await_readings() {
        for _ in {1..600}; do
            [[ $(gpuvet query --format csv "SELECT count(*) FROM sensor_logs WHERE readings > $1" 2>/dev/null | tail -n 1) != 2 ]] || return 0
            sleep 0.1
        done
        kill -KILL $run_pid
        return 1
    }
    await_readings 1
    gpuvet merge gpuvet.db --db all.db
    early=$(sql "SELECT max(readings) FROM sensor_logs" all.db)
    cp all.db early.db
    await_readings "$early"
    kill -KILL $run_pid
    wait $run_pid || true

    gpuvet merge gpuvet.db early.db --db all.db
    all_readings="SELECT * FROM readings ORDER BY result_id, seconds"
    equal "$(gpuvet query "$all_readings" --db all.db)" "$(gpuvet query "$all_readings")"
    equal "$(sql "SELECT count(*) FROM attempts" all.db)" 0
    equal "$(rows health last_readings 'map([.status, .celsius])' --db all.db --select benchmark:stream)" '[["unfinished",50],["unfinished",91]]'
    equal "$(rows health alerts 'map(select(.kind == "xid") | [.severity, .device_id])' --db all.db)" '[["fail","GPU-1"]]'
}

@test "an error that was stored while its case ran is counted once" {
    sensed 0 errors 2s
    equal "$(sql "SELECT counter, errors FROM error_events ORDER BY 1" | xargs)" "ecc_corrected|3.0 xid_events|1.0"
    equal "$(sql "SELECT min(revision) > 1 FROM sensor_log")" 1
}

@test "a card's part number, module, retired pages, recovery action and hot memory are recorded and judged" {
    sensed 0 "volta reset memory_heat"
    equal "$(rows health cards 'map([.part_number, .module_id, .remapped_rows, .retired_pages, .recovery_action])')" \
        '[["699-21010-0200-600",3,0,null,"none"],["699-21010-0200-600",4,null,3,"reset"]]'
    equal "$(metric memory_celsius) / $(sql "SELECT DISTINCT memory_celsius FROM readings ORDER BY 1" | xargs)" "60 93 / 60.0 93.0"
    of_sensors='map(select(.kind | IN("hot_memory", "recovery_action", "retired_pages")) | "\(.severity) \(.kind) \(.device_id)") | sort'
    equal "$(rows health alerts "$of_sensors")" '["fail recovery_action GPU-1","fail retired_pages GPU-1","warning hot_memory GPU-1"]'
    contains "$(verdict health)" "has 3 retired memory pages, and a retirement is pending"
    for pages in 59:warning 60:fail; do
        sql "UPDATE device SET service_record = json_object('retired_pages', ${pages%:*}, 'retirement', 'ok') WHERE device_id = 'GPU-1'"
        equal "$(rows health alerts "$of_sensors")" "[\"${pages#*:} retired_pages GPU-1\"]"
    done
}

@test "an old driver is read through the calls that it has" {
    sensed 0 "old_driver hot"
    equal "$(metric temperature_celsius) / $(metric throttled_share)" "50 91 / 0 1"
}

@test "under OpenCL, memtest learns from the sensors what is free" {
    echo '{devices: 0, measure: {max_time: 1ms}, benchmarks: [{benchmark: memtest, size: 10%, pattern: address}]}' >job.yaml
    POCL_MEMORY_LIMIT=1 GPUVET_CACHE_BYTES=65536 GPUVET_WORKER_DIR=$FAULTY GPUVET_AS_NVIDIA=1 LD_LIBRARY_PATH=$PREFIX/tests/nvml gpuvet run job.yaml
    equal "$(metric free_bytes) $(metric tested_bytes)" "$((832 << 20)) $(((768 << 20) / 10 & ~15))"
}

@test "a sensor that is not supported is NULL, never zero" {
    sensed 0 bare
    equal "$(metric sm_clock_mhz) / $(metric temperature_celsius) / $(metric ecc_corrected) / $(metric xid_events)" "1800 1800 / 50 - / 0 - / 0 -"
    equal "$(rows health cards 'map([.serial, .remapped_rows, .ecc_uncorrected])')" '[["serial-0",0,0],[null,null,null]]'
    contains "$(verdict health)" "device 1 has no counter for ECC errors"
}

@test "discovery counts the processes that use each card" {
    equal "$(echo '{"type": "discover"}' | GPUVET_AS_NVIDIA=1 GPUVET_NVML=busy LD_LIBRARY_PATH=$PREFIX/tests/nvml \
        "$FAULTY/gpuvet-worker-opencl" | jq -c '.devices | map(.processes // 0)')" "[0,2]"
}

@test "a card that is lost is flagged, and its neighbour is not" {
    sensed 0 lost
    equal "$(sql "SELECT instr(coalesce(flags, ''), 'gpu_lost') > 0 FROM results ORDER BY device_id" | xargs)" "0 1"
    equal "$(metric ecc_corrected)" "0 -"
    contains "$(verdict health)" "fell off the bus"
}

@test "without the library, its driver, the card or the wish, cases run and have no readings" {
    NVML_FOLDER=$PWD sensed 0 "" 10ms --db library.db
    sensed 0 no_driver 10ms --db driver.db
    sensed 0 "" 10ms --set telemetry=false --db wish.db
    for db in library driver wish; do
        equal "$(sql "SELECT count(*) FROM metrics WHERE name IN ('sm_clock_mhz', 'xid_events')" $db.db)" 0
    done
    sensed 0 absent
    equal "$(metric temperature_celsius)" "50 -"
}

@test "a card in exclusive-process mode makes a ring of copies take turns" {
    BENCHMARK=peer sensed 0 "" 0.1s
    BENCHMARK=peer sensed 0 exclusive 0.1s --db turns.db
    local groups="SELECT count(*), max(devices) FROM device_groups"
    equal "$(sql "$groups") $(sql "$groups" turns.db)" "1|2 2|1"
}
