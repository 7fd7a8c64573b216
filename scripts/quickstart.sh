#!/usr/bin/env bash
# Installs what is missing, builds, runs jobs/quick.yaml under MPI and prints the report.
# The output of apt and of the compiler is shown only if they fail.
set -euo pipefail
cd "$(dirname "$0")/.."

echo "[1/3] Checking the packages" >&2
scripts/dev/install-packages.sh build

echo "[2/3] Building in build/" >&2
mkdir -p build
if ! { cmake -S . -B build && cmake --build build --parallel "$(nproc)" --target programs; } \
    >build/quickstart.log 2>&1; then
    cat build/quickstart.log >&2
    echo "The build failed. Its output is above, and in $PWD/build/quickstart.log." >&2
    exit 1
fi
sed -n 's/^-- gpuvet: /  /p' build/quickstart.log | grep -v TESTS >&2

echo "[3/3] Measuring jobs/quick.yaml" >&2
# Open MPI refuses root, which is the usual user in a container or on a rented GPU machine.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
status=0
run=$(mpirun -n 1 --bind-to none build/bin/gpuvet run jobs/quick.yaml --format csv |
    sed -n '2s/,.*//p') || status=$?
if [[ -n $run ]]; then
    echo
    build/bin/gpuvet report --select "run:$run"
    printf '%s\n' "" "The results are in $PWD/gpuvet.db. To use gpuvet from any folder:" \
        "  export PATH=$(printf %q "$PWD/build/bin"):\$PATH" \
        "  gpuvet --help" >&2
fi
exit "$status"
