#!/usr/bin/env bash
# Kills a simulated run so many times, at seeded random moments, and resumes it each time. Fails if a
# committed result is lost, one is there twice, or the database is damaged.
#
#   kills.sh COUNT      in an empty folder, after a build with the tests
set -euo pipefail
build=${GPUVET_PREFIX:-$(cd "$(dirname "$0")/../../build" && pwd)}
PATH=$build/bin:$PATH
# With this delay, the run cannot end before the kills do.
export GPUVET_WORKER_DIR=$build/tests/simulated GPUVET_SIMULATION='{"devices": 4, "delay": 0.0004}'
unset CUDA_VISIBLE_DEVICES
RANDOM=1
echo "{repeats: $1, benchmarks: [{benchmark: transfer, size: {from: 1, to: 100, step: 1}}]}" >kills.yaml

ask() {
    gpuvet query --db kills.db --format csv "$1" | tail -n +2
}

: >before
in_commit=0
for ((kill = 0; kill < $1; kill++)); do
    gpuvet run kills.yaml --db kills.db --resume >/dev/null 2>&1 &
    sleep "0.$(printf %03d $((RANDOM % 150)))"
    kill -KILL $!
    wait $! 2>/dev/null || true
    [[ ! -e kills.db-journal ]] || in_commit=$((in_commit + 1))
    # Every other time, the run itself has to clear up after the last.
    if ((kill % 2)) && ask 'SELECT result_id FROM attempts ORDER BY 1' >after 2>/dev/null; then
        [[ -z $(LC_ALL=C comm -23 before after) ]]
        mv after before
    fi
done
gpuvet run kills.yaml --db kills.db --resume >/dev/null 2>&1
[[ -z $(ask 'SELECT result_id FROM attempts ORDER BY 1' | LC_ALL=C comm -23 before -) ]]
[[ $(ask 'PRAGMA integrity_check') == ok ]]
found=$(ask "SELECT count(DISTINCT run_id), count(*), count(DISTINCT device_id || params || repeat),
             (SELECT count(*) FROM samples) FROM attempts")
echo "$1 kills, $in_commit of them in a commit; runs, results, distinct pieces, samples: $found"
[[ $found == "1,$(($1 * 400)),$(($1 * 400)),$(($1 * 4000))" ]]
