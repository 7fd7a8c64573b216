#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing for: build, test or lint.
# Without the right to install, it lists them and fails. apt's output is shown only if apt fails.
set -euo pipefail

# PACKAGE, or PACKAGE:COMMAND where the command may also come from a module.
build=(gcc:cc g++:c++ libc6-dev make:make cmake:cmake pkg-config:pkg-config libopenmpi-dev:mpicc
    openmpi-bin:mpirun libglib2.0-dev libjansson-dev libyaml-dev libsqlite3-dev ocl-icd-opencl-dev
    libvkfft-dev libclblast-dev libhwloc-dev libcsv-dev gnuplot-nox:gnuplot)
test=(pocl-opencl-icd libcmocka-dev bats:bats jq:jq sqlite3:sqlite3 oclgrind:oclgrind procps:pgrep
    chromium:chromium dpkg-dev:dpkg-shlibdeps man-db:man environment-modules
    python3-jsonschema python3-yaml fonts-dejavu-core locales time eatmydata:eatmydata hpcc:hpcc
    prometheus:promtool)
# Only root can start the tests' private Slurm.
((EUID != 0)) || test+=(slurmctld:slurmctld slurmd:slurmd slurm-client:sbatch munge:munged iproute2:ip)
lint=(git:git clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck)

case ${1:-} in
build)
    wanted=("${build[@]}")
    [[ -e /dev/nvidiactl || -e /dev/kfd ]] || wanted+=(pocl-opencl-icd)
    ;;
test) wanted=("${build[@]}" "${test[@]}") ;;
lint) wanted=("${build[@]}" "${test[@]}" "${lint[@]}") ;;
*)
    echo "usage: $0 build|test|lint" >&2
    exit 2
    ;;
esac

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu: install what docs/install.md lists." >&2
    exit 0
fi

missing=()
for entry in "${wanted[@]}"; do
    if [[ $entry == *:* ]]; then
        command -v "${entry#*:}" >/dev/null || missing+=("${entry%:*}")
    elif [[ $(dpkg-query -W -f '${db:Status-Status}' "$entry" 2>/dev/null) != installed* ]]; then
        missing+=("$entry")
    fi
done
((${#missing[@]})) || exit 0

install_missing() {
    local as_root=() log
    if ((EUID != 0)); then
        as_root=(sudo)
        if ! sudo -n true 2>/dev/null && ! { [[ -t 0 ]] && command -v sudo >/dev/null && sudo -v; }; then
            echo "You have no right to install them. Ask an administrator to run:"
            echo "  apt-get install ${missing[*]}"
            return 1
        fi
    fi
    echo "Installing them with apt."
    if ! log=$(exec 2>&1 && "${as_root[@]}" apt-get update -q && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -q --no-install-recommends "${missing[@]}"); then
        printf '%s\n' "$log" "apt could not install the packages. Its output is above."
        return 1
    fi
}

echo "Missing packages: ${missing[*]}" >&2
if ! install_missing >&2; then
    # Only the charts need gnuplot, so a user who cannot install it can still build and measure.
    [[ $1 == build && ${missing[*]} == gnuplot-nox ]] || exit 1
    echo "Going on without gnuplot. The HTML page will have no charts." >&2
fi
