# shellcheck shell=bash
# cargo-deny, which checks the dependencies against deny.toml.

CARGO_DENY=0.19

provide_cargo_deny() {
    has cargo-deny && return
    install_once "cargo-deny-$CARGO_DENY" from_conda_forge "cargo-deny=$CARGO_DENY" ||
        die "cannot find cargo-deny. Put it on PATH, or install micromamba, mamba or conda and run this again"
    PATH="$PATH:$TOOLS/cargo-deny-$CARGO_DENY/bin"
}

# lint_dependencies WORKSPACE
lint_dependencies() {
    cargo-deny --locked --workspace --manifest-path "$1/Cargo.toml" check --config deny.toml licenses bans sources
}
