#!/usr/bin/env bash
# On a card whose peaks are known: no honest result passes them, and a timer that lies is flagged.
source "$(dirname "$0")/common.bash"
[[ $backends == *cuda* ]] || skip "the peaks of this GPU are not known"

job='
measure: {max_time: 100ms, timeout: 20s}
benchmarks:
  - {benchmark: flops, precision: [fp32, fp64]}
  - {benchmark: stream, kernel: [read, write], size: 60%}
  - {benchmark: transfer, direction: [h2d, d2h], memory: [pinned, mapped], size: 64MiB}
'
run_job 0 <<<"$job"
expect_all "the device is named by its UUID" "device_id GLOB '[GM][PI][UG]-????????-????-*'"
expect_all "every result is plausible" \
    "status = 'ok' AND NOT $(flagged above_limit) AND NOT $(flagged in_cache) AND NOT $(flagged timers_differ)"
expect_all "every result has a peak" "peak_rate > 0"

with_fault fast_timer run_job 0 <<<"$job"
expect_all "a timer that lies is flagged" "$(flagged timers_differ)"
expect_all "a rate past the limit is flagged" "$(flagged above_limit)" "benchmark <> 'transfer'"

# From 256 MiB on, Hopper gets cache hints and wider groups. This size ends within a pack.
run_job 0 <<<'benchmarks: [{benchmark: stream, kernel: [scale, add, triad, read], precision: [fp32, fp64], size: 268451868, measure: {max_time: 5ms}}]'
expect_all "large arrays of an odd size are right" "status = 'ok'"
