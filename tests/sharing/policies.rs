//! Shared policies and shadow policies on a live hub, and what their status says.

use pilotage_crds::Kind::{self, Gateway, GatewayPlacement, PlacementPolicy};
use pilotage_crds::names::DEFAULT_HUB_NAMESPACE;
use pilotage_tests::world::{NamespaceClient, condition, items, text};
use serde_json::{Value, json};

use crate::tenant;

/// Waits until the `Enforced` condition in a policy's entry for a gateway has this reason, and returns its message.
#[track_caller]
pub(crate) fn until_entry(ns: &NamespaceClient, kind: Kind, policy: &str, gateway: &str, reason: &str) -> String {
    let found = |policy: &Value| {
        let entries = items(&policy["status"]["ancestors"]).iter().filter(|it| it["ancestorRef"]["name"] == gateway);
        let mut enforced = entries.map(|entry| condition(entry, "Enforced"));
        let is_wanted =
            |it: &&Value| it["reason"] == reason && it["observedGeneration"] == policy["metadata"]["generation"];
        enforced.find(is_wanted).map(|it| text(&it["message"]).to_owned())
    };
    found(&ns.until(kind, policy, |policy| found(policy).is_some())).unwrap_or_default()
}

#[test]
fn a_guardrail_is_tried_in_shadow_and_then_moves_a_gateway() {
    let t = tenant("guarded");
    let (admin, us) = (t.in_namespace(DEFAULT_HUB_NAMESPACE), t.cluster("us", "region=us"));
    t.cluster("eu", "region=eu");
    t.policy(PlacementPolicy, "web", json!({"count": 1, "cel": {"score": "cluster.name == 'us' ? 1 : 0"}}));
    t.gateway("web", "");
    us.report_served("web", &["192.0.2.1"]);

    let guardrail = |mode: &str| {
        let spec = json!({
            "mode": mode, "targetSelector": {}, "clusterSelector": {"matchLabels": {"region": "eu"}},
            "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": t.namespace}},
        });
        admin.apply(PlacementPolicy, "eu-only", json!({"spec": spec}));
    };
    let before = t.until_states("web", "us=Programmed");
    guardrail("Shadow");
    let would = until_entry(&admin, PlacementPolicy, "eu-only", "web", "Shadow");
    assert!(would.contains("eu") && would.contains("us"), "{would}");
    assert_eq!(t.get(GatewayPlacement, "web"), before);

    // The replacement has no agent and never serves, but a guardrail removes the gateway without waiting.
    guardrail("Enforce");
    us.until_withdrawn("web");
    let moved = t.until_states("web", "eu=Pending");
    assert_eq!(moved["status"]["rejected"][0]["reason"], "Guardrail");
    until_entry(&admin, PlacementPolicy, "eu-only", "web", "Enforced");
}

#[test]
fn a_policy_lists_each_target_and_why_it_is_not_applied() {
    let t = tenant("targets");
    t.cluster("a", "");
    t.gateway("ours", "");
    t.gateway_with("theirs", "", json!({"gatewayClassName": "nobodys", "listeners": [t.http("theirs")]}));
    t.policy(PlacementPolicy, "all", json!({"targetRefs": [{"name": "ours"}, {"name": "theirs"}, {"name": "gone"}]}));
    until_entry(&t, PlacementPolicy, "all", "ours", "Enforced");
    until_entry(&t, PlacementPolicy, "all", "gone", "TargetNotFound");
    assert_eq!(until_entry(&t, PlacementPolicy, "all", "theirs", "TargetNotManaged"), "its class does not exist");

    t.patch(Gateway, "ours", json!({"spec": {"gatewayClassName": "nobodys"}}));
    t.until_held("ours", "the GatewayClass does not exist");
    t.apply(Kind::GatewayClass, "nobodys", json!({"spec": {"controllerName": "example.test/other"}}));
    t.until_gone(GatewayPlacement, "ours");
    until_entry(&t, PlacementPolicy, "all", "ours", "TargetNotManaged");
}
