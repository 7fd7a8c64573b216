#!/usr/bin/env bash
# Usage: scripts/dev/fuzz.sh [SECONDS [TARGET...]]
# Builds the targets of tests/fuzz with clang, and runs each that long (default: all, for 600 s).
# FUZZ_JOBS of them run at once. docs/fuzzing.md says what to do with a finding.
set -euo pipefail
cd "$(dirname "$0")/../.."

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(basename -s .c tests/fuzz/*.c)

cmake -S . -B build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS='-O1 -fsanitize=fuzzer-no-link' \
    -DCMAKE_BUILD_TYPE=Debug -DGPUVET_SANITIZE=ON -DGPUVET_FUZZ=ON -DGPUVET_TESTS=ON \
    -DGPUVET_CUDA=OFF >/dev/null
cmake --build build-fuzz --parallel "$(nproc)" --target "${targets[@]/#/fuzz_}" >/dev/null

# fuzz SECONDS TARGET
fuzz() {
    local out=build-fuzz/out/$2 verdict="no finding" status=0
    mkdir -p "$out/corpus"
    G_SLICE=always-malloc "build-fuzz/tests/fuzz/fuzz_$2" -max_total_time="$1" -max_len=4096 -timeout=60 \
        -close_fd_mask=2 -print_final_stats=1 -artifact_prefix="$out/" \
        "$out/corpus" "tests/fuzz/inputs/$2" &>"$out/log" || { status=1 verdict="FAILED, see $out/log"; }
    echo "$2: $(sed -n 's/^stat::number_of_executed_units: *//p' "$out/log" | tail -n 1) executions, $verdict"
    return "$status"
}
export -f fuzz

printf '%s\n' "${targets[@]}" | xargs -n 1 -P "${FUZZ_JOBS:-$(nproc)}" bash -c 'fuzz "$@"' - "$seconds"
