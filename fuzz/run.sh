#!/bin/sh
# Runs each fuzz target for SECONDS, starting from seeds that it writes into its corpus.
#
#   fuzz/run.sh SECONDS [TARGET]... [OPTION OF `cargo fuzz run`]...      such as --features simd
#
# With no TARGET it runs them all, one after the other. It needs a nightly toolchain and
# `cargo install --locked cargo-fuzz`. The crate has no unsafe code, so no sanitizer is on unless
# SANITIZER names one; `address` suits the feature simd.
set -eu

usage() {
    echo "usage: $0 SECONDS [TARGET]... [OPTION]..." >&2
    exit 2
}

case ${1:-} in '' | 0* | *[!0-9]*) usage ;; esac
seconds=$1
shift
cd "$(dirname "$0")/.."

known=$(cargo +nightly fuzz list)
targets=
while [ $# -gt 0 ]; do
    case $1 in -*) break ;; esac
    if ! echo "$known" | grep -qxF "$1"; then
        printf 'no target is named "%s"; there are:\n%s\n' "$1" "$known" >&2
        usage
    fi
    targets="$targets $1"
    shift
done

for target in ${targets:-$known}; do
    build='' search=-max_len=8192
    if [ "$target" = operations ]; then
        # Its bytes are choices, which the code never compares, so tracing comparisons only costs.
        # A debug build is slow either way, and does better to share the other targets' build.
        case " $* " in
        *' --dev '* | *' -D '*) ;;
        *) build='--no-trace-compares --disable-branch-folding=false' ;;
        esac
        # A run passes tens of thousands of edges. Ranking inputs by how rare those are takes longer
        # than the run, and counting the passes would keep an input only for being longer.
        search='-max_len=512 -entropic=0 -use_counters=0'
    fi
    echo "fuzzing $target for $seconds s"
    corpus=$PWD/fuzz/corpus/$target
    mkdir -p "$corpus"
    # shellcheck disable=SC2086 # $build and $search are lists of words
    ACP_FUZZ_SEEDS=$corpus cargo +nightly fuzz run --sanitizer "${SANITIZER:-none}" \
        --codegen-units 16 $build "$@" "$target" "$corpus" -- \
        -max_total_time="$seconds" $search -timeout=60 -verbosity=0 -print_final_stats=1
done
