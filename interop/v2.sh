#!/usr/bin/env bash
# v2.sh PEERS_DIR EXAMPLES_DIR
#
# Version 2, and negotiation, against the official TypeScript SDK in both directions. It needs the
# examples `both`, `client` and `probe`, built with the features `host` and `v2`.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=checks.sh
. "$here/checks.sh"
folders "$@"

# Node looks for the SDK beside the script.
theirs=$scratch/probe.mjs
cp "$here/peers/typescript/probe-v2.js" "$theirs"
ln -s "$peers/typescript/node_modules" "$scratch/node_modules"
cd "$scratch"

our_client() {
    local name=$1 pattern=$2
    shift 2
    expect "our client, their agent: $name" "$pattern" \
        "$examples/probe" client --protocol 2 --print "$@" -- node "$theirs" agent
}
our_client "three turns" '"stopReason":"end_turn","textBytes":21,"updates":12' --turns 3 'grüße'
our_client "idle before the response" '"stopReason":"end_turn","textBytes":4' late
our_client "permission" '"text":"yes".*"stopReason":"end_turn","textBytes":3' ask
our_client "cancel" '"state":"idle".*"stopReason":"cancelled","textBytes":7' --cancel-after 1000 wait

their_client() {
    local name=$1 pattern=$2
    shift 2
    expect "their client, our agent: $name" "$pattern" \
        node "$theirs" client "$@" -- "$examples/probe" agent --protocol 2
}
sequence='user_message running agent_message_chunk idle replay_complete idle'
their_client "turn, list, replay, close" "\"end_turn\",\"text\":\"grüße\",\"listed\":1,\"updates\":\"$sequence\"" 'grüße'
their_client "permission" '"end_turn","text":"yes"' ask
their_client "cancel" '"cancelled","text":"waiting"' --cancel-after 200 wait

expect "their client of version 2, our agent of both" '"end_turn","text":"hi".*running requires_action running' \
    node "$theirs" client hi -- "$examples/both"
expect "their client of version 1, our agent of both" '"end_turn","updates":1,"textBytes":2' \
    "$peers/probe-typescript" client hi -- "$examples/both"
expect "our client of both, their agent of both" 'Allow "Ask"\?.*yes' \
    "$examples/client" --protocol auto --yes --prompt ask -- node "$theirs" agent
printf 12345 >five
expect "our client of both, their agent of version 1, which reads a file" '^5$' \
    "$examples/client" --protocol auto --prompt "read 1 1 $(pwd -P)/five" -- "$peers/probe-typescript" agent
verdict
