#!/usr/bin/env bats
# Plain CMake, as on a cluster, and the set-up scripts.
load common

@test "an install can be moved, and holds no tests unless asked" {
    cmake --install "$PREFIX" --prefix "$PWD/first"
    equal "$(find first -path '*tests*')" ""
    cmake --install "$PREFIX" --prefix "$PWD/first" --component tests
    mv first "moved here"
    job
    mpirun -n 2 "$PWD/moved here/bin/gpuvet" run job.yaml
    ln -s "moved here/bin/gpuvet" link
    contains "$(./link report)" "6 cases on 2 devices"
    contains "$(./link list)" "$PWD/moved here/share/gpuvet/reports/summary.sql"
    ./link plan "moved here/share/gpuvet/jobs/quick.yaml"

    unset GPUVET_PREFIX
    "moved here/libexec/gpuvet/tests/recovery.sh" cpu
    run -77 "moved here/bin/gpuvet-gpu-tests"
    contains "$output" "SKIPPED: there is no gpu device"
    contains "$(ctest --test-dir "moved here/libexec/gpuvet/tests" -L gpu)" "(Skipped)"
}

@test "gpuvet itself links no GPU library" {
    equal "$(ldd "$PREFIX/bin/gpuvet" | grep_or_none -iE 'cuda|cufft|opencl')" ""
}

@test "a build without CUDA and VkFFT says what it lacks" {
    cmake -S "$ROOT" -B plain -DGPUVET_CUDA=OFF -DGPUVET_VKFFT=OFF -DGPUVET_TESTS=OFF \
        -DGPUVET_WERROR=ON -DCMAKE_BUILD_TYPE=None
    # Those options change only the workers, so gpuvet itself need not be built again.
    cmake --build plain --parallel 2 --target gpuvet-worker-opencl
    export GPUVET_WORKER_DIR=$PWD/plain/libexec/gpuvet
    job 'devices: 0'
    says 0 "built without VkFFT" gpuvet run job.yaml --set 'benchmarks.0={benchmark: fft}'
    says 0 "cuda is unavailable: gpuvet was built without it" gpuvet devices
}

@test "without the right to install, the set-up lists the packages and stops" {
    mkdir shims
    printf '#!/bin/sh\nexit 1\n' | tee shims/sudo >shims/dpkg-query
    chmod +x shims/*
    as_user=()
    ((EUID != 0)) || as_user=(setpriv --reuid 65534 --regid 65534 --clear-groups)
    chmod a+rx .
    says 1 "apt-get install libc6-dev libglib2.0-dev" "${as_user[@]}" \
        env PATH="shims:$PATH" bash -s build <"$ROOT/scripts/dev/install-packages.sh"
}
