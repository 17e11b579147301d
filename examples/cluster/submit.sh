#!/usr/bin/env bash
# Submits the count of PROBLEM to Slurm as an array of N shards, and a job that then writes
# FOLDER/total. It prints the ids of both. All nodes must see PROBLEM and FOLDER.
#
#   submit.sh PROBLEM N FOLDER [OPTION OF SBATCH]...
set -euo pipefail
problem=${1:?the problem} shards=${2:?the number of shards} folder=${3:?a folder for the results}
here=$(dirname "$0")

mkdir -p "$folder"
# Results of an earlier problem must not pass for this one's. Finished checkpoints restore the true ones.
rm -f "$folder"/total "$folder"/[0-9]*.json
array=$(sbatch --parsable --array="1-$shards" --output="$folder/%a.log" "${@:4}" \
    "$here/shard.sbatch" "$problem" "$shards" "$folder")
# The merge runs however the tasks end, so that its log names any shard that failed.
merge=$(sbatch --parsable --dependency="afterany:${array%%;*}" --output="$folder/merge.log" "${@:4}" \
    "$here/merge.sbatch" "$folder")
echo "${array%%;*} ${merge%%;*}"
