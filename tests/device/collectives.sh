#!/usr/bin/env bash
# Collectives through MPI between ranks on the device: right answers, and planted wrong ones.
source "$(dirname "$0")/common.bash"

head='
share_devices: true
measure: {max_time: 1ms, min_samples: 6}
benchmarks:'
operations='operation: [all_reduce, all_gather, reduce_scatter, all_to_all, broadcast]'
launcher=(mpirun --oversubscribe --bind-to none -n)

# Three members split an all-reduce unevenly, and two elements leave one member without any.
run_job 0 "${launcher[@]}" 3 <<<"$head
  - {benchmark: collective, $operations, size: 300008}
  - {benchmark: collective, size: 16, precision: fp64, duration: 100ms}
  - {benchmark: collective, operation: [all_reduce, broadcast], size: 12583000, precision: fp64, path: host}"
expect_all "every case is ok" "status = 'ok' AND overlap > 0.999 AND json_extract(facts, '$.transport') LIKE '%MPI%'"
expect_all "all members have the group's rate" "rate = (SELECT total_rate FROM device_groups WHERE group_id = results.group_id)"
expect_none "members agree on the number of operations" "SELECT 1 FROM results GROUP BY group_id
    HAVING min($(metric operations_per_sample)) < max($(metric operations_per_sample))"

# One member has the fault. It is the first to start.
for plant in element@1 nothing@0 late_nothing@0; do
    GPUVET_FAULT_ONCE=$plant GPUVET_FAULT_AT=${plant#*@} with_fault "${plant%@*}" run_job 1 "${launcher[@]}" 2 <<<"$head
  - {benchmark: collective, size: 300008}"
    expect_all "$plant is caught" "status = 'wrong' AND cause = 'device' AND reason LIKE '%should be%'" "status NOT IN ('ok', 'skipped')"
    expect_all "$plant ends the case for the other member" "cause = 'group' AND reason LIKE '%in its group, failed%'" "status = 'skipped'"
done
