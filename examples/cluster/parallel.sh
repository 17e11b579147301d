#!/usr/bin/env bash
# Counts PROBLEM in N shards with GNU parallel, and prints the total.
# If it is stopped, the same command goes on from the checkpoints in FOLDER.
#
#   parallel.sh PROBLEM N FOLDER [OPTION OF PARALLEL]...
set -euo pipefail
problem=${1:?the problem} shards=${2:?the number of shards} folder=${3:?a folder for the results}
quadrille=${QUADRILLE:-quadrille}

mkdir -p "$folder"
seq "$shards" | parallel --quote --retries 3 "${@:4}" \
    "$quadrille" cover count "$problem" --threads 1 --shard "{}/$shards" \
    --checkpoint "$folder/{}.checkpoint" -o "$folder/{}.json"
"$quadrille" merge "$folder"/*.json
