//! `pilotage check` finds each kind of fault, and gives its fix.

use pilotage_crds::Kind::{
    self, ClusterRole, CustomResourceDefinition, Deployment, GatewayClass, Lease, ManagedZone, Namespace,
};
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_sandbox::HUB;
use pilotage_tests::world::{NamespaceClient, block_on, eventually, items, text};
use serde_json::{Value, json};

use crate::world;

/// Waits until a check has this state, with these words in its message.
#[track_caller]
fn until(hub: &NamespaceClient, check: &str, state: &str, words: &str) {
    let is_meant = |it: &Value| it["check"] == check && it["state"] == state && text(&it["message"]).contains(words);
    let look = || {
        let ran = hub.pilotage("check -o json");
        let report = ran.json();
        let is_sound = items(&report["checks"]).iter().all(|it| it["state"] != "failed");
        assert_eq!((ran.code, &report["ok"]), (Some(i32::from(!is_sound)), &json!(is_sound)));
        assert!(items(&report["checks"]).iter().all(|it| (it["state"] == "ok") == text(&it["fix"]).is_empty()));
        report
    };
    eventually(look, |report| items(&report["checks"]).iter().any(is_meant));
}

/// Changes one top-level field of an object, runs `check`, and restores the field.
fn with_change(
    hub: &NamespaceClient,
    (kind, name, field): (Kind, &str, &str),
    change: fn(&mut Value),
    check: impl FnOnce(),
) {
    let before = hub.get(kind, name)[field].take();
    let mut changed = before.clone();
    change(&mut changed);
    hub.patch(kind, name, json!({field: changed}));
    check();
    hub.patch(kind, name, json!({field: before}));
}

#[test]
fn each_fault_of_an_install_is_named() {
    let (_guard, world) = world();
    let hub = world.namespace_on(HUB, DEFAULT_HUB_NAMESPACE);
    until(&hub, "webhook", "warning", "passes over");
    hub.label(Namespace, DEFAULT_HUB_NAMESPACE, "pilotage.dev/admission", Value::Null);
    until(&hub, "webhook", "ok", "refuses");
    until(&hub.in_namespace("default"), "version", "failed", "no hub is installed in default");

    hub.label(Deployment, "pilotage-hub", "app.kubernetes.io/version", "0.0.1");
    until(&hub, "version", "warning", "0.0.1");
    until(&hub, "agents", "warning", "default/cluster-1 (");
    hub.label(Deployment, "pilotage-hub", "app.kubernetes.io/version", env!("CARGO_PKG_VERSION"));

    let without_ttl = |spec: &mut Value| {
        let fields = &mut spec["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]["properties"];
        fields.as_object_mut().unwrap().remove("ttl").unwrap();
    };
    with_change(&hub, (CustomResourceDefinition, "managedzones.pilotage.dev", "spec"), without_ttl, || {
        until(&hub, "crds", "failed", "lacks .spec.ttl");
    });

    let fewer = |rules: &mut Value| {
        let dropped = [json!(["events"]), json!(["deliveries/status"])];
        rules.as_array_mut().unwrap().retain(|rule| !dropped.contains(&rule["resources"]));
    };
    for (role, words) in [("pilotage-hub", "cannot create events"), ("pilotage-agent", "patch deliveries/status")] {
        with_change(&hub, (ClusterRole, role, "rules"), fewer, || until(&hub, "rbac", "failed", words));
    }
    let dangling = |spec: &mut Value| spec["parametersRef"]["name"] = json!("absent");
    with_change(&hub, (GatewayClass, "pilotage", "spec"), dangling, || until(&hub, "classes", "failed", "absent"));

    let t = world.tenant("check");
    t.zone(json!({"domainName": "not-granted.invalid"}));
    until(&hub, "zones", "warning", "pilotage.dev/domains");
    t.delete(ManagedZone, "zone");
    t.until_gone(ManagedZone, "zone");
    t.zone(json!({"provider": {"type": "RFC2136", "secretRef": {"name": "absent"}}}));
    until(&hub, "zones", "failed", "absent");
    t.delete(ManagedZone, "zone");

    let a = t.unseen_cluster("a", "");
    until(&hub, "agents", "warning", "check/a");
    let (annotations, long_ago) = (json!({names::SILENT: "true"}), "2020-01-01T00:00:00.000000Z");
    a.mailbox.until_has(Lease, names::AGENT, json!({}));
    a.mailbox.patch(
        Lease,
        names::AGENT,
        json!({"metadata": {"annotations": annotations}, "spec": {"renewTime": long_ago}}),
    );
    until(&hub, "agents", "failed", "silent: check/a");
    t.delete(Kind::Secret, "a");
    until(&hub, "agents", "warning", "lost their cluster's Secret: check/a");
    a.remove();

    block_on(world.sandbox.stop("hub")).unwrap();
    let ran = hub.pilotage("check");
    for line in ["FAILED   hub          no hub holds", "FAILED   webhook      a broken policy", "fix: see why with"] {
        assert!(ran.code == Some(1) && ran.out.contains(line), "{line}: {}", ran.out);
    }
    world.ensure_running("hub");
    eventually(|| hub.pilotage("check").out, |out| out.contains("it refuses") && !out.contains("FAILED"));
}
