#!/usr/bin/env bash
# asan.sh [CARGO_ARGUMENT]...
#
# Runs the unit, core and schema tests of a release build under AddressSanitizer. It has to be a
# release build, as some crates read out of bounds only when debug assertions are off.
# It needs a nightly toolchain. `--features simd` checks the other JSON parser.
set -euo pipefail
cd "$(dirname "$0")/.."

export RUSTFLAGS="-Zsanitizer=address ${RUSTFLAGS:-}"
# These make it quick to build. Less optimisation removes no read that the sanitizer would catch.
export CARGO_PROFILE_RELEASE_LTO=false CARGO_PROFILE_RELEASE_CODEGEN_UNITS=256
export CARGO_PROFILE_RELEASE_OPT_LEVEL=${CARGO_PROFILE_RELEASE_OPT_LEVEL:-1}
# Naming the target keeps the sanitizer out of build scripts and macros.
exec cargo +nightly test --locked --release --target "$(rustc +nightly --print host-tuple)" \
    --target-dir "${CARGO_TARGET_DIR:-target}/asan" --lib --test core --test schema "$@"
