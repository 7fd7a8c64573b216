#!/usr/bin/env bash
# One rank for each GPU, on nodes that other jobs may share:
#
#   sbatch --ntasks=8 example-gpus.sbatch quick results.db
#
# Use srun for this. Under mpirun, --gpus-per-task shows the ranks of a node all the same GPU.
#SBATCH --job-name=gpuvet
#SBATCH --gpus-per-task=1
#SBATCH --time=00:30:00
#SBATCH --signal=USR1@120
set -u
job=$1 database=$2

own=$database.$SLURM_JOB_ID
srun --mpi=pmix gpuvet run "$job" --db "$own" --resume
status=$?

gpuvet merge "$own" --db "$database" || exit
exit "$status"
