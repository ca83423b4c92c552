#!/usr/bin/env bash
# Starts a Kubernetes cluster of one node, runs a command against it, and ends.
#
# Usage: node.sh FOLDER CNI_PLUGINS COMMAND...
#
# This must be the first process of new network, mount and PID namespaces. No route leads out of them, which is why the
# kubelet can do without authentication, and every process ends with this one. FOLDER has the images as *.tar, and gets
# the logs. The admin's credentials are written to $KUBECONFIG.
set -euo pipefail
[ $$ = 1 ] || { echo "error: run this through scripts/pods/run.sh" >&2 && exit 2; }
state=$1 plugins=$2
shift 2
NODE=192.0.2.1

# The kubelet and containerd have fixed paths, and the kubelet insists on writing three of the kernel's settings. All of
# these get private stand-ins, so the machine stays as it is.
isolate() {
    local path
    mount --make-rshared /
    for path in /run /var/lib /var/log; do
        mount -t tmpfs tmpfs "$path"
    done
    for path in /proc/sys/kernel /proc/sys/vm; do
        mount --bind -o ro "$path" "$path"
    done
    for path in /proc/sys/kernel/panic /proc/sys/kernel/panic_on_oops /proc/sys/vm/overcommit_memory; do
        cat "$path" >"/run/${path##*/}"
        mount --bind "/run/${path##*/}" "$path"
    done
    ip link set lo up
    ip link add pods up type bridge
    ip address add $NODE/24 dev pods
    # Packets for a Service need some route, although kube-proxy redirects them before they take it.
    ip route add default dev pods
}

launch() {
    "$@" >"$state/$1.log" 2>&1 &
}

retry() {
    local deadline=$((SECONDS + 300))
    until "$@" >"$state/retry.log" 2>&1; do
        [ $SECONDS -lt $deadline ] || { tail -n 20 "$state"/*.log >&2 && return 1; }
        sleep 0.5
    done
}

start_control_plane() {
    local token
    token=$(openssl rand -hex 16)
    echo "$token,admin,admin,system:masters" >"$state/tokens.csv"
    openssl genrsa -out "$state/accounts.key" 2048
    launch etcd --data-dir "$state/etcd" --unsafe-no-fsync
    # Like EKS, this server cuts tokens to a day. Streaming lists hang on etcd 3.4.
    launch kube-apiserver --etcd-servers http://127.0.0.1:2379 --cert-dir "$state" --advertise-address $NODE \
        --service-cluster-ip-range 198.51.100.0/24 --token-auth-file "$state/tokens.csv" --authorization-mode RBAC \
        --service-account-issuer https://kubernetes.default.svc --service-account-max-token-expiration 24h \
        --service-account-key-file "$state/accounts.key" --service-account-signing-key-file "$state/accounts.key" \
        --kubelet-preferred-address-types InternalIP --feature-gates WatchList=false
    retry kubectl config set-cluster node --server https://$NODE:6443 --certificate-authority "$state/apiserver.crt" --embed-certs
    kubectl config set-credentials admin --token "$token"
    kubectl config set-context node --cluster node --user admin
    kubectl config use-context node
    retry kubectl get --raw /readyz
    launch kube-scheduler --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0
    launch kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
        --root-ca-file "$state/apiserver.crt" --service-account-private-key-file "$state/accounts.key"
}

start_runtime() {
    local archive
    mkdir "$state/cni"
    printf '{"cniVersion": "0.4.0", "name": "pods", "plugins": [%s]}' \
        '{"type": "bridge", "bridge": "pods", "isGateway": true, "hairpinMode": true,
          "ipam": {"type": "host-local", "subnet": "192.0.2.0/24", "routes": [{"dst": "0.0.0.0/0"}]}}' >"$state/cni/pods.conflist"
    cat >"$state/containerd.toml" <<TOML
version = 2
root = "$state/containerd"

[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/tools:test"
disable_hugetlb_controller = true
restrict_oom_score_adj = true

[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "$plugins"
conf_dir = "$state/cni"

[plugins."io.containerd.internal.v1.opt"]
path = "$state/opt"
TOML
    launch containerd --config "$state/containerd.toml"
    for archive in "$state"/*.tar; do
        retry ctr --namespace k8s.io images import "$archive"
    done
}

start_node() {
    cat >"$state/kubelet.yaml" <<YAML
kind: KubeletConfiguration
apiVersion: kubelet.config.k8s.io/v1beta1
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
volumePluginDir: $state/volume-plugins
resolvConf: ""
authentication: {webhook: {enabled: false}, anonymous: {enabled: true}}
authorization: {mode: AlwaysAllow}
# The machine's memory, swap and disks are not this kubelet's to manage.
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
imageGCHighThresholdPercent: 100
evictionHard: {imagefs.available: 0%, nodefs.available: 0%}
YAML
    launch kubelet --kubeconfig "$KUBECONFIG" --config "$state/kubelet.yaml" --hostname-override node --node-ip $NODE
    # The zeros keep kube-proxy from tuning the machine's connection tracking.
    launch kube-proxy --kubeconfig "$KUBECONFIG" --hostname-override node --proxy-mode nftables --masquerade-all \
        --conntrack-max-per-core 0 --conntrack-tcp-timeout-close-wait 0 --conntrack-tcp-timeout-established 0
    retry kubectl wait node/node --for condition=Ready
}

isolate
start_control_plane >/dev/null
start_runtime
start_node
trap 'ctr --namespace k8s.io containers list --quiet >"$state/containers"' EXIT
"$@"
