#!/usr/bin/env bash
# Does what a newcomer would do, in a fresh clone of the last commit with nothing beside it.
#
# `install` and `package` try the binary that `cargo install --git` and the archives of `cargo package` build. They
# build in the dev profile and in this checkout's target folder, to reuse its dependencies. `demo` builds from cold.
set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

use_checkout_target() {
    export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/target} CARGO_INCREMENTAL=0
    binary=$CARGO_TARGET_DIR/debug/pilotage
    mkdir bin
    [ ! -e "$binary" ] || mv "$binary" "$binary.own"
}

finish() {
    [ ! -d "$work/sandbox" ] || "$work/bin/pilotage" sandbox down --dir "$work/sandbox"
    [ -z "$binary" ] || [ ! -e "$binary.own" ] || mv -f "$binary.own" "$binary"
    rm -rf "$work"
}

install_from_git() {
    # The toolchain may have a wasm target, so the compiler is made to act as if it had none.
    cat >no-wasm <<'SCRIPT'
#!/bin/sh
case " $* " in
    *" --target wasm"* | *" --target=wasm"*)
        echo "error: installing pilotage must need no wasm target" >&2
        exit 1
        ;;
esac
exec "$@"
SCRIPT
    chmod +x no-wasm
    # RUSTC_WRAPPER checks the dependencies that get built, without making cargo rebuild the others. The path in
    # RUSTC_WORKSPACE_WRAPPER is new each time, so cargo cannot reuse this checkout's build of our own crates.
    RUSTC_WRAPPER=$work/no-wasm RUSTC_WORKSPACE_WRAPPER=$work/no-wasm cargo install --locked --debug --root "$work" \
        --git "file://${work// /%20}/clone" pilotage 2>&1 | tee install.txt
    grep -q 'Compiling.* pilotage v' install.txt || die "cargo did not compile the clone"
}

# Cargo's own verification builds each archive separately, with other features, and so builds the dependencies again.
# This builds the archives as one workspace with this checkout's lock file and profiles, which reuses the dependencies.
build_from_packages() {
    local archive name
    (cd clone && cargo package --locked --workspace --exclude pilotage-tests --no-verify --target-dir "$work/packed")
    mkdir -p unpacked/crates
    {
        printf '[workspace]\nresolver = "3"\nmembers = ["crates/*"]\n\n[patch.crates-io]\n'
        for archive in packed/package/*.crate; do
            # With the archive's fixed dates, cargo would take an earlier run's build for this one's.
            tar -xmzf "$archive" -C unpacked/crates
            name=$(basename "$archive" .crate)
            printf '%s = { path = "crates/%s" }\n' "${name%%-[0-9]*}" "$name"
        done
        sed -n '/^\[profile\./,$p' clone/Cargo.toml
    } >unpacked/Cargo.toml
    cp clone/Cargo.lock unpacked
    rm -rf clone
    (cd unpacked && cargo build --workspace --bins) 2>&1 | tee build.txt
    grep -q 'Compiling.* pilotage v' build.txt || die "cargo did not compile the archives"
    cp "$binary" bin
}

try_binary() {
    rm -rf clone unpacked
    bin/pilotage init starter
    bin/pilotage plan -f starter | tee plan.txt
    grep -q '^default/web .* add ' plan.txt || die "pilotage placed the starter gateway nowhere"
    bin/pilotage plugin new mine
    [ -f mine/Cargo.toml ] || die "the new plugin has no Cargo.toml"
    bin/pilotage manifests --set monitoring.alerts=true >manifests.yaml
    for kind in CustomResourceDefinition Deployment PrometheusRule; do
        grep -qx "kind: $kind" manifests.yaml || die "the manifests have no $kind"
    done
    bin/pilotage sandbox up --dir sandbox --clusters 1 --owner $$
    bin/pilotage check --kubeconfig sandbox/hub.kubeconfig
}

case "$*" in
    install | package | demo) ;;
    *) die "usage: $0 install|package|demo" ;;
esac
[ -z "$(git -C "$root" status --porcelain)" ] || echo "warning: uncommitted changes are not checked" >&2

work=$(temporary_folder fresh)
binary=''
exit_on_signals
trap finish EXIT
cd "$work"
git clone --quiet "$root" clone
unset PILOTAGE_TEST_DATA
if [ "$1" = demo ]; then
    unset CARGO_TARGET_DIR
    mv clone "a clone"
    "a clone/dev" demo
else
    use_checkout_target
    if [ "$1" = install ]; then install_from_git; else build_from_packages; fi
    try_binary
fi
