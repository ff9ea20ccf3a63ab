#!/bin/sh
# Times our probe, on each driver and with and without `simd`, beside the official SDKs' probes.
# Arguments go to compare.py, as in `benches/run.sh --seed 7 --only chunks`.
# Needs Linux, npm and Python. ACP_PEERS may name a folder that interop/peers/build.sh has filled.
set -eu
cd "$(dirname "$0")/.."
peers=${ACP_PEERS:-$PWD/target/interop}
for peer in rust typescript python; do
    [ -x "$peers/probe-$peer" ] || interop/peers/build.sh "$peers" "$peer"
done

out=$PWD/target/benches
mkdir -p "$out"
for build in plain:tokio,smol simd:tokio,smol,simd; do
    cargo build --release --example probe --features "${build#*:}"
    cp target/release/examples/probe "$out/${build%:*}"
done

for driver in smol tokio blocking; do
    set -- "$driver='$out/plain' {role} --driver $driver" \
        "$driver+simd='$out/simd' {role} --driver $driver" "$@"
done
exec python3 benches/compare.py "official-rust='$peers/probe-rust'" \
    "official-typescript='$peers/probe-typescript'" "official-python='$peers/probe-python'" "$@"
