#!/usr/bin/env bash
# websocket.sh PEERS_DIR EXAMPLES_DIR
#
# The example `websocket`, and our probe on each driver, against the WebSocket client and server of
# the official TypeScript SDK on loopback. Also those of the Rust SDK, if its probe has been built.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=checks.sh
. "$here/checks.sh"
folders "$@"

# serve COMMAND...: starts a server on a free port, and sets $url once it listens.
serve() {
    local output=$scratch/server-${#servers[@]}
    mkfifo "$output"
    "$@" 127.0.0.1:0 >"$output" &
    servers+=($!)
    read -r -t 60 url <"$output" || { echo "did not start: $*" >&2; exit 1; }
}

sdks=(typescript)
[ ! -x "$peers/probe-rust-websocket" ] || sdks+=(rust-websocket)
echo "against: ${sdks[*]}"

for sdk in "${sdks[@]}"; do
    official=$peers/probe-$sdk
    serve "$examples/websocket" serve
    expect "$sdk client, example server" "$(summary end_turn 1 11)" "$official" client 'héllo 🦀' -- "$url"
    for driver in "${drivers[@]}"; do
        serve "$examples/probe" serve --driver "$driver"
        turns "$sdk client, $driver server" "$official" client -- "$url"
    done

    serve "$official" serve
    expect "example client, $sdk server" '^héllo 🦀$' "$examples/websocket" prompt "$url" 'héllo 🦀'
    for driver in "${drivers[@]}"; do
        turns "$driver client, $sdk server" "$examples/probe" client --driver "$driver" -- "$url"
    done
done
verdict
