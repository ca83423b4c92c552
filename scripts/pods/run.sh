#!/usr/bin/env bash
# Runs check.sh on a cluster with real Pods. The Rust plugins must be built, and pilotage and helm be on PATH.
#
# Usage: run.sh [kind]
#
# By default this builds the images from programs of this machine, and starts a node of its own, for which it must be
# root. With `kind`, it builds the Dockerfile and has kind start the node.
set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.."
source scripts/common.sh
source scripts/tools.sh
source scripts/pods/images.sh

# The packages are unpacked and not installed, because installing containerd would start it on this machine.
provide_node_programs() {
    local package
    install_once kubernetes-1.34 from_conda_forge 'etcd=3.4 kubernetes-server=1.34 kubernetes-node=1.34 kubernetes-client=1.34' ||
        die "cannot install Kubernetes from conda-forge"
    for package in containerd runc containernetworking-plugins; do
        install_once "$package" unpack_deb "$package" || die "cannot unpack Debian's package $package"
    done
    provide_server nftables nft --version
    PATH="$TOOLS/kubernetes-1.34/bin:$TOOLS/containerd/usr/bin:$TOOLS/runc/usr/sbin:$PATH:/usr/sbin"
}

finish() {
    local id
    # The namespaces take every process along, but not the cgroups of the containers that were still running.
    [ ! -e "$work/containers" ] || while read -r id; do
        rmdir /sys/fs/cgroup/k8s.io/"$id" /sys/fs/cgroup/*/k8s.io/"$id" 2>/dev/null || true
    done <"$work/containers"
    [ "$where" != kind ] || kind delete cluster --name "$cluster"
    rm -rf "$work"
}

where=${1:-}
work=$(temporary_folder pods)
cluster=pilotage-$$
exit_on_signals
trap finish EXIT
provide_image_programs
tools_image "$work/tools.tar"
export KUBECONFIG=$work/kubeconfig KUBECACHEDIR=$work/kubectl-cache KUBERC=off

if [ "$where" = kind ]; then
    docker build --tag localhost/pilotage:test .
    kind create cluster --name "$cluster" --wait 5m
    kind load docker-image --name "$cluster" localhost/pilotage:test
    kind load image-archive --name "$cluster" "$work/tools.tar"
    scripts/pods/check.sh
else
    provide_node_programs
    pilotage_image "$work/pilotage.tar"
    unshare --net --mount --pid --fork --mount-proc --kill-child \
        scripts/pods/node.sh "$work" "$TOOLS/containernetworking-plugins/usr/lib/cni" scripts/pods/check.sh
fi
