# shellcheck shell=bash
# Finds the tools that ./dev needs, and installs the missing ones in the user's cache folder.

TOOLS=$CACHE/tools
WASM_TARGET=wasm32-unknown-unknown
CONDA_RUST=1.96.0
MOTO=5.2

# install_once NAME COMMAND...: has `COMMAND... FOLDER` fill a folder, unless $TOOLS/NAME exists.
#
# Conda and Python environments cannot be moved, so each attempt has a folder of its own, and NAME is a link that is
# made last. An install that was interrupted, or that is still running in another process, is therefore never used.
install_once() {
    local link=$TOOLS/$1 attempt
    shift
    [ ! -e "$link" ] || return 0
    mkdir -p "$TOOLS" || return
    for attempt in "$link".by-*; do
        if [ "${attempt##*-}" = $$ ] || ! kill -0 "${attempt##*-}" 2>/dev/null; then
            rm -rf "$attempt"
        fi
    done
    say "Installing ${link##*/} in $TOOLS"
    "$@" "$link.by-$$" >&2 && ln -sfn "$link.by-$$" "$link"
}

# from_conda_forge "PACKAGE..." FOLDER
from_conda_forge() {
    local installer packages
    read -ra packages <<<"$1"
    for installer in micromamba mamba conda; do
        if has "$installer"; then
            "$installer" create --yes --quiet --prefix "$2" --override-channels --channel conda-forge "${packages[@]}"
            return
        fi
    done
    echo "There is no micromamba, mamba or conda to install it with." >&2
    return 1
}

# unpack_deb PACKAGE FOLDER: unpacks a Debian package. Installing one may start a server, now and at every boot.
unpack_deb() {
    local download=(apt-get download -qq -o APT::Sandbox::User=root "$1")
    has apt-get && mkdir "$2" &&
        (cd "$2" && { "${download[@]}" || { apt-get update -qq && "${download[@]}"; }; } &&
            dpkg-deb --extract "$1"_*.deb .)
}

require_rust() {
    has cargo || die "cannot find cargo. Install Rust 1.95 or later, as with rustup"
    has cc || die "cannot find cc, which Rust links with. On Debian: apt-get install build-essential"
}

# rustup's default profile has both. Its minimal profile, which container images use, has neither.
require_rust_linters() {
    require_rust
    if ! cargo fmt --version >/dev/null 2>&1 || ! cargo clippy --version >/dev/null 2>&1; then
        rustup component add rustfmt clippy || die "cannot find rustfmt and clippy. Run: rustup component add rustfmt clippy"
    fi
}

require_basics() {
    local program
    require_rust
    for program in curl openssl; do
        has "$program" || die "cannot find $program. On Debian: apt-get install curl openssl"
    done
}

# Runs a command in the plugins' workspace. The tests look for the plugins in plugins/target, wherever the host is built.
in_plugins() {
    (cd plugins && CARGO_TARGET_DIR="$PWD/target" "$@")
}

# has_target RUSTC TARGET
has_target() {
    local libraries
    libraries=$("$1" --print target-libdir --target "$2" 2>/dev/null) && [ -d "$libraries" ]
}

# Sets WASM_RUSTC to a compiler that can build the plugins. The host is never built with it.
provide_wasm_target() {
    WASM_RUSTC=${RUSTC:-rustc}
    has_target "$WASM_RUSTC" "$WASM_TARGET" && return
    if install_once "rust-$CONDA_RUST" from_conda_forge "rust=$CONDA_RUST rust-std-$WASM_TARGET=$CONDA_RUST"; then
        WASM_RUSTC=$TOOLS/rust-$CONDA_RUST/bin/rustc
    elif has rustup; then
        say "Adding $WASM_TARGET with rustup"
        rustup target add "$WASM_TARGET" || true
    fi
    has_target "$WASM_RUSTC" "$WASM_TARGET" || die "Rust cannot build plugins here. Run: rustup target add $WASM_TARGET"
}

# Debian 12's Node.js is too old for componentize-js.
provide_node() {
    local version
    version=$(node --version 2>/dev/null | tr -d v) || version=0
    if ! has npm || [ "${version%%.*}" -lt 20 ]; then
        install_once nodejs-22 from_conda_forge nodejs=22 ||
            die "cannot find Node.js 20 or later with npm. Put it on PATH, or install micromamba, mamba or conda and run this again"
        PATH="$TOOLS/nodejs-22/bin:$PATH"
    fi
}

provide_linters() {
    local package name
    for package in shellcheck=0.11 actionlint=1.7; do
        name=${package%=*}
        has "$name" && continue
        install_once "${package/=/-}" from_conda_forge "$package" ||
            die "cannot find $name. Put it on PATH, or install micromamba, mamba or conda and run this again"
        PATH="$PATH:$TOOLS/${package/=/-}/bin"
    done
}

# unpack_server PACKAGE FOLDER: unpacks a name server, and installs its libraries.
unpack_server() {
    local libraries
    apt_install iproute2 || return
    libraries=$(apt-cache depends "$1" | awk '$1 == "Depends:" && $2 ~ /^lib|-libs$/ {print $2}')
    # shellcheck disable=SC2086 # These are package names, one word each.
    apt_install $libraries && unpack_deb "$@"
}

# provide_server PACKAGE COMMAND..., where the command prints the server's version.
provide_server() {
    local package=$1
    shift
    PATH="$PATH:$TOOLS/$package/usr/sbin"
    if ! "$@" >/dev/null 2>&1; then
        # A server that was unpacked earlier stops working when its libraries are upgraded.
        rm -f "$TOOLS/$package"
        install_once "$package" unpack_server "$package" || die "cannot find $1. On Debian: apt-get install $package"
    fi
}

# Only the folder `only` goes on PATH, so that the environment's Python does not hide the user's.
install_moto() {
    python3 -m venv "$1" && "$1/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
        "moto[server]==$MOTO.*" &&
        mkdir "$1/only" && ln -s ../bin/moto_server "$1/only"
}

provide_dig() {
    has dig || apt_install bind9-dnsutils || die "cannot find dig. On Debian: apt-get install bind9-dnsutils"
}

# Provides the real servers and the client that the DNS tests talk to.
provide_dns_peers() {
    PATH="$PATH:/usr/local/sbin:/usr/sbin"
    provide_dig
    provide_server bind9 named -v
    provide_server knot knotd --version
    provide_server unbound unbound -V
    provide_server nftables nft --version
    if ! moto_server --help >/dev/null 2>&1; then
        install_once "moto-$MOTO" install_moto ||
            die "cannot install moto_server, which needs Python with venv. On Debian: apt-get install python3-venv"
        PATH="$TOOLS/moto-$MOTO/only:$PATH"
    fi
}

# A sandbox installs its own programs. Starting one now keeps that wait, or its failure, out of the tests.
provide_sandbox_programs() {
    local folder
    say "Starting a sandbox once, so that it has its programs"
    folder=$(temporary_folder setup)
    (
        exit_on_signals
        trap 'pilotage sandbox down --dir "$folder"; rm -rf "$folder"' EXIT
        pilotage sandbox up --dir "$folder" --clusters 1 --owner $$
    )
    use_sandbox_kubectl
}

# The commit from which users upgrade.
LAST_RELEASE=b117259

unpack_release() {
    mkdir -p "$1" && git archive "$LAST_RELEASE" | tar -x -C "$1"
}

# The release needs a target folder of its own, or cargo would mistake its crates for those of this checkout.
build_release() {
    unpack_release "$1/source" &&
        (cd "$1/source" && CARGO_INCREMENTAL=0 CARGO_TARGET_DIR="$1/source/target" cargo build --locked --package pilotage) &&
        mv "$1/source/target/debug/pilotage" "$1" && cp -RL "$1/source/host/chart" "$1" && rm -rf "$1/source"
}

provide_last_release() {
    install_once "release-$LAST_RELEASE" build_release ||
        die "cannot build the last release, $LAST_RELEASE. In a shallow clone, run: git fetch --unshallow"
    export PILOTAGE_TEST_RELEASE=$TOOLS/release-$LAST_RELEASE
}

# Runs one benchmark of the last release, as the baseline for the same benchmark of this checkout.
bench_last_release() {
    install_once "source-$LAST_RELEASE" unpack_release ||
        die "cannot find the last release, $LAST_RELEASE. In a shallow clone, run: git fetch --unshallow"
    say "The same benchmark of the last release, $LAST_RELEASE"
    env -u CARGO_TARGET_DIR "$TOOLS/source-$LAST_RELEASE/dev" bench "$1"
}
