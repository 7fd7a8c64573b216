#!/usr/bin/env bash
# With share_devices, two ranks load the one device at the same time. Without it, one idles.
source "$(dirname "$0")/common.bash"

job='
measure: {max_time: 200ms}
benchmarks:
  - {benchmark: flops}
  - {benchmark: stream, size: 128MiB}
  - {benchmark: transfer, size: 16MiB}
'
launcher=(mpirun -n 2 --oversubscribe --bind-to none)

run_job 0 "${launcher[@]}" <<<"$job"
grep -q '1 of 2 ranks is idle' log || fail "no notice of the idle rank: $(cat log)"
expect_all "one rank measures" "status = 'ok' AND slot = 0 AND NOT $(flagged shared)"

run_job 0 "${launcher[@]}" <<<"share_devices: true$job"
expect_all "both ranks measure" "status = 'ok' AND slot = rank AND $(flagged shared)"
expect_all "both were under load throughout" "overlap > 0.999"
expect_none "a group is not two ranks on one device" \
    "SELECT * FROM device_groups WHERE members <> 2 OR devices <> 1 OR total_rate IS NULL"
expect_none "together they pass the device's peak" \
    "SELECT benchmark, backend, total_rate, peak_rate FROM device_groups JOIN
     (SELECT DISTINCT group_id, peak_rate FROM results) USING (group_id) WHERE total_rate > 1.3 * peak_rate"

GPUVET_FAULT_ONCE=$scratch/once with_fault crash run_job 1 "${launcher[@]}" <<'JOB'
share_devices: true
measure: {max_time: 5ms}
benchmarks: [{benchmark: transfer, size: 4096}]
JOB
expect_all "the partner of a crashed rank is flagged" "status = 'crashed' OR $(flagged little_overlap)" \
    "group_id IN (SELECT group_id FROM results WHERE status = 'crashed')"
expect_none "a broken group has a total" \
    "SELECT * FROM device_groups WHERE total_rate IS NOT NULL
     AND group_id IN (SELECT group_id FROM results WHERE status = 'crashed')"
