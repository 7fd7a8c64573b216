#!/usr/bin/env bash
# stream, flops and transfer are right with every parameter, at odd sizes, and count as documented.
source "$(dirname "$0")/common.bash"

run_job 0 <<'JOB'
measure: {max_time: 5ms}
benchmarks:
  - benchmark: stream
    kernel: [copy, scale, add, triad, dot, read, write]
    precision: [fp32, fp64]
    size: [8, 4099, 32KiB, 3000017]
  - benchmark: flops
    precision: [fp32, fp64]
    intensity: [0.25, 17.75, max]
  - benchmark: transfer
    direction: [h2d, d2h, both, d2d]
    memory: [pinned, pageable, mapped]
    size: [1, 4099, 3000017]
JOB

expect_all "every case is ok" "status = 'ok' AND rate_low <= rate AND rate <= rate_high"
expect_all "every back end names the card alike" "device_id = (SELECT device_id FROM devices)"
expect_none "a back end lacks some work" \
    "SELECT workload_key FROM results GROUP BY 1 HAVING count(DISTINCT backend) <> $(wc -w <<<"$backends")"

size="json_extract(params, '$.size')"
width="iif(json_extract(params, '$.precision') = 'fp64', 8, 4)"
amount="rate * 1e9 * seconds"
expect_all "stream counts whole elements of each array" \
    "abs($amount - $size / $width * $width * CASE json_extract(params, '$.kernel')
         WHEN 'add' THEN 3 WHEN 'triad' THEN 3 WHEN 'read' THEN 1 WHEN 'write' THEN 1 ELSE 2 END) < 0.01" \
    "benchmark = 'stream'"
expect_all "transfer counts both and d2d twice" \
    "abs($amount - $size * iif(json_extract(params, '$.direction') IN ('both', 'd2d'), 2, 1)) < 0.01" \
    "benchmark = 'transfer'"
expect_all "flops has the intensity asked for" \
    "abs(flops / bytes - json_extract(params, '$.intensity')) < 1e-9 AND abs($amount / flops - 1) < 1e-9" \
    "benchmark = 'flops' AND json_extract(params, '$.intensity') <> 'max'"
expect_all "both gives each direction's rate" \
    "(SELECT count(*) FROM metrics WHERE result_id = results.result_id
      AND name IN ('h2d_rate', 'd2h_rate') AND value >= results.rate / 2 * 0.999999) = 2" \
    "json_extract(params, '$.direction') = 'both'"
expect_all "small arrays are flagged" "$(flagged in_cache) OR $(flagged maybe_in_cache)" \
    "benchmark = 'stream' AND $size < 50000"
expect_all "the samples are kept, and give the median" \
    "(SELECT count(*) = results.samples AND sum(s.seconds < results.seconds * 0.9999999) <= count(*) / 2
             AND sum(s.seconds > results.seconds * 1.0000001) <= count(*) / 2
      FROM samples AS s WHERE s.result_id = results.result_id) AND samples >= 10"
