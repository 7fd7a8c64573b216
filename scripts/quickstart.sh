#!/usr/bin/env bash
# Installs what is missing, builds, runs jobs/quick.yaml under MPI and prints the report.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/dev/install-packages.sh build
echo "Building in build/" >&2
mkdir -p build
if ! { cmake -S . -B build && cmake --build build --parallel "$(nproc)" --target programs; } \
    >build/quickstart.log 2>&1; then
    cat build/quickstart.log >&2
    exit 1
fi
sed -n 's/^-- gpuvet: /  /p' build/quickstart.log | grep -v TESTS >&2

# Open MPI refuses root, which is the usual user in a container or on a rented GPU machine.
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
status=0
run=$(mpirun -n 1 --bind-to none build/bin/gpuvet run jobs/quick.yaml --format csv |
    sed -n '2s/,.*//p') || status=$?
if [[ -n $run ]]; then
    echo
    build/bin/gpuvet report --select "run:$run"
    printf '\nThe results are in %s. Next: build/bin/gpuvet --help\n' "$PWD/gpuvet.db" >&2
fi
exit "$status"
