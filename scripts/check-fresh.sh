#!/usr/bin/env bash
# What a newcomer does, on a fresh clone of the last commit with nothing beside it. Both build from cold.
set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

install_and_plan() {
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
    RUSTC_WRAPPER=$work/no-wasm cargo install --locked --root "$work/installed" --git "file://${work// /%20}/clone" pilotage
    rm -rf clone
    installed/bin/pilotage init d
    installed/bin/pilotage plan -f d | tee plan.txt
    grep -q '^default/web .* add ' plan.txt || die "the installed pilotage placed the starter gateway nowhere"
}

case "$*" in
    install | demo) ;;
    *) die "usage: $0 install|demo" ;;
esac
[ -z "$(git -C "$root" status --porcelain)" ] || echo "warning: uncommitted changes are not checked" >&2

work=$(temporary_folder fresh)
exit_on_signals
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone --quiet "$root" clone
unset CARGO_TARGET_DIR PILOTAGE_TEST_DATA
if [ "$1" = install ]; then
    install_and_plan
else
    mv clone "a clone"
    "a clone/dev" demo
fi
