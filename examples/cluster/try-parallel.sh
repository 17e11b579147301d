#!/usr/bin/env bash
# Runs parallel.sh on a small problem and checks the total. It installs Debian's parallel if need be.
set -euo pipefail
here=$(dirname "$0")

if ! parallel --version 2>/dev/null | grep "GNU parallel" >/dev/null; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends parallel
fi

folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
total=$("$here/parallel.sh" "$here/matrices-7.dlx" 8 "$folder/the shards")
echo "The total is $total."
[ "$total" = 3110940 ]
