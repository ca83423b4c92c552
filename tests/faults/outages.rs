//! The hub's side or a cluster's side is down, and the other side carries on.

use pilotage_crds::Kind::{Gateway, GatewayPlacement, PlacementPolicy, Secret};
use pilotage_tests::world::{eventually, has};
use serde_json::json;

use crate::tenant;

#[test]
fn a_cluster_serves_and_repairs_while_the_hubs_api_server_is_away() {
    let (_guard, t) = tenant("hub-away");
    let a = t.cluster_in("cluster-1", "a", "");
    a.route("web");
    let certificate = t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    a.until_answers("web", Some(&certificate));
    let uid = a.downstream.get(Gateway, "web")["metadata"]["uid"].take();

    t.world.kill("hub-apiserver");
    eventually(|| t.world.log(&a.agent()), |log| log.contains("cannot list or watch deliveries"));
    a.downstream.delete(Secret, "tls");
    a.downstream.until_has(Secret, "tls", json!({}));
    a.until_answers("web", Some(&certificate));
    // An agent that starts now cannot list its Deliveries. It must not take that for an empty list.
    a.kill_agent();
    a.start_agent(&[]);

    t.world.ensure_running("hub-apiserver");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls"), t.http("more")]}));
    a.until_answers("more", None);
    t.until_programmed("web");
    assert_eq!(a.downstream.get(Gateway, "web")["metadata"]["uid"], uid);
    t.world.sandbox.check_running().unwrap();
}

#[test]
fn what_changed_while_a_clusters_api_server_was_away_arrives_after() {
    let (_guard, t) = tenant("cluster-away");
    let a = t.cluster_in("cluster-1", "a", "");
    t.gateway("old", "name=a");
    t.until_programmed("old");
    t.world.kill("cluster-1-apiserver");
    t.delete(Gateway, "old");
    t.gateway("new", "name=a");
    t.until_condition(Gateway, "new", "Programmed=False", "a reports");
    t.world.ensure_running("cluster-1-apiserver");
    t.until_programmed("new");
    a.downstream.until_gone(Gateway, "old");
}

#[test]
fn a_silent_agent_makes_its_cluster_unready_and_loses_it_nothing() {
    let (_guard, t) = tenant("heartbeat");
    let [a, b] = ["a", "b"].map(|name| t.cluster(name, ""));
    for cluster in [&a, &b] {
        cluster.register();
        cluster.start_agent(&["--heartbeat=500ms"]);
    }
    t.policy(
        PlacementPolicy,
        "follows",
        json!({"count": 1, "cel": {"filter": "cluster.ready", "score": "cluster.name == 'a' ? 1 : 0"}}),
    );
    t.gateway("follows", "");
    t.gateway("stays", "name=a");
    t.until_states("follows", "a=Programmed");
    t.until_states("stays", "a=Programmed");

    a.kill_agent();
    t.world.restart_hub(&["--lease-period=3s"]);
    t.until_states("follows", "b=Programmed");
    t.until_states("stays", "a=Unreachable");
    // The Lease records that the agent is silent, so a new hub knows that long before its own lease period is over.
    t.world.restart_hub(&[]);
    t.gateway("new", "name=a");
    t.until_has(GatewayPlacement, "new", json!({"status": {"rejected": [{"name": "a", "reason": "NotReady"}]}}));
    assert!(has(&t.pilotage("cluster list -o json").json(), &json!({"clusters": [{"name": "a", "agent": "Silent"}]})));
    assert!(a.delivery("stays").is_object());

    a.start_agent(&[]);
    for gateway in ["follows", "stays", "new"] {
        t.until_states(gateway, "a=Programmed");
    }
}
