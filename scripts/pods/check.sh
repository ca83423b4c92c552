#!/usr/bin/env bash
# Installs the chart on the throw-away cluster of $KUBECONFIG, and checks what only real Pods can show. run.sh calls this.
set -euo pipefail
CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.."
source scripts/common.sh

SYSTEM=pilotage-system
# The address that the test gives the load balancer of the agent's name server.
AGENT_DNS=203.0.113.53
HELM_CACHE_HOME=$KUBECONFIG.helm
export HELM_CACHE_HOME HELM_CONFIG_HOME=$HELM_CACHE_HOME HELM_DATA_HOME=$HELM_CACHE_HOME

describe_failure() {
    kubectl get pods,gateways,managedzones,plugins --all-namespaces --output wide
    kubectl get events --all-namespaces --field-selector type=Warning | tail -n 30
    kubectl --namespace $SYSTEM logs --selector app.kubernetes.io/name=pilotage --prefix --tail 15
}

# until_prints WORDS COMMAND...
until_prints() {
    local words=$1 deadline=$((SECONDS + 300)) output
    shift
    until output=$("$@" 2>&1) && [[ $output == *"$words"* ]]; do
        [ $SECONDS -lt $deadline ] || die "\"$*\" never printed \"$words\", but: $output"
        sleep 0.5
    done
}

# field NAMESPACE OBJECT JSONPATH
field() {
    kubectl --namespace "$1" get "$2" --output "jsonpath={$3}"
}

in_client() {
    kubectl --namespace edge exec client -- "$@"
}

install_hub() {
    helm upgrade --install pilotage host/chart --namespace $SYSTEM --wait --timeout 8m \
        --set image=localhost/pilotage:test --set networkPolicy.enabled=true --set hub.resources.requests.cpu=10m \
        --set gatewayClass.parameters.downstreamClass=traefik --set gatewayClass.parameters.downstreamNamespace=edge \
        --set gatewayClass.parameters.routes=Deliver "$@" >/dev/null
}

check_install() {
    say "The chart installs under the restricted Pod Security Standard, and its probes and webhook work"
    kubectl create namespace $SYSTEM
    kubectl label namespace $SYSTEM pod-security.kubernetes.io/enforce=restricted
    install_hub
    until_prints 'it refuses a broken policy' pilotage check
    # The kubelet reports the limits that the runtime has applied.
    until_prints '4Gi 4Gi' field $SYSTEM pods '.items[*].status.containerStatuses[0].resources.limits.memory'
}

check_agent() {
    local ca=$KUBECONFIG.ca
    say "An agent reaches the hub by another URL than the admin, and becomes a name server"
    field default configmap/kube-root-ca.crt '.data.ca\.crt' >"$ca"
    pilotage cluster register here --namespace $SYSTEM --label region=eu --image localhost/pilotage:test \
        --hub-url "https://$(field default service/kubernetes .spec.clusterIP)" --hub-ca "$ca" \
        --set agent.dns.enabled=true --set networkPolicy.enabled=true >"$KUBECONFIG.agent"
    kubectl apply --server-side --filename "$KUBECONFIG.agent" >/dev/null
    agent=$(kubectl --namespace $SYSTEM get deployments --selector app.kubernetes.io/component=agent --output name)
    kubectl --namespace $SYSTEM patch "service/${agent#*/}-dns" --subresource status --type merge \
        --patch "{\"status\": {\"loadBalancer\": {\"ingress\": [{\"ip\": \"$AGENT_DNS\"}]}}}"
    kubectl --namespace $SYSTEM rollout status "$agent" --timeout 5m
    # Where the API server shortens tokens, the agent must have one that does not expire.
    if kubectl --namespace $SYSTEM create token pilotage-hub --duration 720h 2>&1 | grep -q 'shortened to'; then
        until_prints "$(field $SYSTEM "secret/${agent#*/}" .data.token)" \
            field $SYSTEM secrets '.items[?(@.type=="kubernetes.io/service-account-token")].data.token'
    fi
}

check_serving() {
    local node server
    say "A plugin compiles under the read-only root, and both name servers answer through their Services"
    kubectl create namespace shop
    kubectl label namespace shop pilotage.dev/tenant=true
    kubectl annotate namespace shop pilotage.dev/domains=shop.test
    kubectl --namespace shop create configmap in-regions \
        --from-file plugin.wasm=plugins/target/wasm32-unknown-unknown/release/in_regions.wasm
    kubectl --namespace shop apply --filename scripts/pods/tenant.yaml
    kubectl --namespace shop wait gateway/web --for condition=Programmed --timeout 5m
    node=$(field edge pod/traefik .status.hostIP)
    hub_dns=$(field $SYSTEM service/pilotage-dns .spec.clusterIP)
    for server in "$hub_dns" $AGENT_DNS; do
        until_prints "$node" in_client dig +short +notcp "@$server" www.shop.test
        until_prints "$node" in_client dig +short +tcp "@$server" www.shop.test
    done
    until_prints $AGENT_DNS in_client dig +short "@$hub_dns" pilotage-ns-here.shop.test
    until_prints welcome in_client wget -qO- --header 'Host: www.shop.test' "http://$node:8000"
    until_prints "are in the hub's cluster" pilotage check
}

check_addresses() {
    local address
    say "A tenant cannot make the hub connect to a Pod or a Service of its cluster"
    for address in "$(field edge pod/app .status.podIP)" "$(field edge service/app .spec.clusterIP)"; do
        printf '{"apiVersion": "pilotage.dev/v1alpha1", "kind": "Plugin", "metadata": {"name": "inner"}, "spec": %s}' \
            "{\"source\": {\"oci\": \"$address:8080/plugin:1\"}}" | kubectl --namespace shop apply --filename -
        until_prints "$address is that of a Pod or a Service" field shop plugin/inner '.status.conditions[*].message'
    done
    kubectl --namespace shop delete plugin inner
}

count_hub_pods() {
    echo "[$(kubectl --namespace $SYSTEM get pods --selector app.kubernetes.io/component=hub --output name | wc -l)]"
}

check_upgrade() {
    local client counts=$KUBECONFIG.counts rounds failures
    say "A rolling upgrade, to a random UID and another webhook port, loses no query and no request"
    # A stub resolver tries twice, and dig with these options does the same.
    # shellcheck disable=SC2016 # The variables are the client's.
    in_client sh -c '
        rounds=0 failures=0
        until [ -e /tmp/stop ]; do
            address=$(dig +short +tries=2 +time=5 "@$0" www.shop.test | grep "^[0-9]")
            timeout 10 wget -qO- --header "Host: www.shop.test" "http://$address:8000" | grep -q welcome || failures=$((failures + 1))
            rounds=$((rounds + 1))
            touch /tmp/started
            usleep 20000
        done
        echo "$rounds $failures"' "$hub_dns" >"$counts" &
    client=$!
    until_prints started in_client ls /tmp
    install_hub --set pod.securityContext.runAsUser=1000680000 --set pod.securityContext.runAsGroup=0 --set webhook.port=10250
    until_prints '[2]' count_hub_pods
    until_prints 'it refuses a broken policy' pilotage check
    in_client touch /tmp/stop
    wait "$client"
    read -r rounds failures <"$counts"
    echo "$failures of $rounds rounds of a query and a request failed"
    [ "$failures" = 0 ] || die "the upgrade lost traffic"

    say "The plugin compiles again under that UID, and no container has restarted"
    kubectl --namespace shop patch placementpolicy web --type merge --patch '{"spec": {"params": {"regions": ["eu", "us"]}}}'
    until_prints 'Enforced:2' field shop placementpolicy/web \
        'range .status.ancestors[0].conditions[?(@.type=="Enforced")]}{.reason}:{.observedGeneration}{end'
    until_prints '0 0 0' field $SYSTEM pods '.items[*].status.containerStatuses[0].restartCount'
}

check_outage() {
    say "With no hub, an agent's new Pod becomes ready and answers"
    kubectl --namespace $SYSTEM scale deployment/pilotage-hub --replicas 0
    until_prints '[0]' count_hub_pods
    kubectl --namespace $SYSTEM delete pods --selector app.kubernetes.io/component=agent
    until_prints "$(field edge pod/traefik .status.hostIP)" in_client dig +short +time=1 @$AGENT_DNS www.shop.test
    kubectl --namespace $SYSTEM scale deployment/pilotage-hub --replicas 2
}

list_leftovers() {
    echo "[$(kubectl get pods,services,networkpolicies,clusterroles,validatingwebhookconfigurations --all-namespaces \
        --selector app.kubernetes.io/name=pilotage --output name)]"
}

check_uninstall() {
    say "The uninstall leaves nothing running, and keeps users' objects"
    pilotage cluster remove here --namespace $SYSTEM
    kubectl --namespace edge wait gateway/web --for delete --timeout 5m
    until_prints 'No resources' kubectl --namespace $SYSTEM get configmaps --selector pilotage.dev/zone-of
    # The agent's manifests start with the Namespace, which here is the hub's too.
    kubectl delete deployments,services,networkpolicies,clusterroles,clusterrolebindings,serviceaccounts,secrets \
        --namespace $SYSTEM --selector app.kubernetes.io/component=agent
    helm uninstall pilotage --namespace $SYSTEM >/dev/null
    until_prints '[]' list_leftovers
    until_prints '' pilotage cleanup
    kubectl wait gatewayclass/pilotage --for delete --timeout 1m
    kubectl --namespace shop get gateway/web placementpolicy/web managedzone/shop --output name
    kubectl --namespace edge delete pods --all
}

trap '[ $? = 0 ] || describe_failure' EXIT
for file in "${PILOTAGE_TEST_DATA:-../shared/data}"/crds/gateway.networking.k8s.io_*.yaml; do
    kubectl apply --server-side --filename "$file" >/dev/null
done
until_prints pod/client kubectl apply --filename scripts/pods/fixtures.yaml
check_install
check_agent
check_serving
check_addresses
check_upgrade
check_outage
check_uninstall
say "Every check on real Pods passed, in $SECONDS s"
