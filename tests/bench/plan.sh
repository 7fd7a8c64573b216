#!/usr/bin/env bash
# The time and memory of `gpuvet plan`, at two sizes. Needs gpuvet on the PATH, and GNU time.
set -euo pipefail
for cases in 10000 100000; do
    echo "benchmarks: [{benchmark: transfer, direction: [h2d, d2h], size: {from: 1, to: $((cases / 2)), step: 1}}]" |
        env time -f "$cases cases: %e s, %M kB" gpuvet plan /dev/stdin 2>&1 >/dev/null | tail -n 1
done
