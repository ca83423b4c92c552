//! Two instances on one cluster.

use pilotage_crds::Kind::{GatewayClass, Namespace, PlacementPolicy, ValidatingWebhookConfiguration};
use pilotage_crds::names::Instance;
use pilotage_crds::{Key, Kind};
use pilotage_tests::world::{Cluster, eventually};
use serde_json::json;

use crate::*;

#[test]
fn an_instance_refuses_nothing_that_another_has_a_use_for() {
    let (t, _hub) = exclusive_tenant("both");
    WORLD.restart_hub(&["--max-expression-bytes=30"]);
    until_refusing(&t);
    let other = WORLD.tenant_with_webhook("other-system");
    let shared =
        policy(&other, PlacementPolicy, "rail", json!({"namespaceSelector": {}, "targetRefs": [{"name": "web"}]}));
    // Nothing marks this namespace as a hub's own yet.
    let invalid = "PlacementPolicy/other-system/rail is invalid for the hub in pilotage-system: spec.namespaceSelector";
    until_warned(&other, &shared, &["PlacementPolicy/other-system/rail targets the Gateway web", invalid]);

    let address = free_address();
    let start_other = |configuration: &str| {
        let flags = format!(
            "--controller-name=example.test/other --hub-namespace=other-system \
             --webhook-configuration={configuration} --webhook-listen={address} --webhook-url=https://{address}"
        );
        let kubeconfig = format!("--kubeconfig={}", t.kubeconfig.display());
        WORLD.spawn_hub("other-hub", &flags.split(' ').chain([kubeconfig.as_str()]).collect::<Vec<_>>());
    };
    let ours = entry(&t);
    start_other("pilotage");
    eventually(|| WORLD.log("other-hub"), |log| log.contains("pass another --webhook-configuration"));
    assert_eq!(entry(&t), ours);
    WORLD.kill("other-hub");

    start_other("other");
    t.until(Namespace, "other-system", |namespace| namespace["metadata"]["labels"][names::HUB].is_string());
    until_refusing(&other);
    until_warned(&other, &shared, &[]);

    // The expression exceeds the first hub's limit, but the gateway belongs to the other hub.
    clusters(&t, &["a"]);
    let mailbox = Instance::new("example.test/other").mailbox(&Key::new("both", "a"), &t.uid(Kind::Secret, "a"), None);
    Cluster::send_heartbeat_to(&t.in_namespace(&mailbox));
    t.apply(GatewayClass, "other", json!({"spec": {"controllerName": "example.test/other"}}));
    t.gateway_with("web", "name", json!({"gatewayClassName": "other", "listeners": [t.http("web")]}));
    t.until_placed("web", "a");
    let long = filter(&t, "cluster.name == 'a' || cluster.name == 'b'");
    until_warned(&t, &long, &["PlacementPolicy/both/rule is invalid for the hub in pilotage-system"]);
    WORLD.kill("other-hub");
    t.delete(ValidatingWebhookConfiguration, "other");
}
