#!/usr/bin/env bats
# What scripts/quickstart.sh shows and what it keeps back, with stand-ins for apt, sudo and the build.
load common

# stand_in COMMAND SCRIPT
stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"shims/$1"
    chmod +x "shims/$1"
}

# A copy of the scripts, on a machine that has every package but gnuplot. The real apt is not on its PATH.
# shellcheck disable=SC2016
checkout() {
    mkdir -p scripts/dev jobs build shims
    cp "$ROOT/scripts/quickstart.sh" scripts/
    cp "$ROOT/scripts/dev/install-packages.sh" scripts/dev/
    cp "$ROOT/jobs/quick.yaml" jobs/
    ln -s "$PREFIX/bin" build/bin
    for command in bash env dirname mkdir nproc cat sed grep; do
        ln -s "$(type -P "$command")" shims/
    done
    for command in cc c++ make pkg-config mpicc; do
        stand_in "$command" true
    done
    export WHOLE_PATH=$PATH
    stand_in mpirun 'PATH=$WHOLE_PATH; exec mpirun "$@"'
    stand_in dpkg-query 'echo installed'
    stand_in sudo '[ "$1" = -n ] || exec "$@"'
    stand_in apt-get 'echo "$*" >>apt-calls; echo chatter of apt; echo chatter of dpkg >&2'
    stand_in cmake '[ "$1" = --build ] || echo "-- gpuvet: with OPENCL"; echo chatter of cmake; echo chatter of the compiler >&2'
    simulate '{}'
}

quickstart() {
    PATH=$PWD/shims scripts/quickstart.sh
}

@test "quickstart shows its steps and the report, installs gnuplot, and keeps back what apt and the compiler say" {
    checkout
    says 0 "The results are in $PWD/gpuvet.db" quickstart
    equal "$(head -n 6 stderr)" "[1/3] Checking the packages
Missing packages: gnuplot-nox
Installing them with apt.
[2/3] Building in build/
  with OPENCL
[3/3] Measuring jobs/quick.yaml"
    equal "$(tail -n 1 apt-calls)" "install -y -q --no-install-recommends gnuplot-nox"
    contains "$(cat stdout)" "Simulated GPU"
    [[ $(cat stdout stderr) != *chatter* ]]
    contains "$(cat build/quickstart.log)" "chatter of the compiler"
}

@test "if apt fails, quickstart shows apt's output and stops" {
    checkout
    rm shims/make
    stand_in apt-get 'echo Reading package lists; echo "E: no space left" >&2; exit 100'
    says 1 $'Reading package lists\nE: no space left\napt could not install' quickstart
    [[ ! -e build/quickstart.log ]]
}

@test "if only gnuplot cannot be installed, quickstart says so and measures" {
    checkout
    stand_in apt-get 'exit 100'
    says 0 "Going on without gnuplot" quickstart
    contains "$(cat stdout)" "Simulated GPU"
}

@test "if the build fails, quickstart shows the compiler's output and stops" {
    checkout
    stand_in cmake 'echo "main.c:1: error: planted" >&2; exit 2'
    says 1 $'main.c:1: error: planted\nThe build failed' quickstart
    [[ ! -e gpuvet.db ]]
}
