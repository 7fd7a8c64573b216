#!/usr/bin/env bash
# Installs what is missing, builds and runs the tests: as released, then under the sanitizers.
# Arguments go to ctest, as in: scripts/test.sh -L gpu
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/dev/install-packages.sh test

build_and_test() {
    local folder=$1
    cmake -S . -B "$folder" -DGPUVET_WERROR=ON -DGPUVET_TESTS=ON -DGPUVET_OPENCL=ON \
        -DGPUVET_VKFFT=ON "${@:2}"
    cmake --build "$folder" --parallel "$(nproc)"
    ctest --test-dir "$folder" --output-on-failure "${ctest_arguments[@]}"
}

ctest_arguments=("$@")
build_and_test build
# NVIDIA's driver does not start under the address sanitizer.
ctest_arguments+=(--label-exclude 'gpu|release')
build_and_test build-sanitized -DGPUVET_SANITIZE=ON -DGPUVET_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug
