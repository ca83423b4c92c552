//! The three roles for people, under the API server's own RBAC.

use pilotage_crds::Kind::{self, ClusterRole, ClusterRoleBinding, Gateway, Namespace, RoleBinding, ServiceAccount};
use pilotage_crds::names;
use pilotage_tests::world::{Cluster, NamespaceClient, eventually};
use serde_json::json;

use crate::world;

/// Creates a ServiceAccount in `home`, has `granter` bind a persona's role to it, and returns its client.
fn persona(granter: &NamespaceClient, home: &NamespaceClient, role: &str, binding: Kind) -> NamespaceClient {
    home.apply(ServiceAccount, role, json!({}));
    let fields = json!({
        "roleRef": {"apiGroup": ClusterRole.group(), "kind": "ClusterRole", "name": format!("pilotage-{role}")},
        "subjects": [{"kind": "ServiceAccount", "namespace": home.namespace, "name": role}],
    });
    granter.apply(binding, role, fields);
    let user = home.as_account(role);
    eventually(|| can(&user, "list gateways"), |is_bound| *is_bound);
    user
}

fn can(user: &NamespaceClient, what: &str) -> bool {
    let ran = user.kubectl(&format!("auth can-i {what}"), "");
    assert!(!ran.err.contains("doesn't have a resource type") && !ran.out.is_empty(), "{ran:?}");
    ran.code == Some(0)
}

#[test]
fn each_persona_does_its_job_and_no_more() {
    let (_guard, world) = world();
    let t = world.tenant("personas");
    // Each persona grants the next one's role. RBAC allows that only to a user who has every right in the role.
    let platform = persona(&t, &t, "platform-admin", ClusterRoleBinding);
    let admin = persona(&platform, &t, "gateway-admin", RoleBinding);
    let developer = persona(&admin, &t, "application-developer", RoleBinding);

    platform.label(Namespace, "personas", names::TENANT, "true");
    platform.in_namespace(names::DEFAULT_HUB_NAMESPACE).pilotage("check").ok();

    let agent =
        admin.pilotage("cluster register own --label name=own --attached-kind Rule.v1.a.example/somerules").ok();
    assert!(agent.contains("--attached-kind=Rule.v1.a.example/somerules") && agent.contains("- somerules\n"));
    let spec = json!({"gatewayClassName": "pilotage", "listeners": [t.http("web")]});
    admin.apply(Gateway, "web", json!({"metadata": {"annotations": {names::PLACEMENT: "name=own"}}, "spec": spec}));
    Cluster::of(&t, "own", "cluster-1").send_heartbeat();
    t.until_states("web", "own=Pending");
    for user in [&admin, &developer] {
        assert!(user.pilotage("status").out.contains("personas/web"));
    }
    admin.pilotage("cluster remove own").ok();
    let refused = admin.in_namespace(names::DEFAULT_HUB_NAMESPACE).pilotage("check");
    assert!(refused.code == Some(2) && refused.err.contains("forbidden"), "{refused:?}");

    for (what, allowed) in [
        ("create listenersets", [true, true, true]),
        ("create ratelimitpolicies", [true, true, true]),
        ("patch gateways", [true, true, false]),
        ("create placementpolicies", [true, true, false]),
        ("create secrets", [true, true, false]),
        ("get secrets", [true, true, false]),
        ("patch namespaces/personas", [true, false, false]),
        ("create gatewayclasses", [true, false, false]),
        ("create placementpolicies -n pilotage-system", [true, false, false]),
        ("list gateways -n default", [true, false, false]),
        ("get validatingwebhookconfigurations", [true, false, false]),
        ("create deliveries", [false; 3]),
        ("patch gatewayplacements", [false; 3]),
        ("create dnsrecords", [false; 3]),
        ("patch plugins --subresource=status", [false; 3]),
    ] {
        assert_eq!([&platform, &admin, &developer].map(|user| can(user, what)), allowed, "{what}");
    }
}
