#!/usr/bin/env bash
# run.sh [--real]
#
# Builds the examples and the official SDKs' probes, and runs every interoperability check.
# --real adds the released agents and acpx. ACP_PEERS names the folder to build the peers in;
# ACP_PROFILE and ACP_FEATURES, a Cargo profile and further features (such as simd) for our side.
set -euo pipefail
case "$*" in
    "") suites=(pairs websocket v2) ;;
    --real) suites=(pairs websocket v2 real) ;;
    *) echo "usage: $0 [--real]" >&2; exit 2 ;;
esac
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=checks.sh
. "$here/checks.sh"

target=${CARGO_TARGET_DIR:-$here/../target}
peers=${ACP_PEERS:-$target/interop}
profile=${ACP_PROFILE:-release}
cargo build --manifest-path "$here/../Cargo.toml" --target-dir "$target" --profile "$profile" --locked \
    --features "tokio,smol,host,websocket,v2,${ACP_FEATURES:-}" --example={probe,websocket,client,both}
"$here/peers/build.sh" "$peers"
folders "$peers" "$target/$profile/examples"

failures=()
suite() {
    echo "== $1"
    "${@:2}" || failures+=("$1")
}
for driver in "${drivers[@]}"; do
    suite "wire ($driver)" "$here/wire/check.py" "$(printf %q "$examples/probe") {role} --driver $driver"
done
for name in "${suites[@]}"; do
    suite "$name" "$here/$name.sh" "$peers" "$examples"
done
[ ${#failures[@]} = 0 ] || { echo "failed: ${failures[*]}" >&2; exit 1; }
echo "all passed"
