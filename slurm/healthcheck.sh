#!/bin/bash
# Drains this node if `gpuvet healthcheck` shows a fault. A node that is merely not proven stays in service.
# Give this file's installed path in any of these lines of slurm.conf:
#
#   Prolog=/usr/share/gpuvet/slurm/healthcheck.sh                 the job's GPUs, before the job
#   Epilog=/usr/share/gpuvet/slurm/healthcheck.sh                 the job's GPUs, after the job
#   HealthCheckProgram=/usr/share/gpuvet/slurm/healthcheck.sh     all GPUs; also set HealthCheckInterval, and HealthCheckNodeState=IDLE
#
script=$(realpath "$0")
# shellcheck source=settings.sh
source "${script%/*}/settings.sh"

if [[ ${SLURM_JOB_ID:-} ]]; then
    [[ ${SLURM_JOB_GPUS:-} ]] || exit 0
    # Slurm numbers the cards by their PCI addresses. With the count, gpuvet can tell that a card is missing.
    IFS=, read -ra gpus <<<"$SLURM_JOB_GPUS"
    export CUDA_DEVICE_ORDER=PCI_BUS_ID SLURM_GPUS_ON_NODE=${#gpus[@]} GPUVET_SHARED_NODE=1
    # Slurm may put the same numbers into both. AMD's driver would apply them twice, and hide the job's own cards.
    [[ -z ${ROCR_VISIBLE_DEVICES:-} ]] || unset GPU_DEVICE_ORDINAL
fi

line=$(gpuvet healthcheck "${HEALTHCHECK_OPTIONS[@]}" 2>&1)
status=$?
((status == 0)) || logger -t gpuvet -- "$line"
((status == 1)) || exit 0

# Someone else's reason stays in front, so that it is not lost, and retest.sh leaves the node alone.
other_reason=$(drain_reason)
other_reason=${other_reason%%gpuvet: *}
other_reason=${other_reason%; }
# If scontrol fails, the exit status still has Slurm drain the node, though without gpuvet's reason.
scontrol update NodeName="$node" State=drain Reason="${other_reason:+$other_reason; }gpuvet: ${line##*$'\n'}" || exit 1
# A prolog that fails keeps its job from running on the bad card.
[[ ${SLURM_SCRIPT_CONTEXT:-} != prolog* ]]
