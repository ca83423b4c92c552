//! Mistakes that an API server takes, and that would otherwise show only in a cluster.

use pilotage_tests::guests::built;

use super::zones::{serving, zone};
use super::*;

fn on_a(more: &[Value]) -> Planned {
    plan(&[&[cluster("a", "")], more].concat())
}

#[test]
fn a_transforms_result_gets_the_gateways_own_checks() {
    let patched =
        |spec: &str| on_a(&[serving(&["x.b.com"]), transform("change", &format!("mergePatch: {{spec: {spec}}}"))]);
    let planned = patched("{infrastucture: {annotations: {a: b}}}");
    planned.chooses(&["a"]).says("warning: TransformPolicy/shop/change").says("did you mean \"infrastructure\"");
    let planned = patched("{infrastucture: {}, infrastructure: {labels: {team: Shop Front}}}");
    planned.holds(&["a"], "spec.infrastructure.labels.team").says("did you mean \"infrastructure\"");

    let misspelt = serving(&["x.b.com"]).with("spec/infrastucture", json!({}));
    let planned = on_a(&[misspelt, transform("change", "mergePatch: {spec: {infrastructure: {}}}")]);
    assert!(!planned.says("warning: Gateway/shop/web").problems().contains("TransformPolicy"));
}

#[test]
fn a_host_that_transforms_take_from_its_last_cluster_is_an_error() {
    let replacing = "mergePatch: {spec: {listeners: [{name: extra, protocol: HTTP, port: 8080}]}}";
    on_a(&[serving(&["x.b.com"]), transform("change", replacing)])
        .holds(&["a"], "no cluster has a listener for x.b.com");

    let renaming =
        transform("change", "jsonPatch: [{op: replace, path: /spec/listeners/0/hostname, value: a.x.b.com}]");
    on_a(&[serving(&["x.b.com"]), renaming.clone()]).chooses(&["a"]);
    on_a(&[serving(&["x.b.com"]), renaming, zone("b.com")]).holds(&["a"], "no cluster has a listener for x.b.com");
}

#[test]
fn other_controllers_annotations_are_dropped_where_the_hub_does_their_job() {
    let keys =
        ["cert-manager.io/cluster-issuer", "external-dns.alpha.kubernetes.io/target", "meta.helm.sh/release-name"];
    let gateway = selecting("!none").with("spec/listeners", json!([https("https", "x.b.com", "tls")]));
    let gateway = keys.iter().fold(gateway, |gateway, key| gateway.annotate(key, "a"));
    let delivered = |more: &[Value]| {
        let planned = on_a(&[std::slice::from_ref(&gateway), more].concat());
        keys.map(|key| planned.objects("a")[0]["metadata"]["annotations"][key].is_string())
    };
    assert_eq!(delivered(&[]), [true, true, false]);
    assert_eq!(delivered(&[tls_secret("tls", "x.b.com")]), [false, true, false]);
    assert_eq!(delivered(&[zone("b.com")]), [true, false, false]);
    assert_eq!(delivered(&[zone("b.com").with("spec/issuerRef/kind", "Embedded")]), [false, false, false]);
}

#[test]
fn istios_protocol_is_passed_on() {
    let planned = on_a(&[selecting("!none").with("spec/listeners/0/protocol", "HBONE")]);
    assert_eq!(planned.chooses(&["a"]).objects("a")[0]["spec"]["listeners"][0]["protocol"], "HBONE");
}

#[test]
fn a_selector_that_is_missing_is_refused() {
    for path in ["spec/listeners/0/allowedRoutes/namespaces/from", "spec/allowedListeners/namespaces/from"] {
        on_a(&[selecting("!none").with(path, "Selector")]).holds(&[], "namespaces.selector: is required");
    }
}

#[test]
fn a_count_below_min_clusters_is_refused() {
    on_a(&[gateway(), placement("count: 1, minClusters: 3")])
        .holds(&[], "spec.minClusters: is 3, but count allows only 1");
}

#[test]
fn a_policy_that_loses_to_another_gets_a_warning() {
    let planned = on_a(&[gateway(), placement(""), policy("PlacementPolicy", "second", "count: 1")]);
    planned
        .chooses(&["a"])
        .says("warning: PlacementPolicy/shop/second: spec: has no effect where PlacementPolicy/shop/rule");
}

#[test]
fn a_health_plugin_that_refuses_its_params_is_an_error_before_any_cluster_has_an_address() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("panic.wasm");
    std::fs::write(&file, built("panic-threshold")).unwrap();
    let check = policy("DNSHealthCheck", "rule", "plugin: {name: p}, params: {percent: many}");
    let objects = [cluster("a", ""), zone("b.com"), serving(&["x.b.com"]), check];
    let planned = plan_with(&objects, &[&format!("--plugin=p={}", file.display())]);
    assert_eq!(planned.says("error: DNSHealthCheck/shop/rule: spec.params").code, 1);
}
