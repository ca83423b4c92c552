#!/usr/bin/env bash
# Places a gateway on a local fleet, moves it twice, breaks its policy, gives it a name and a certificate,
# makes a wrong edit under traffic, and fails it over. Each step is checked with real DNS and HTTPS requests.
# `./dev demo` builds what this needs: pilotage on PATH, and the `cheapest` plugin.
set -euo pipefail
root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
# shellcheck source=scripts/demo-support.sh
source "$root/scripts/demo-support.sh"

HOST=shop.demo.test
TTL=3
CLUSTERS="cluster-1 cluster-2 cluster-3"
PLUGIN=$root/plugins/target/wasm32-unknown-unknown/release/cheapest.wasm

main() {
    begin "$@"
    start_fleet
    add_routes
    place_by_selector
    move_by_cel
    move_by_plugin
    break_the_policy
    repair_the_policy
    publish_the_name
    make_a_wrong_edit
    fail_over
    step "Done: $HOST is served over HTTPS by cluster-1 and cluster-3"
    run pilotage status
}

start_fleet() {
    step "Start a hub and three clusters: real API servers, each cluster with an agent and Traefik"
    start_sandbox --clusters 3
    run kubectl label secret cluster-1 region=eu tier=silver cost=10
    run kubectl label secret cluster-2 region=eu tier=gold cost=30
    run kubectl label secret cluster-3 region=us tier=gold cost=20
    run pilotage cluster list
    run pilotage check
}

# Routes belong to the clusters. Traefik's own ping service stands in for an application.
add_routes() {
    local cluster
    step "Give each cluster a route that names it in a header, and give the hub a certificate"
    for cluster in $CLUSTERS; do
        kubectl --kubeconfig "$cluster.kubeconfig" apply -f - <<YAML
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec:
  parentRefs: [{name: web}]
  hostnames: [$HOST]
  rules:
    - backendRefs: [{group: traefik.io, kind: TraefikService, name: ping@internal}]
      filters:
        - type: ResponseHeaderModifier
          responseHeaderModifier:
            set: [{name: X-Cluster, value: $cluster}]
YAML
    done
    quietly openssl req -x509 -newkey rsa:2048 -nodes -days 30 -keyout tls.key -out tls.crt \
        -subj "/CN=$HOST" -addext "subjectAltName=DNS:$HOST"
    TRUSTED=$PWD/tls.crt
    run kubectl create secret tls web-tls --cert tls.crt --key tls.key
}

place_by_selector() {
    step "Place a Gateway by a label selector"
    apply <<YAML
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: web
  annotations: {kuadrant.io/placement: region=eu}
spec:
  gatewayClassName: pilotage
  listeners:
    - name: https
      protocol: HTTPS
      port: $HTTPS_PORT
      hostname: $HOST
      tls:
        certificateRefs: [{name: web-tls}]
YAML
    expect_served_by cluster-1 cluster-2
}

move_by_cel() {
    step "Move it with a CEL policy: the gold clusters of any region"
    filter_by 'cluster.labels.tier == "gold"'
    run kubectl annotate gateway web kuadrant.io/placement-
    expect_served_by cluster-2 cluster-3
}

move_by_plugin() {
    local hub
    step "Move it with a WebAssembly plugin: the cheapest set of clusters that covers two regions"
    hub=$(pid_of hub)
    cp "$PLUGIN" cheapest.wasm
    run kubectl create configmap cheapest --from-file=cheapest.wasm
    apply <<'YAML'
apiVersion: pilotage.dev/v1alpha1
kind: Plugin
metadata: {name: cheapest}
spec:
  source:
    configMap: {name: cheapest}
YAML
    run kubectl wait plugin/cheapest --for=condition=Ready --timeout="${CHECK_TIMEOUT}s"
    apply_cheapest_policy
    expect_served_by cluster-1 cluster-3
    expect "the hub is still process $hub" "$hub" pid_of hub
}

apply_cheapest_policy() {
    apply <<'YAML'
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata: {name: web}
spec:
  targetRefs: [{name: web}]
  plugin: {name: cheapest}
  params: {regions: [eu, us]}
YAML
}

break_the_policy() {
    step "Make a typo in the policy"
    expect "the webhook refuses it" '*denied the request*did you mean*labels*' refusal_of 'cluster.lables.region == "us"'
    cat refusal
    step "Make one that only running it can find: the last good placement is held, and the hub says why"
    filter_by 'cluster.labels.regoin == "us"'
    expect "the Gateway is held" "True PolicyFailed *PlacementPolicy/default/web*regoin*" condition Held
    run_expecting 1 pilotage status
    expect_served_by cluster-1 cluster-3
}

# The API server accepts a policy if the webhook is slow to answer, so this uses a dry run, which can be repeated.
refusal_of() {
    filter_by "$1" --dry-run=server 2>&1 | sed -n '/^Error/,/^Name:/!p' >refusal
    cat refusal
}

# filter_by EXPRESSION [KUBECTL_FLAG...]
filter_by() {
    apply "${@:2}" <<YAML
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata: {name: web}
spec:
  targetRefs: [{name: web}]
  cel:
    filter: $1
YAML
}

repair_the_policy() {
    step "Put the good policy back"
    apply_cheapest_policy
    expect "the hold has ended" "False *" condition Held
    expect "the Gateway is Programmed" "True *" condition Programmed
    expect_served_by cluster-1 cluster-3
}

publish_the_name() {
    step "Add a zone and a health check, and stop naming our own certificate: the hub provides a name and issues one"
    apply <<YAML
apiVersion: pilotage.dev/v1alpha1
kind: ManagedZone
metadata: {name: demo}
spec:
  domainName: demo.test
  issuerRef: {kind: Embedded}
  ttl: $TTL
---
apiVersion: pilotage.dev/v1alpha1
kind: DNSHealthCheck
metadata: {name: web}
spec:
  targetRefs: [{name: web}]
  path: /
  interval: 1s
  failureThreshold: 2
YAML
    run kubectl patch gateway web --type json \
        --patch '[{"op": "replace", "path": "/spec/listeners/0/tls/certificateRefs/0/name", "value": "issued"}]'
    TRUSTED=$(sandbox_value ca)
    expect_rolled_out
    expect_served_by cluster-1 cluster-3
    expect "dig gives the addresses of cluster-1 and cluster-3" "127.0.0.11 127.0.0.13" resolve
}

make_a_wrong_edit() {
    local client failed
    step "Mistype the hostname while a client sends requests: a cluster leaves DNS to try the edit, and takes it back"
    touch client-runs
    send_requests >answers &
    client=$!
    expect "the client gets answers" "200 from *" head -n 1 answers
    set_hostname shpo.demo.test
    expect "the Gateway is held" "True RolloutFailed *lost every route*" condition Held
    expect "dig gives both addresses again" "127.0.0.11 127.0.0.13" resolve
    run_expecting 1 pilotage rollout status web
    set_hostname "$HOST"
    expect_rolled_out
    rm client-runs
    wait "$client"
    failed=$(grep -c -v '^200 from ' answers) || true
    [ "$failed" = 0 ] || die "$failed of $(grep -c '' answers) requests failed: $(sort answers | uniq -c)"
    printf 'ok: %s of %s requests failed\n' "$failed" "$(grep -c '' answers)"
}

set_hostname() {
    run kubectl patch gateway web --type json \
        --patch '[{"op": "replace", "path": "/spec/listeners/0/hostname", "value": "'"$1"'"}]'
}

# A client that keeps each DNS answer for its TTL, requests every address in it, and prints a line for each request.
# It ends when the file client-runs or the demo does.
send_requests() {
    local expiry=0 addresses address
    while [ -e client-runs ] && kill -0 $$ 2>/dev/null; do
        if [ "$SECONDS" -ge "$expiry" ]; then
            expiry=$((SECONDS + TTL))
            addresses=$(resolve) || addresses=''
        fi
        [ -n "$addresses" ] || echo "no address"
        for address in $addresses; do
            request "cluster-$((${address##*.} - 10))" --cacert "$TRUSTED" 2>/dev/null || true
        done
        sleep 0.2
    done
}

fail_over() {
    local traefik
    step "Stop the Traefik of cluster-3: its address leaves DNS, and returns when it is back"
    traefik=$(pid_of cluster-3-traefik)
    # A stopped process takes connections and answers none, which is the slowest failure to notice.
    run kill -STOP "$traefik"
    expect "dig gives the address of cluster-1 alone" 127.0.0.11 resolve
    run kubectl get dnsrecords
    run kill -CONT "$traefik"
    expect "dig gives both addresses again" "127.0.0.11 127.0.0.13" resolve
}

# The host's addresses, from the hub's name server.
resolve() {
    local server
    server=$(sandbox_value dns)
    dig +short +time=2 -p "${server##*:}" "@${server%:*}" "$HOST" | sort | paste -s -d ' ' -
}

# The status, reason and message of one of the Gateway's conditions.
condition() {
    local it=".status.conditions[?(@.type=='$1')]"
    kubectl get gateway web -o jsonpath="{$it.status} {$it.reason} {$it.message}"
}

# Waits until the Gateway's latest edit has reached its clusters.
expect_rolled_out() {
    run kubectl wait gateway/web --for=condition=RolledOut --timeout="${CHECK_TIMEOUT}s"
    expect "the Gateway is not held" "False *" condition Held
}

# request CLUSTER CURL_FLAG...: the status of an HTTPS request to that cluster, and who answered it.
request() {
    local address=127.0.0.$((10 + ${1#cluster-}))
    shift
    curl --disable --silent --show-error --max-time 5 --noproxy '*' --resolve "$HOST:$HTTPS_PORT:$address" \
        --output /dev/null --dump-header - "$@" "https://$HOST:$HTTPS_PORT/" |
        tr -d '\r' | awk 'NR == 1 {answer = $2} tolower($1) == "x-cluster:" {answer = answer " from " $2} END {print answer}'
}

# Checks that these clusters serve the gateway, and that no other does.
expect_served_by() {
    local cluster
    expect "the hub reports it Programmed on $*" "$(printf '%s=Programmed ' "$@")" \
        kubectl get gatewayplacement web -o jsonpath='{range .status.clusters[*]}{.name}={.state} {end}'
    for cluster in $CLUSTERS; do
        if [[ " $* " == *" $cluster "* ]]; then
            expect "$cluster answers https://$HOST, and its certificate is verified" "200 from $cluster" \
                request "$cluster" --cacert "$TRUSTED"
        else
            # The certificate is not verified here, so that a route that was left without its key would still be noticed.
            expect "$cluster does not serve it" 404 request "$cluster" --insecure
        fi
    done
}

main "$@"
