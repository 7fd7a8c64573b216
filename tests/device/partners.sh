#!/usr/bin/env bash
# exchange between two ranks on the device, and peer with the device as its own peer.
source "$(dirname "$0")/common.bash"

job='
share_devices: true
measure: {max_time: 5ms, min_samples: 6}
benchmarks:
  - {benchmark: exchange, size: [1, 3000008], path: [device, host]}
'
launcher=(mpirun -n 2 --oversubscribe --bind-to none)
run_job 0 "${launcher[@]}" <<<"$job"
expect_all "every exchange is ok" "status = 'ok' AND overlap > 0.999 AND json_extract(facts, '$.transport') <> ''"
expect_all "it counts what was sent" "abs(rate * 1e9 * seconds - json_extract(params, '$.size')) < 0.01"

for plant in element nothing late_nothing; do
    with_fault $plant run_job 1 "${launcher[@]}" <<<"${job/size: \[*\]/size: 3000008}"
    expect_all "$plant is caught" "status IN ('wrong', 'skipped')"
    expect_all "$plant is explained" "reason LIKE '%in what arrived from the partner, element%'" "status = 'wrong'"
done

# No job makes a device its own peer, so the worker is asked directly.
id=$(gpuvet query --format csv "SELECT device_id FROM devices" | tail -n 1)
for backend in $backends; do
    for direction in send receive both; do
        "$prefix/libexec/gpuvet/gpuvet-worker-$backend" >answer <<<"{\"type\": \"measure\", \"backend\": \"$backend\", \
            \"device\": {\"id\": \"$id\"}, \"peer\": {\"id\": \"$id\"}, \"benchmark\": \"peer\", \
            \"params\": {\"size\": 3000017, \"direction\": \"$direction\"}, \"measure\": {\"max_time\": 0.01, \"timeout\": 60}}"
        grep -q '"status":"ok"' answer || fail "peer $direction under $backend: $(cat answer)"
    done
done
