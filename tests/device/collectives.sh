#!/usr/bin/env bash
# collective and fft_distributed through MPI between ranks on the device: right answers, and planted wrong ones.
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

# Neither 13 rows nor 35 columns divide by three, and 50 rows span several tiles.
run_job 0 "${launcher[@]}" 3 <<<"$head
  - {benchmark: fft_distributed, shape: 13x7x5, precision: fp32}
  - {benchmark: fft_distributed, shape: 50x64}"
expect_all "a transform over three members is right" "status = 'ok' AND members = 3 AND $(metric error_of_tolerance) BETWEEN 1e-5 AND 0.5"
expect_all "the shares of its stages add up" "abs($(metric compute_share) + $(metric exchange_share) - 1) < 1e-9"

# One member has the fault. It is the first to start.
for trial in 'element@1 collective, size: 300008' 'late_nothing@0 collective, size: 300008' \
    'late_element@0.4 fft_distributed, shape: 50x64' 'nothing@0 fft_distributed, shape: 50x64'; do
    plant=${trial%% *}
    GPUVET_FAULT_ONCE=$plant GPUVET_FAULT_AT=${plant#*@} with_fault "${plant%@*}" run_job 1 "${launcher[@]}" 2 <<<"$head
  - {benchmark: ${trial#* }}"
    expect_all "$plant is caught" "status = 'wrong' AND cause = 'device' AND reason LIKE '%should be%'" "status NOT IN ('ok', 'skipped')"
    expect_all "$plant ends the case for the other member" "cause = 'group' AND reason LIKE '%in its group, failed%'" "status = 'skipped'"
done
