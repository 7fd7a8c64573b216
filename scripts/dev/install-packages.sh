#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing for: build, test or lint.
# Without the right to, it lists them and fails.
set -euo pipefail

# PACKAGE, or PACKAGE:COMMAND where the command may also come from a module.
build=(gcc:cc g++:c++ libc6-dev make:make cmake:cmake pkg-config:pkg-config libopenmpi-dev:mpicc
    openmpi-bin:mpirun libglib2.0-dev libjansson-dev libyaml-dev libsqlite3-dev ocl-icd-opencl-dev
    libvkfft-dev libhwloc-dev libcsv-dev)
test=(pocl-opencl-icd libcmocka-dev bats:bats jq:jq sqlite3:sqlite3 oclgrind:oclgrind procps:pgrep
    gnuplot-nox:gnuplot chromium:chromium dpkg-dev:dpkg-shlibdeps man-db:man environment-modules
    python3-jsonschema python3-yaml fonts-dejavu-core locales time)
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

echo "Missing packages: ${missing[*]}" >&2
as_root=()
if ((EUID != 0)); then
    as_root=(sudo)
    if ! sudo -n true 2>/dev/null && ! { [[ -t 0 ]] && command -v sudo >/dev/null && sudo -v; }; then
        echo "You have no right to install them. Ask an administrator to run:" >&2
        echo "  apt-get install ${missing[*]}" >&2
        exit 1
    fi
fi
echo "Installing them." >&2
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
