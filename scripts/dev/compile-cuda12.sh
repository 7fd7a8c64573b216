#!/usr/bin/env bash
# Compiles the CUDA back end with CUDA 12, the last that builds for cards before sm_75.
# The toolkit comes from conda-forge, through micromamba, and stays in build-cuda12/toolkit.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/dev/install-packages.sh build
toolkit=$PWD/build-cuda12/toolkit
if [[ ! -x $toolkit/bin/cuobjdump ]]; then
    command -v micromamba >/dev/null || { echo "$0 needs micromamba on the PATH" >&2 && exit 1; }
    micromamba create --quiet --yes --prefix "$toolkit" --override-channels --channel conda-forge \
        cuda-version=12.9 cuda-nvcc-impl cuda-cuobjdump cuda-cudart-static cuda-driver-dev libcufft-dev libcublas-dev
fi

cmake -S . -B build-cuda12 -DGPUVET_WERROR=ON -DGPUVET_CUDA=ON -DGPUVET_OPENCL=OFF -DGPUVET_VKFFT=OFF \
    -DGPUVET_TESTS=OFF -DCUDAToolkit_ROOT="$toolkit/targets/$(uname -m)-linux" -DCMAKE_CUDA_COMPILER="$toolkit/bin/nvcc"
cmake --build build-cuda12 --parallel "$(nproc)" --target gpuvet-worker-cuda

# A GTX 980 Ti is sm_52.
"$toolkit/bin/cuobjdump" --list-elf build-cuda12/libexec/gpuvet/gpuvet-worker-cuda | grep sm_52
echo "CUDA 12 builds the back end, for sm_52 too."
