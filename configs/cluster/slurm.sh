#!/usr/bin/env bash
# Builds a batch as a Slurm job array. Every argument goes to `dg batch`:
#
#   sbatch --array=0-15 configs/cluster/slurm.sh my-pack --seeds 1..100000 -o /shared/out
#   dg verify /shared/out
#
# The pack and the output folder must be on a file system that all nodes share, and that supports locks.
# A task that is killed and requeued goes on from where it stopped.
#SBATCH --job-name=dg-batch
#SBATCH --array=0-3
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=dg-batch-%A_%a.log
set -euo pipefail

exec "${DG:-dg}" batch "$@" --shard auto --threads "${SLURM_CPUS_PER_TASK:-1}"
