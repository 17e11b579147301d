#!/usr/bin/env bash
# One task of the array that submit.sh makes:  shard.sbatch PROBLEM N FOLDER
#SBATCH --job-name=quadrille-shard
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail
problem=$1 shards=$2 folder=$3 shard=$SLURM_ARRAY_TASK_ID

# Slurm pre-empts a task with SIGTERM, at which the checkpoint is written. A requeued task finds it.
exec "${QUADRILLE:-quadrille}" cover count "$problem" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$shards" --checkpoint "$folder/$shard.checkpoint" -o "$folder/$shard.json"
