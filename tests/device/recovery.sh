#!/usr/bin/env bash
# A crash, a hang or an error costs one case, and a case that is too large is skipped.
source "$(dirname "$0")/common.bash"

size="json_extract(params, '$.size')"
for fault in crash:crashed:'%signal 6%a planted crash' hang:timeout:'%measure.timeout%' \
    error:error:'a planted error'; do
    IFS=: read -r name status reason <<<"$fault"
    GPUVET_FAULT_SIZE=8192 with_fault "$name" run_job 1 <<'JOB'
measure: {max_time: 5ms}
benchmarks:
  - {benchmark: transfer, size: 4096}
  - {benchmark: transfer, size: 8192, measure: {timeout: 2s}}
  - {benchmark: transfer, size: 16384}
JOB
    expect_all "a $name is recorded" "status = '$status' AND reason LIKE '$reason'" "$size = 8192"
    expect_all "the run goes on after a $name" "status = 'ok'" "$size = 16384"
done

POCL_MEMORY_LIMIT=1 run_job 0 <<'JOB'
measure: {max_time: 5ms, timeout: 20s}
benchmarks:
  - {benchmark: stream, size: [4TiB, 100%]}
  - {benchmark: fft, shape: 65536x65536, batch: 64}
  - {benchmark: transfer, size: 4096}
JOB
expect_all "what does not fit is skipped" "status = 'skipped' AND (reason LIKE '%memory%' OR reason LIKE '%buffer%')" \
    "benchmark <> 'transfer'"
expect_all "the run goes on after a skip" "status = 'ok'" "benchmark = 'transfer'"
