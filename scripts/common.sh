# shellcheck shell=bash
# Functions that all the scripts share. Every script must run on bash 3.2, which is what macOS has.

# `pilotage sandbox` installs its programs in the same cache folder.
case ${XDG_CACHE_HOME:-} in
    /*) CACHE=$XDG_CACHE_HOME/pilotage ;;
    *) CACHE=$HOME/.cache/pilotage ;;
esac

say() {
    printf '\n==> %s\n' "$*" >&2
}

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

has() {
    type -P "$1" >/dev/null
}

# Prints the path of a new temporary folder.
temporary_folder() {
    local parent=${TMPDIR:-/tmp}
    mktemp -d "${parent%/}/pilotage-$1.XXXXXX"
}

# Makes a signal run the EXIT trap, with the usual status.
exit_on_signals() {
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM
}

# Keeps kubectl and pilotage away from the user's kubeconfig, preferences and discovery cache.
isolate_kubectl() {
    export KUBECONFIG=$1/hub.kubeconfig KUBECACHEDIR=$1/kubectl-cache KUBERC=off
}

# Puts on PATH the kubectl that a sandbox has found or installed.
use_sandbox_kubectl() {
    local folder found=''
    has kubectl && return
    for folder in "$CACHE"/programs/*kubernetes-client*; do
        [ ! -e "$folder/.complete" ] || found=$folder/bin/kubectl
    done
    [ ! -x "${KUBEBUILDER_ASSETS:-/nonexistent}/kubectl" ] || found=$KUBEBUILDER_ASSETS/kubectl
    [ -n "$found" ] || die "cannot find kubectl. Put it on PATH, or install micromamba, mamba or conda and run this again"
    # Only kubectl is linked. If the servers beside it were on PATH, the sandbox would use them whatever their version.
    mkdir -p "$CACHE/tools/bin"
    ln -sf "$found" "$CACHE/tools/bin/kubectl"
    PATH="$PATH:$CACHE/tools/bin"
}

# Installs packages, if this is root on Debian. Name only packages that start no service.
apt_install() {
    if [ "$(id -u)" != 0 ] || ! has apt-get; then
        return 1
    fi
    say "Installing $*"
    apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}
