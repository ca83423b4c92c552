#!/usr/bin/env bash
# Run after a deploy, with pilotage and kubectl on PATH and the hub as the current context. It checks the
# install, places a Gateway on one real cluster, waits until the data plane serves it, and removes it.
set -euo pipefail

if [ $# != 1 ]; then
    cat >&2 <<TEXT
Usage: $0 NAMESPACE

NAMESPACE is a tenant that has a cluster. These variables change the defaults:
  HUB_NAMESPACE=pilotage-system  CLASS=pilotage  PORT=80  TIMEOUT=5m
TEXT
    exit 2
fi
namespace=$1
name=smoke-test-$$-$RANDOM
timeout=${TIMEOUT:-5m}

finish() {
    local status=$?
    [ "$status" = 0 ] || kubectl -n "$namespace" describe gateway "$name" >&2 || true
    # The Gateway is deleted only once the hub has withdrawn its Delivery.
    kubectl -n "$namespace" delete gateway,placementpolicy "$name" --ignore-not-found --timeout="$timeout" || status=1
    if [ "$status" = 0 ]; then echo "The smoke test passed"; else echo "The smoke test FAILED" >&2; fi
    exit "$status"
}

pilotage check -n "${HUB_NAMESPACE:-pilotage-system}"

trap finish EXIT
trap 'exit 1' HUP INT TERM
kubectl -n "$namespace" create -f - <<YAML
apiVersion: pilotage.dev/v1alpha1
kind: PlacementPolicy
metadata: {name: $name}
spec:
  targetRefs: [{name: $name}]
  cel: {filter: cluster.ready}
  count: 1
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: $name
  annotations: {pilotage.dev/requires: PlacementPolicy/$name}
spec:
  gatewayClassName: "${CLASS:-pilotage}"
  listeners:
    - {name: http, protocol: HTTP, port: ${PORT:-80}, hostname: $name.invalid}
YAML
kubectl -n "$namespace" wait "gateway/$name" --for=condition=Programmed --timeout="$timeout"
