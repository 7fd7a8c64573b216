#!/usr/bin/env bash
# A run that is killed in the middle of a case leaves no process on the device, and resumes.
source "$(dirname "$0")/common.bash"

write_job <<'JOB'
measure: {max_time: 5ms}
benchmarks:
  - {benchmark: transfer, size: 4096}
  - {benchmark: flops, measure: {max_time: 2s, target_ci: 1e-9}}
JOB
gpuvet run job.yaml >/dev/null 2>log &
rank=$!
until grep -q '\[1/' log; do
    kill -0 "$rank" || fail "the run ended: $(cat log)"
    sleep 0.05
done
sleep 0.5
worker=$(tr -d ' ' <"/proc/$rank/task/$rank/children")
[[ $worker ]] || fail "the run has no worker"
kill -KILL "$rank"
wait "$rank" 2>/dev/null || true

holds_device() {
    [[ -n $(ls "/proc/$worker/fd" 2>/dev/null) ]] ||
        { [[ $kind == gpu ]] && nvidia-smi --query-compute-apps=pid --format=csv,noheader 2>/dev/null | grep -qx "$worker"; }
}
deadline=$((SECONDS + 10))
while holds_device; do
    ((SECONDS < deadline)) || fail "worker $worker outlived its rank"
    sleep 0.1
done

expect_none "the case that was killed has a result" "SELECT * FROM results WHERE benchmark = 'flops'"
gpuvet run job.yaml --resume >/dev/null 2>log || fail "the resumed run: $(cat log)"
expect_all "every case is there once" "status = 'ok' AND (SELECT count(*) FROM attempts) = $((2 * $(wc -w <<<"$backends")))"
expect_none "the run is not the one complete run" "SELECT * FROM runs WHERE state <> 'complete' OR done <> planned"
