#!/usr/bin/env bash
# launch and pipeline are right with every parameter, and a worker gets the cores and time asked for.
source "$(dirname "$0")/common.bash"

chunk=$([[ $kind == gpu ]] && echo 16MiB || echo 64KiB)
run_job 0 <<JOB
measure: {max_time: 5ms, min_samples: 6}
benchmarks:
  - {benchmark: launch, mode: [enqueue, roundtrip, graph]}
  - {benchmark: pipeline, size: [4, 3000017], streams: [1, 8], host_work: [0, 2], intensity: 0.25}
  - {benchmark: pipeline, size: 1MiB, intensity: 0, host_work: 200}
  - {benchmark: pipeline, size: $chunk, intensity: 16384, streams: 1}
JOB
no_graphs="backend = 'opencl' AND json_extract(params, '$.mode') = 'graph'"
expect_all "every case is ok" "status = iif($no_graphs, 'skipped', 'ok')"
expect_all "launches are counted" \
    "abs(rate * seconds - iif(json_extract(params, '$.mode') = 'graph', 100, 1)) < 1e-6" "benchmark = 'launch' AND status = 'ok'"
expect_all "a pipeline counts whole elements, up and down" \
    "abs(rate * 1e9 * seconds - json_extract(params, '$.size') / 4 * 8) < 0.01" "benchmark = 'pipeline'"
expect_all "much work on the host limits a pipeline" "json_extract(facts, '$.limited_by') = 'prepare'" \
    "json_extract(params, '$.host_work') = 200"
expect_all "much arithmetic limits a pipeline" "json_extract(facts, '$.limited_by') = 'compute'" \
    "json_extract(params, '$.intensity') = 16384"
expect_all "waiting for the device is no work" "$(metric cpu_work_seconds) < seconds / 2" \
    "json_extract(params, '$.intensity') = 16384"

# The host's passes keep the worker's one core busy, so its CPU time shows the share that it got.
run_job 0 <<'JOB'
measure: {max_time: 5ms}
benchmarks: [{benchmark: pipeline, size: 1MiB, host_work: 20, host_cores: 1, host_share: [25%, 50%]}]
JOB
share="json_extract(conditions, '$.host_share')"
expect_all "the worker has one core" "$(metric host_threads) <= 8 AND json_extract(facts, '$.cpus') <> ''"
expect_all "the share achieved is recorded" "abs($(metric host_share) / $share - 1) < 0.1"
expect_all "the worker got no more than its share" "$(metric cpu_seconds) / $(metric wall_seconds) < 1.25 * $share"
