//! A restarted hub finds all the state that it needs on the API server.

use pilotage_client::Query;
use pilotage_crds::Kind::{
    ClusterRole, Event, Gateway, GatewayPlacement, Namespace, PlacementPolicy, Plugin, Secret, TransformPolicy,
};
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_tests::guests;
use pilotage_tests::world::{Cluster, Tenant, block_on, eventually, has, items, text};
use serde_json::{Value, json};

use crate::tenant;

/// The writes that concern a tenant, without the first `skipped` writes and those to Leases and marker objects.
fn writes(t: &Tenant, cluster: &Cluster, skipped: usize) -> Vec<Value> {
    let places = [&t.namespace, &cluster.mailbox.namespace, ""];
    let counts = |write: &Value| {
        let name = text(&write["name"]);
        places.contains(&text(&write["namespace"])) && write["resource"] != "leases" && !name.contains("marker")
    };
    t.world.writes().into_iter().skip(skipped).filter(counts).collect()
}

#[test]
fn a_restart_of_a_settled_hub_and_agent_writes_nothing_but_leases() {
    let (_guard, t) = tenant("settled");
    let a = t.cluster_in("cluster-1", "a", "region=eu,class=traefik");
    let by_plugin = json!({"plugin": {"name": "regions"}, "params": {"regions": ["eu"]}});
    t.plugin("regions", &guests::built("in-regions"));
    t.plugin("class", &guests::built("set-class"));
    t.plugin("broken", b"no module");
    t.certificate("tls", "web");
    t.policy(PlacementPolicy, "web", by_plugin.clone());
    t.policy(TransformPolicy, "web", json!({"plugin": {"name": "class"}}));
    t.gateway_with("web", "", json!({"listeners": [t.https("web", "tls")]}));
    t.gateway("held", "name=a");
    t.until_programmed("held");
    t.policy(PlacementPolicy, "held", json!({"plugin": {"name": "broken"}}));
    t.until_condition(Plugin, "broken", "Ready=False/LoadFailed", "");
    t.until_held("held", "WebAssembly");
    t.until_programmed("web");
    a.catch_up();

    let (skipped, downstream) =
        (t.world.writes().len(), [a.downstream.get(Gateway, "web"), a.downstream.get(Secret, "tls")]);
    assert!(!writes(&t, &a, 0).is_empty());
    a.kill_agent();
    t.world.restart_hub(&[]);
    a.start_agent(&[]);
    // Once this gateway is placed and transformed, the plugins have loaded and the other gateways have been reconciled.
    t.policy(PlacementPolicy, "marker", by_plugin);
    t.policy(TransformPolicy, "marker", json!({"plugin": {"name": "class"}}));
    t.gateway("marker", "");
    t.until_programmed("marker");
    a.catch_up();
    assert_eq!(writes(&t, &a, skipped), [] as [Value; 0]);
    assert_eq!([a.downstream.get(Gateway, "web"), a.downstream.get(Secret, "tls")], downstream);
}

#[test]
fn holds_survive_a_restart_and_keys_rotate_under_them() {
    let (_guard, t) = tenant("holds");
    let (a, b) = (t.cluster_in("cluster-1", "a", ""), t.cluster("b", ""));
    a.route("web");
    t.certificate("tls", "web");
    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "cluster.name == 'a'"}}));
    t.gateway_with("web", "", json!({"listeners": [t.https("web", "tls")]}));
    t.until_programmed("web");
    t.policy(PlacementPolicy, "web", json!({"cel": {"filter": "cluster.name =="}}));
    t.policy(TransformPolicy, "web", json!({"jsonPatch": [{"op": "remove", "path": "/spec/nothing"}]}));
    t.until_held("web", "1 other failure");
    let delivered = a.delivery("web")["spec"].take();

    t.world.restart_hub(&[]);
    t.gateway_with("web", "", json!({"listeners": [t.https("web", "tls"), t.http("more")]}));
    t.until_held("web", "1 other failure");
    a.until_answers("web", Some(&t.certificate("tls", "web")));
    t.until_states("web", "a=Held");
    assert_eq!((a.delivery("web")["spec"].take(), b.delivery("web")), (delivered, Value::Null));
}

#[test]
fn a_move_that_is_under_way_goes_on_after_a_restart() {
    let (_guard, t) = tenant("mid-move");
    let [a, b] = ["a", "b"].map(|name| t.cluster(name, ""));
    t.gateway("web", "name=a");
    a.report_served("web", &[]);
    t.gateway("web", "name=b");
    t.until_states("web", "a=Draining b=Pending");
    let draining = a.delivery("web")["spec"].take();
    t.world.restart_hub(&[]);
    t.label(Gateway, "web", "restarted", "yes");
    b.until_delivered("web", json!({"metadata": {"labels": {"restarted": "yes"}}}));
    t.until_has(GatewayPlacement, "web", json!({"spec": {"draining": ["a"], "rollout": {"step": "Complete"}}}));
    // A draining cluster may be all that serves the gateway, so it keeps its revision.
    assert_eq!(a.delivery("web")["spec"]["objects"], draining["objects"]);
    b.report_served("web", &[]);
    a.until_withdrawn("web");
}

#[test]
fn nothing_is_removed_while_the_clusters_cannot_be_listed() {
    let (_guard, t) = tenant("no-list");
    let a = t.cluster("a", "");
    t.gateway("web", "name=a");
    t.until_condition(Gateway, "web", "Accepted=True", "");
    t.until_condition(Gateway, "web", "Programmed=False/Pending", "");
    let delivery = a.until_delivered("web", json!({}));

    let rules = t.get(ClusterRole, "pilotage-hub")["rules"].take();
    let mut fewer = items(&rules).to_vec();
    for resources in fewer.iter_mut().filter_map(|rule| rule["resources"].as_array_mut()) {
        resources.retain(|resource| resource != "secrets");
    }
    t.patch(ClusterRole, "pilotage-hub", json!({"rules": fewer}));
    let hub = t.in_namespace(DEFAULT_HUB_NAMESPACE).as_account("pilotage-hub").client;
    eventually(|| block_on(hub.list(&Query::all(Secret))).is_err(), |is_refused| *is_refused);
    t.world.restart_hub(&[]);
    eventually(|| t.world.log("hub"), |log| log.contains("secrets is forbidden"));
    t.gateway("marker", "name=a");
    t.patch(ClusterRole, "pilotage-hub", json!({"rules": rules}));

    t.until_states("marker", "a=Pending");
    assert_eq!(a.delivery("web"), delivery);
    assert_eq!(t.get(GatewayPlacement, "web")["metadata"]["generation"], 1);
}

#[test]
fn what_was_deleted_while_the_hub_was_down_goes_when_it_is_back() {
    let (_guard, t) = tenant("hub-down");
    let a = t.cluster_in("cluster-1", "a", "");
    t.certificate("tls", "forced");
    t.gateway("waits", "name=a");
    t.gateway_with("forced", "name=a", json!({"listeners": [t.https("forced", "tls")]}));
    t.until_programmed("waits");
    t.until_programmed("forced");
    t.world.kill("hub");
    t.patch(Gateway, "forced", json!({"metadata": {"finalizers": null}}));
    t.delete(Gateway, "forced");
    t.delete(Gateway, "waits");
    assert!(t.get(Gateway, "waits").is_object() && t.get(Gateway, "forced").is_null());
    t.world.ensure_running("hub");
    let left = || {
        [
            t.list(Gateway),
            t.list(GatewayPlacement),
            a.mailbox.list(Secret),
            a.downstream.list(Gateway),
            a.downstream.list(Secret),
        ]
    };
    eventually(|| Value::from(left().concat()), |left| *left == json!([]));
}

#[test]
fn the_agent_prunes_nothing_when_the_hub_is_restored_clusters_first() {
    let (_guard, t) = tenant("restore");
    let a = t.cluster_in("cluster-1", "a", "");
    t.certificate("tls", "web");
    let apply_gateway = || t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    apply_gateway();
    t.until_programmed("web");
    let uids = || {
        [a.downstream.get(Gateway, "web"), a.downstream.get(Secret, "tls")].map(|mut it| it["metadata"]["uid"].take())
    };
    let before = uids();

    t.world.kill("hub");
    t.patch(Gateway, "web", json!({"metadata": {"finalizers": null}}));
    for (kind, name) in [(Namespace, &*a.mailbox.namespace), (Gateway, "web"), (GatewayPlacement, "web"), (Secret, "a")]
    {
        t.delete(kind, name);
    }
    t.until_gone(Namespace, &a.mailbox.namespace);
    let restored = t.unseen_cluster("a", "");
    t.world.ensure_running("hub");
    restored.register();
    restored.catch_up();
    assert_eq!(uids(), before);
    eventually(|| Value::from(a.downstream.list(Event)), |events| has(events, &json!([{"reason": "OtherMailbox"}])));

    apply_gateway();
    t.until_programmed("web");
    let mailbox = t.get(Namespace, &restored.mailbox.namespace)["metadata"]["uid"].take();
    assert_eq!((uids(), &a.downstream.get(Gateway, "web")["metadata"]["labels"][names::MAILBOX]), (before, &mailbox));
}
