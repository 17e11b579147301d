#!/usr/bin/env bash
# The job that follows the array that submit.sh makes:  merge.sbatch FOLDER
#SBATCH --job-name=quadrille-merge
set -euo pipefail
exec "${QUADRILLE:-quadrille}" merge "$1"/*.json -o "$1/total"
