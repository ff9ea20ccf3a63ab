#!/usr/bin/env bash
# real.sh PEERS_DIR EXAMPLES_DIR
#
# Our probe on each driver against the released agents, and under the released client acpx.
# See real-agents/README.md for what that needs.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=checks.sh
. "$here/checks.sh"
folders "$@"

# An agent's first run installs it.
patience=900
for agent in claude gemini opencode qwen; do
    for driver in "${drivers[@]}"; do
        client=("$here/real-agents/with-agent.sh" "$agent" -- "$examples/probe" client --driver "$driver")
        expect "$driver client, $agent: tour" "$(summary end_turn '[0-9]+' 83)" "${client[@]}" mock:tour --
        expect "$driver client, $agent: cancel" '"stopReason":"cancelled"' \
            "${client[@]}" --cancel-after 3000 mock:slow --
    done
done

patience=60
acpx=$peers/acpx/node_modules/.bin/acpx
[ -x "$acpx" ] || npm install --prefix "$peers/acpx" --ignore-scripts --no-audit --no-fund --loglevel=error acpx@0.19.1
# Where the system's Node.js is too old, with-agent.sh has been given or has installed another.
node=${ACP_NODE:-${ACP_AGENT_CACHE:-${TMPDIR:-/tmp}/acp-real-agents}/node/bin/node}
for driver in "${drivers[@]}"; do
    client=(unshare -rn env -i PATH="$(dirname "$node"):$PATH" HOME="$scratch" "$acpx" --cwd "$scratch"
        --agent "'$examples/probe' agent --driver $driver" --format json --approve-all exec)
    expect "acpx, $driver agent: permission" '"text":"yes".*"stopReason":"end_turn"' "${client[@]}" ask
    expect "acpx, $driver agent: reads" '"text":"36".*"stopReason":"end_turn"' \
        "${client[@]}" "read 3 1 $scratch/small.txt"
done
verdict
