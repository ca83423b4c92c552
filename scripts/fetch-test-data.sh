#!/usr/bin/env bash
# Downloads the test data that other projects publish, each at a fixed commit. Name the folder in PILOTAGE_TEST_DATA.
#
# Usage: fetch-test-data.sh NEW_FOLDER
#
# The rest of the test data, such as the converted CEL conformance cases, has no public source. The tests that need it
# stay ignored.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

[ $# = 1 ] || die "usage: $0 NEW_FOLDER"
[ ! -e "$1" ] || die "$1 already exists"
work=$(temporary_folder test-data)
exit_on_signals
trap 'rm -rf "$work"' EXIT

# checkout OWNER/NAME COMMIT: makes $source the files of that commit.
checkout() {
    say "Fetching $1 at $2"
    source=$work/$2
    git init --quiet "$source"
    git -C "$source" fetch --quiet --depth 1 "https://github.com/$1" "$2"
    git -C "$source" checkout --quiet FETCH_HEAD
}

# copy_into FOLDER PATH...: copies from the last checkout into a folder of the test data.
copy_into() {
    local folder=$work/data/$1 path
    shift
    mkdir -p "$folder"
    for path in "$@"; do
        cp -R "$source/$path" "$folder"
    done
}

# copy_keeping_paths FOLDER PATH...: like copy_into, but each file keeps the folders that it is in.
copy_keeping_paths() {
    local folder=$1 path
    shift
    for path in "$@"; do
        copy_into "$folder/${path%/*}" "$path"
    done
}

checkout kubernetes-sigs/gateway-api 8bb74df00e56ec8f944d48c25e6c1c9c2f6848e3 # v1.6.1
for kind in backendtlspolicies gatewayclasses gateways grpcroutes httproutes listenersets referencegrants \
    tcproutes tlsroutes udproutes; do
    copy_into crds "config/crd/standard/gateway.networking.k8s.io_$kind.yaml"
done
copy_into gateway-api/conformance conformance/tests
copy_into gateway-api/invalid-examples/standard hack/invalid-examples/standard/gateway
examples=$(cd "$source" && grep -rlx 'kind: Gateway' examples)
# shellcheck disable=SC2086 # No path has a space.
copy_keeping_paths gateway-api $examples

checkout cert-manager/cert-manager 24e33194fb39488eff2bbf10c6dc640f407cad44 # v1.21.1
copy_into crds deploy/crds/cert-manager.io_certificates.yaml

checkout kubernetes-sigs/external-dns 994f908d4abdfe5fbf38f2f61613ed570432e43a # v0.22.0
cp "$source/config/crd/standard/dnsendpoints.externaldns.k8s.io.yaml" "$work/data/crds/externaldns.k8s.io_dnsendpoints.yaml"

checkout Kuadrant/kuadrant-operator ffa34c7d81106b15e6fdc160f0fb4038f5bd554a # v1.5.2
copy_into crds config/crd/bases/kuadrant.io_{authpolicies,ratelimitpolicies}.yaml

checkout Kuadrant/multicluster-gateway-controller cc3dd78cae1be1d9cb0e53f027c5e22cf84f0039 # milestone-3
copy_keeping_paths mgc/milestone-3 config/samples/gateway{,_istio,_unsupported_gatewayclass}.yaml \
    docs/ratelimitpolicy/walkthrough/gateway.yaml docs/milestone2/milestone2_gateway.yaml

checkout Kuadrant/multicluster-gateway-controller 4390036b89f1f6c24f5dfcd29e45741ccab6a987 # v0.2.0
copy_keeping_paths mgc/v0.2.0 config/samples/gateway{,_istio,_unsupported_gatewayclass}.yaml \
    hack/ocm/gateway.yaml docs/demos/dns-policy/resources/gateway_prod-web{,-istio}.yaml

checkout json-patch/json-patch-tests 2a928f9044aad35c74e2788d498bcf2c6b91adea
copy_into json-patch tests.json spec_tests.json

mv "$work/data" "$1"
