#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
#
#   scripts/test.sh            every test as released, then again under the sanitizers
#   scripts/test.sh --quick    as released only, and without the slow tests
#
# Other arguments go to ctest, as in: scripts/test.sh -L gpu
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/dev/install-packages.sh test

# Both builds run the same kernels, so PoCL has to compile each only once.
export POCL_CACHE_DIR=$PWD/build/pocl-cache

# build FOLDER [CMAKE_OPTION...]
build() {
    cmake -S . -B "$1" -DGPUVET_WERROR=ON -DGPUVET_TESTS=ON -DGPUVET_OPENCL=ON -DGPUVET_VKFFT=ON "${@:2}"
    cmake --build "$1" --parallel "$(nproc)"
}

# run_tests FOLDER [CTEST_OPTION...]: three tests a core, since many of them mostly wait.
run_tests() {
    ctest --test-dir "$1" --output-on-failure --parallel $((3 * $(nproc))) "${@:2}"
}

build build
if [[ ${1:-} == --quick ]]; then
    run_tests build --label-exclude slow "${@:2}"
    exit
fi
run_tests build "$@"

# NVIDIA's driver does not start under the address sanitizer.
build build-sanitized -DGPUVET_SANITIZE=ON -DGPUVET_CUDA=OFF -DCMAKE_BUILD_TYPE=Debug
run_tests build-sanitized --label-exclude 'gpu|release' "$@"
