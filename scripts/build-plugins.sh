#!/usr/bin/env bash
# Builds the Rust plugins for WebAssembly. `./dev` runs this, and so does each suite before it reads a plugin.
#
# Usage: build-plugins.sh [CARGO_ARGUMENT...]
set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.."
source scripts/common.sh
source scripts/tools.sh

provide_wasm_target
in_plugins env RUSTC="$WASM_RUSTC" cargo build --locked --release --target "$WASM_TARGET" "$@"
