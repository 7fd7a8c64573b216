#!/usr/bin/env bash
# sm_share, cache: cold and duration.
source "$(dirname "$0")/common.bash"

run_job 0 <<'JOB'
measure: {max_time: 50ms}
benchmarks:
  - {benchmark: flops, sm_share: 50%}
  - {benchmark: fft, shape: 12x7, sm_share: 50%}
  - {benchmark: stream, size: 4MiB, cache: [warm, cold]}
  - {benchmark: fft, shape: 12x7, placement: in, cache: cold}
  - {benchmark: pipeline, size: 1MiB, cache: cold, duration: 0.5s, measure: {min_samples: 6}}
  - {benchmark: stream, size: 4MiB, duration: 1s}
JOB
confined="changed_conditions LIKE '%sm_share%'"
expect_all "every case is ok" "status = 'ok' OR ($confined AND backend = 'opencl' AND '$kind' = 'gpu' AND reason LIKE '%sub-devices%')"
if [[ $kind == cpu || $backends == *cuda* ]]; then
    expect_all "the count obtained is recorded" \
        "abs($(metric compute_units) - (SELECT compute_units FROM devices) / 2.0) <= 4" "$confined AND status = 'ok'"
    expect_all "half the multiprocessors have half the peak" "NOT $(flagged above_limit)" "$confined AND status = 'ok'"
fi
expect_all "cold data is not in the cache" "NOT instr(flags, 'in_cache') AND NOT $(flagged timers_differ)" "changed_conditions LIKE '%cold%'"
expect_all "the load is held, and checked on the way" \
    "stopped = 'duration' AND $(metric checks) >= 1 AND $(metric sustained_rate) > 0 AND $(metric burst_rate) > 0" \
    "changed_conditions LIKE '%duration%'"

# A fault that comes and goes between the first check and the last.
with_fault passing_element run_job 1 <<<'benchmarks: [{benchmark: transfer, size: 4096, duration: 1.5s}]'
expect_all "a passing fault is caught" "status = 'wrong' AND reason GLOB 'after [0-9]*ms, element*'"

run_job 0 <<<'benchmarks: [{benchmark: transfer, size: 4096, pause: 400ms, measure: {max_time: 5ms, min_samples: 6, timeout: 2s}}]'
expect_all "a pause is outside the samples and the timeout" "status = 'ok' AND samples = 6 AND seconds < 0.1"
