#!/usr/bin/env bash
# Records a release for tests/cli/released.bats: record.sh BUILD_OF_THE_RELEASE FOLDER
#
# FOLDER gets database.sql, a database that the release wrote, and interface.txt, from describe.sh.
# Simulated cards fill the database, so that the reports' sections have rows.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
support=$here/../support
prefix=$(realpath "$1")
mkdir -p "$2"
folder=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
export PATH=$scratch/shims:$prefix/bin:$PATH GPUVET_PREFIX=$prefix GPUVET_WORKER_DIR=$scratch/workers
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_mpi_yield_when_idle=1 HWLOC_XMLFILE=$scratch/server.xml
mkdir shims workers
ln -s "$prefix/tests/simulated/gpuvet-worker-cuda" workers/gpuvet-worker-cuda
ln -s "$prefix/tests/simulated/gpuvet-worker-cuda" workers/gpuvet-worker-opencl
"$support/server-xml.sh" 8 "0,1,nic" "2" >server.xml

# measure VENDOR NODES SIMULATION JOB [OPTION...]: the planted faults may fail the run.
measure() {
    echo "$4" >job.yaml
    GPUVET_SIMULATION=$3 mpirun -n "$2" --bind-to none "$support/as-node.sh" \
        gpuvet run job.yaml --set "tags.vendor=$1" "${@:5}" || (($? != 2))
}
h100='{"model": "NVIDIA H100 80GB HBM3"}'

# A delivery of three nodes: one card is slow, one is wrong, one driver differs, and one card goes missing.
acceptance='{name: acceptance, benchmarks: [{benchmark: flops, precision: [fp32, fp64]},
  {benchmark: stream, size: 1GiB}, {benchmark: fft, batch: 32}, {benchmark: transfer, size: 64MiB},
  {benchmark: launch, mode: roundtrip}]}'
faults="$h100"', {"host": "node002", "device": 1, "benchmark": "stream", "speed": 0.7},
  {"host": "node003", "device": 0, "benchmark": "fft", "fault": "wrong"}, {"host": "node003", "driver": "2.0"},
  {"benchmark": "launch", "device": 0, "speed": 0.5}, {"benchmark": "launch", "device": 1, "speed": 2}'
measure acme 3 "{\"devices\": 3, \"plants\": [$faults]}" "$acceptance"
measure acme 3 "{\"devices\": 3, \"plants\": [$faults]}" "$acceptance" --retry-failed
measure acme 3 "{\"devices\": 3, \"plants\": [$h100, {\"host\": \"node003\", \"device\": 2, \"absent\": 1}]}" \
    '{name: burn-in, benchmarks: [{benchmark: stream, size: 1GiB, concurrency: node, duration: 10s}]}'

# The studies, on a second vendor's server, whose first two cards share a switch.
server='"devices": 3, "limits": [{"devices": [0, 1], "rate": 24}],
  "plants": ['$h100', {"serial": 1}, {"benchmark": "launch", "cores": 0.5}, {"work": "1009x1009", "speed": 0.2},
             {"benchmark": "gemm", "throttled_by": "thermal", "keeps": 0.7}]'
measure orbit 1 "{$server}" '{name: server, benchmarks: [
  {benchmark: transfer, size: 64MiB, concurrency: [pairs, node]}, {benchmark: transfer, size: 64MiB, numa: far},
  {benchmark: transfer, size: 64MiB, concurrency: 4}, {benchmark: peer}, {benchmark: exchange, concurrency: pairs}]}'
measure orbit 1 "{$server}" '{name: card, devices: 0, benchmarks: [
  {benchmark: transfer, size: [4KiB, 1MiB]}, {benchmark: transfer, size: 64MiB, memory: pageable},
  {benchmark: launch, host_cores: 1, host_share: [100%, 25%]}, {benchmark: launch, host_cores: 999},
  {benchmark: fft, shape: [1009x1009, 1024x1024], precision: [fp32, fp64]},
  {benchmark: fft, batch: 32}, {benchmark: fft, backend: opencl}, {benchmark: flops, backend: [cuda, opencl]},
  {benchmark: mandelbrot, backend: opencl},
  {benchmark: fft_step, data: [resident, roundtrip], launch: [direct, graph]}, {benchmark: gemm, duration: 10s}]}'
scaling='{name: scaling, benchmarks: [{benchmark: pipeline, concurrency: [alone, cluster]},
  {benchmark: exchange, pattern: ring, path: [device, host], concurrency: cluster},
  {benchmark: transfer, size: 64MiB, network: [idle, busy]}]}'
measure orbit 1 "{$server}" "$scaling" --set 'devices=[0, 1]'
measure orbit 2 "{$server}" "$scaling" --set devices=0
measure orbit 2 "{$server}" '{name: sharing, devices: 7, benchmarks: [{benchmark: flops}]}'
echo '{devices: 0, share_devices: true, tags: {vendor: orbit}, benchmarks: [{benchmark: transfer, size: 64MiB}]}' >sharing.yaml
GPUVET_HOST=node001 GPUVET_SIMULATION="{$server}" mpirun -n 2 --bind-to none gpuvet run sharing.yaml

# A third vendor's loaner, and PoCL's devices with the sensors of fake_nvml.c.
measure zenith 1 '{"plants": [{"model": "NVIDIA H200", "speed": 1.2}]}' "$acceptance" --set repeats=3
echo '{devices: cpu, concurrency: node, benchmarks: [{benchmark: transfer, size: 4096, duration: 2.5s}]}' >sensors.yaml
GPUVET_HOST=lab GPUVET_WORKER_DIR=$prefix/libexec/gpuvet/tests/faulty GPUVET_AS_NVIDIA=1 GPUVET_NVML=errors \
    POCL_DEVICES="pthread pthread" LD_LIBRARY_PATH=$prefix/tests/nvml \
    env -u HWLOC_XMLFILE gpuvet run sensors.yaml || (($? != 2))

# A submitted job that never ran, and imported figures and offers.
printf '#!/bin/sh\necho 101\n' >shims/sbatch
for command in srun sinfo squeue scontrol scancel; do ln -s /bin/false "shims/$command"; done
chmod +x shims/sbatch
gpuvet submit sensors.yaml
cp "$here/quotes.csv" .
gpuvet init figures
gpuvet import figures.csv quotes.csv

# The day is moved into the past, so that no clock finds these results in the future.
{
    sqlite3 gpuvet.db "SELECT 'PRAGMA application_id = ' || application_id || ';' FROM pragma_application_id" \
        "SELECT 'PRAGMA user_version = ' || user_version || ';' FROM pragma_user_version" .dump
} | sed "s/$(date -u +%F)T/2025-01-15T/g; s/Linux $(uname -r)/Linux/g" >"$folder/database.sql"
mkdir described
cd described
"$here/describe.sh" "$folder/database.sql" >"$folder/interface.txt"
