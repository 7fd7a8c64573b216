#!/usr/bin/env bash
# One run on several whole nodes, for those who write their own batch scripts:
#
#   sbatch --nodes=4 --gpus-per-node=4 example-nodes.sbatch quick results.db
#
# If it is stopped, `scontrol requeue` makes it resume.
#SBATCH --job-name=gpuvet
#SBATCH --ntasks-per-node=1
#SBATCH --exclusive
#SBATCH --mem=0
#SBATCH --time=00:30:00
#SBATCH --signal=USR1@120
set -u
job=$1 database=$2

# A file of its own, since other nodes must not open a database while it is being written.
own=$database.$SLURM_JOB_ID
srun --mpi=pmix --cpu-bind=none gpuvet run "$job" --db "$own" --resume
status=$?

gpuvet merge "$own" --db "$database" || exit
exit "$status"
