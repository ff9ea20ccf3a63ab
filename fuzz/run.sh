#!/bin/sh
# Runs each fuzz target for SECONDS, starting from seeds that it writes into its corpus.
#
#   fuzz/run.sh SECONDS [OPTION OF `cargo fuzz run`]...      such as --features simd
#
# It needs a nightly toolchain and `cargo install --locked cargo-fuzz`. The crate has no unsafe
# code, so no sanitizer is on unless SANITIZER names one; `address` suits the feature simd.
set -eu

case ${1:-} in
'' | 0* | *[!0-9]*)
    echo "usage: $0 SECONDS [OPTION]..." >&2
    exit 2
    ;;
esac
seconds=$1
shift
cd "$(dirname "$0")/.."

targets=$(cargo +nightly fuzz list)
for target in $targets; do
    echo "fuzzing $target for $seconds s"
    corpus=$PWD/fuzz/corpus/$target
    mkdir -p "$corpus"
    ACP_FUZZ_SEEDS=$corpus cargo +nightly fuzz run --sanitizer "${SANITIZER:-none}" \
        --codegen-units 16 "$@" "$target" "$corpus" -- \
        -max_total_time="$seconds" -max_len=8192 -timeout=60 -verbosity=0 -print_final_stats=1
done
