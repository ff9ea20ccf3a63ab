#!/bin/sh
# Checks version 2, and negotiation, against the official TypeScript SDK in both directions.
# PEERS is what `peers/build.sh` made. EXAMPLES holds `both`, `client` and `probe`, built with the
# features `host` and `v2`.
set -eu
[ $# -eq 2 ] || { echo "usage: $0 PEERS EXAMPLES" >&2; exit 2; }
peers=$(cd "$1" && pwd)
ours=$(cd "$2" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Node looks for the SDK beside the script.
cp "$(dirname "$0")/peers/typescript/probe-v2.js" "$scratch/probe.mjs"
ln -s "$peers/typescript/node_modules" "$scratch/node_modules"
theirs=$scratch/probe.mjs
cd "$scratch"

failed=0
# check NAME PATTERN COMMAND...: the command succeeds, and its output matches the pattern.
check() {
    name=$1 pattern=$2
    shift 2
    if output=$(timeout 60 "$@" 2>&1 </dev/null) && printf '%s' "$output" | tr '\n' ' ' | grep -q -- "$pattern"; then
        echo "ok      $name"
    else
        printf 'FAILED  %s\n%s\n' "$name" "$output"
        failed=1
    fi
}

our_client() {
    name=$1 pattern=$2
    shift 2
    check "our client, their agent: $name" "$pattern" \
        "$ours/probe" client --protocol 2 --print "$@" -- node "$theirs" agent
}
our_client "three turns" '"stopReason":"end_turn","textBytes":21,"updates":12' --turns 3 'grüße'
our_client "idle before the response" '"stopReason":"end_turn","textBytes":4' late
our_client "permission" '"text":"yes".*"stopReason":"end_turn","textBytes":3' ask
our_client "cancel" '"state":"idle".*"stopReason":"cancelled","textBytes":7' --cancel-after 1000 wait

their_client() {
    name=$1 pattern=$2
    shift 2
    check "their client, our agent: $name" "$pattern" \
        node "$theirs" client "$@" -- "$ours/probe" agent --protocol 2
}
sequence='user_message running agent_message_chunk idle replay_complete idle'
their_client "turn, list, replay, close" "\"end_turn\",\"text\":\"grüße\",\"listed\":1,\"updates\":\"$sequence\"" 'grüße'
their_client "permission" '"end_turn","text":"yes"' ask
their_client "cancel" '"cancelled","text":"waiting"' --cancel-after 200 wait

check "their client of version 2, our agent of both" '"end_turn","text":"hi".*running requires_action running' \
    node "$theirs" client hi -- "$ours/both"
check "their client of version 1, our agent of both" '"end_turn","updates":1,"textBytes":2' \
    "$peers/probe-typescript" client hi -- "$ours/both"
check "our client of both, their agent of both" 'Allow "Ask"?.* yes' \
    "$ours/client" --protocol auto --yes --prompt ask -- node "$theirs" agent
printf 12345 >five
check "our client of both, their agent of version 1, which reads a file" '^5 *$' \
    "$ours/client" --protocol auto --prompt "read 1 1 $(pwd -P)/five" -- "$peers/probe-typescript" agent
exit $failed
