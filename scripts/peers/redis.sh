# shellcheck shell=bash
# Redis, and the limiter that the tests of shared counters run against it.

# Debian's package redis-server would start a service. Its program is only a link to one in the package redis-tools,
# which starts no service, so this makes the same link.
link_redis() {
    { has redis-check-rdb || apt_install redis-tools; } && mkdir "$1" && ln -s "$(type -P redis-check-rdb)" "$1/redis-server"
}

# Puts redis-server and pilotage-test-limiter on PATH.
provide_redis() {
    PATH="$PATH:$TOOLS/redis:$TOOLS/limiter/debug"
    if ! has redis-server; then
        install_once redis link_redis ||
            die "cannot find redis-server. On Debian: apt-get install redis-server. On macOS: brew install redis"
    fi
    if [ "$(uname)" = Linux ] && ! pkg-config --exists openssl 2>/dev/null; then
        apt_install libssl-dev pkg-config ||
            die "cannot find OpenSSL's headers, which the limitador crate needs. On Debian: apt-get install libssl-dev pkg-config"
    fi
    cargo build --quiet --locked --manifest-path tests/limiter/Cargo.toml --target-dir "$TOOLS/limiter"
}

lint_redis() {
    cargo fmt --check --manifest-path tests/limiter/Cargo.toml &&
        cargo clippy --quiet --locked --manifest-path tests/limiter/Cargo.toml --target-dir "$TOOLS/limiter" -- -D warnings
}
