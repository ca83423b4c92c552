//! The `pilotage cluster` commands.

use pilotage_client::Query;
use pilotage_crds::Kind::{
    Delivery, Gateway, GatewayPlacement, Lease, Namespace, PlacementPolicy, Role, RoleBinding, Secret, ServiceAccount,
};
use pilotage_crds::names;
use pilotage_tests::world::{Cluster, NamespaceClient, Tenant, block_on, eventually, has};
use serde_json::json;

use crate::tenant;

/// Registers a cluster as the manual says: the printed manifests go through `kubectl apply`.
fn join(t: &Tenant, user: &NamespaceClient, name: &str, flags: &str) -> Cluster {
    let manifests = user.pilotage(format!("cluster register {name} {flags}").trim_end()).ok();
    let cluster = Cluster::of(t, name, "cluster-1");
    cluster.downstream.in_namespace("").kubectl("apply -f -", &manifests).ok();
    cluster
}

fn until_revoked(cluster: &Cluster, token: &str) {
    let (client, query) =
        (cluster.mailbox.with_token(token).client, Query::all(Delivery).within(Some(&cluster.mailbox.namespace)));
    eventually(|| block_on(client.list(&query)).is_err_and(|error| error.is_denied()), |is_denied| *is_denied);
}

#[test]
fn a_tenant_with_only_namespace_rights_manages_a_cluster_from_register_to_remove() {
    let t = tenant("self-service");
    t.apply(ServiceAccount, "user", json!({}));
    t.apply(Role, "user", json!({"rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]}]}));
    let subjects = json!([{"kind": "ServiceAccount", "name": "user"}]);
    t.apply(
        RoleBinding,
        "user",
        json!({"subjects": subjects, "roleRef": {"apiGroup": Role.group(), "kind": "Role", "name": "user"}}),
    );
    let user = t.as_account("user");
    eventually(|| user.pilotage("cluster list").err, String::is_empty);

    let a = join(&t, &user, "a", "--label region=eu,rank=1");
    a.start_agent(&[]);
    t.policy(
        PlacementPolicy,
        "all",
        json!({"targetSelector": {}, "count": 1, "cel": {"score": "-int(cluster.labels.rank)"}}),
    );
    t.gateway("web", "");
    t.until_states("web", "a=Programmed");
    let _b = t.cluster_in("cluster-2", "b", "rank=2");
    let listed = |ns: &NamespaceClient, row| {
        assert!(has(&ns.pilotage("cluster list -o json").json(), &json!({"clusters": [row]})))
    };
    listed(&t, json!({"name": "a", "agent": "Alive", "gateways": 1, "labels": {"region": "eu"}}));

    user.pilotage("cluster cordon a").ok();
    listed(&user, json!({"name": "a", "agent": "Alive", "taints": ["pilotage.dev/cordoned:NoSchedule"]}));
    t.gateway("new", "");
    t.until_states("new", "b=Programmed");
    assert_eq!(t.placed("web"), "a");

    user.pilotage("cluster drain a").ok();
    assert!(a.downstream.list(Gateway).is_empty());
    t.until_states("web", "b=Programmed");
    user.pilotage("cluster uncordon a").ok();
    t.until_states("web", "a=Programmed");
    t.until_states("new", "a=Programmed");

    let removed = user.pilotage("cluster remove a");
    assert_eq!(removed.code, Some(0), "{removed:?}");
    // On a loaded machine the agent may not empty its cluster in time. The command must then warn the user.
    assert!(removed.err.contains("warning") || a.downstream.list(Gateway).is_empty());
    until_revoked(&a, &a.token());
    t.until_states("web", "b=Programmed");
    assert!([ServiceAccount, Role, RoleBinding].iter().all(|kind| t.get(*kind, &a.mailbox.namespace).is_null()));
}

#[test]
fn registering_twice_changes_only_the_token_and_the_given_labels() {
    let t = tenant("twice");
    let a = join(&t, &t, "a", "--label region=eu");
    a.start_agent(&[]);
    t.gateway("web", "region=eu");
    t.until_programmed("web");
    let (token, gateway) = (a.token(), a.downstream.get(Gateway, "web"));

    let again = join(&t, &t, "a", "--label name=a");
    assert_eq!(again.mailbox.namespace, a.mailbox.namespace);
    assert_ne!(a.token(), token);
    a.catch_up();
    assert_eq!(a.downstream.get(Gateway, "web"), gateway);
}

#[test]
fn a_cluster_whose_agent_is_dead_is_removed_with_a_warning() {
    let t = tenant("dead-agent");
    let a = t.cluster_in("cluster-2", "a", "");
    t.gateway("web", "name=a");
    t.until_programmed("web");
    a.mailbox.until_has(Lease, names::AGENT, json!({"metadata": {"annotations": {names::OCCUPIED: "true"}}}));
    a.kill_agent();
    let removed = t.pilotage("cluster remove a");
    assert!(removed.code == Some(0) && removed.err.contains("may still have gateways"), "{removed:?}");
    until_revoked(&a, &a.token());
    t.until_has(GatewayPlacement, "web", json!({"spec": {"clusters": null}}));
    t.until_gone(Namespace, &a.mailbox.namespace);
    assert!(t.pilotage("cluster remove a").err.contains("nothing to remove"));
}

#[test]
fn an_argo_cd_secret_is_left_as_it_is_and_outlives_its_registration() {
    let t = tenant("argo");
    let labels = json!({names::ARGO_SECRET_TYPE: "cluster", "name": "prod"});
    t.apply(Secret, "prod", json!({"metadata": {"labels": labels}, "stringData": {"config": "{}"}}));
    let secret = t.get(Secret, "prod");
    let first = join(&t, &t, "prod", "--label region=eu");
    assert_eq!(t.get(Secret, "prod"), secret);
    first.start_agent(&[]);
    t.gateway("web", "name=prod");
    t.until_programmed("web");

    let token = first.token();
    t.pilotage("cluster remove prod").ok();
    t.until_states("web", "");
    assert!(has(&t.get(Secret, "prod"), &json!({"data": secret["data"], "metadata": {"labels": labels}})));

    let second = join(&t, &t, "prod", "");
    assert_ne!(second.mailbox.namespace, first.mailbox.namespace);
    t.until_states("web", "prod=Programmed");
    until_revoked(&second, &token);
}

#[test]
fn mistakes_are_refused_with_the_fix() {
    let t = tenant("mistakes");
    let _east = t.cluster("east", "");
    t.certificate("tls", "web");
    for (args, words) in [
        ("cluster cordon eats", "did you mean"),
        ("cluster register east --label pilotage.dev/cluster=false", "would deregister"),
        ("cluster register tls", "is no cluster; choose another name"),
        ("cluster register Not_A_Name", "metadata.name"),
        ("cluster register a --hub-url http://127.0.0.1", "https://"),
        ("cluster register a --cluster-context typo", "cannot reach the cluster"),
    ] {
        let ran = t.pilotage(args);
        assert!(ran.code == Some(2) && ran.err.contains(words), "{ran:?}");
    }
    assert_eq!(t.list(Secret).len(), 2);
}
