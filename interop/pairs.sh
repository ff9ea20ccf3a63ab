#!/usr/bin/env bash
# pairs.sh PEERS_DIR EXAMPLES_DIR
#
# Our probe on each driver against each official SDK, in both directions, over stdio.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=checks.sh
. "$here/checks.sh"
folders "$@"

for driver in "${drivers[@]}"; do
    for sdk in rust typescript python; do
        turns "$driver client, $sdk agent" \
            "$examples/probe" client --driver "$driver" -- "$peers/probe-$sdk" agent
        turns "$sdk client, $driver agent" \
            "$peers/probe-$sdk" client -- "$examples/probe" agent --driver "$driver"
    done
done
verdict
