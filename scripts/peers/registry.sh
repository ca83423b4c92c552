# shellcheck shell=bash
# The real OCI registry, and the tools that push to it and sign in it. Needs common.sh and tools.sh.

COSIGN=3.0
OLD_COSIGN=2.6
ORAS=1.2

# Puts docker-registry on PATH.
provide_registry() {
    has docker-registry && return
    install_once docker-registry unpack_deb docker-registry ||
        die "cannot find docker-registry. On Debian: apt-get install docker-registry"
    PATH="$PATH:$TOOLS/docker-registry/usr/bin"
}

# Two versions go on PATH, so the folder `only` has the program under a name with its major version.
install_cosign() {
    from_conda_forge "cosign=$1" "$2" && mkdir "$2/only" && ln -s ../bin/cosign "$2/only/cosign-${1%.*}"
}

# Also puts tinyproxy, oras, cosign-3 and cosign-2 on PATH. The two versions store signatures differently.
provide_registry_peers() {
    local version fix="Put it on PATH, or install micromamba, mamba or conda and run this again"
    provide_registry
    if ! has tinyproxy; then
        install_once tinyproxy unpack_deb tinyproxy-bin ||
            die "cannot find tinyproxy. On Debian: apt-get install tinyproxy-bin"
        PATH="$PATH:$TOOLS/tinyproxy/usr/bin"
    fi
    if ! has oras; then
        install_once "oras-$ORAS" from_conda_forge "oras=$ORAS" || die "cannot find oras. $fix"
        PATH="$PATH:$TOOLS/oras-$ORAS/bin"
    fi
    for version in "$COSIGN" "$OLD_COSIGN"; do
        has "cosign-${version%.*}" && continue
        install_once "cosign-$version" install_cosign "$version" || die "cannot find cosign-${version%.*}. $fix"
        PATH="$PATH:$TOOLS/cosign-$version/only"
    done
}
