//! A whole cluster fails, or is drained of traffic. Every tenant would notice, so each test has the sandbox to itself.

use pilotage_crds::Kind::{DNSHealthCheck, Gateway, GatewayPlacement, PlacementPolicy};
use pilotage_tests::world::{Traffic, eventually};
use serde_json::json;

use crate::shop::Shop;
use crate::{CLUSTERS, exclusive_shop};

const BEST_TWO: [&str; 2] = ["cluster-1", "cluster-2"];
const WITH_SPARE: [&str; 2] = ["cluster-2", "cluster-3"];

/// Asks for two clusters, and scores cluster-1 highest and cluster-3 lowest.
fn place_on_two(shop: &Shop, replace_after: &str) {
    let score = "{'cluster-1': 3, 'cluster-2': 2, 'cluster-3': 1}[cluster.name]";
    shop.policy(PlacementPolicy, "web", json!({"count": 2, "replaceAfter": replace_after, "cel": {"score": score}}));
    shop.until_condition(PlacementPolicy, "web", "Accepted=True", "");
}

fn serve_on_two(shop: &Shop) -> Traffic {
    shop.route_everywhere(&["web", "more"]);
    place_on_two(shop, "2s");
    shop.set_listeners(&[shop.http("web")]);
    shop.start_client(&BEST_TWO, None)
}

/// Brings cluster-1 back after its replacement, and asserts that the gateway stays on the spare.
#[track_caller]
fn assert_nothing_moves_back(shop: &Shop) {
    let moves = shop.history("Placement");
    assert!(moves.len() == 2 && moves[1] == "added cluster-3; removed cluster-1", "{moves:?}");
    shop.world.ensure_running("cluster-1-traefik");
    shop.world.ensure_running("cluster-1-agent");
    shop.clusters[0].downstream.until_gone(Gateway, "web");

    // Once cluster-1 serves another gateway, the hub knows that it is back. The edit then makes the hub decide again.
    shop.gateway("witness", "name=cluster-1");
    shop.until_states("witness", "cluster-1=Programmed");
    // A gateway that only cluster-1 serves would keep another test from draining that cluster.
    shop.delete(Gateway, "witness");
    shop.until_gone(Gateway, "witness");
    shop.set_listeners(&[shop.http("web"), shop.http("more")]);
    shop.until_condition(Gateway, "web", "RolledOut=True", "");
    shop.until_served_by(&WITH_SPARE);
    assert_eq!(shop.history("Placement"), moves);
}

#[test]
#[ignore = "needs ./dev test --all"]
fn a_cluster_that_is_drained_of_traffic_can_be_switched_off() {
    let (_guard, shop) = exclusive_shop("drained");
    let (admin, traffic, before) = (shop.world.admin(), shop.serve(), shop.versions());
    admin.pilotage("cluster drain cluster-1 --traffic-only").ok();
    assert_eq!(shop.world.dig(&shop.host("web")), shop.addresses(&WITH_SPARE));
    // The command promises that no resolver leads there any more.
    shop.world.kill("cluster-1-traefik");
    traffic.assert_unbroken();

    shop.world.ensure_running("cluster-1-traefik");
    shop.clusters[0].until_answers("web", None);
    assert_eq!(shop.world.dig(&shop.host("web")), shop.addresses(&WITH_SPARE));
    admin.pilotage("cluster uncordon cluster-1").ok();
    shop.until_served_by(&CLUSTERS);
    traffic.assert_unbroken();
    assert_eq!(shop.versions(), before);
}

#[test]
fn a_spare_replaces_a_killed_cluster_and_stays_when_that_returns() {
    let (_guard, shop) = exclusive_shop("killed");
    // The default probes would take half a minute to notice.
    shop.policy(DNSHealthCheck, "web", json!({"path": "/", "interval": "500ms", "timeout": "5s"}));
    let traffic = serve_on_two(&shop);
    traffic.assert_unbroken();

    shop.world.kill("cluster-1-agent");
    shop.world.kill("cluster-1-traefik");
    shop.until_served_by(&WITH_SPARE);
    shop.until_condition(Gateway, "web", "Available=True", "");
    shop.until_event("Moved", "cluster-1");
    // Requests to the dead cluster are lost until it has left DNS and the TTL has passed. No others are.
    let dead = format!("on {}:", shop.clusters[0].address());
    let take_failures = || {
        let failures = traffic.take_counts().failures;
        assert!(failures.iter().all(|failure| failure.contains(&dead)), "{failures:?}");
        failures.len()
    };
    assert!(take_failures() > 0);
    eventually(take_failures, |failed| *failed == 0);

    assert_nothing_moves_back(&shop);
    // An edit of the policy forgets the replacement, which shows that nothing else kept the gateway off cluster-1.
    place_on_two(&shop, "1h");
    shop.until_served_by(&BEST_TWO);
    traffic.assert_unbroken();
}

#[test]
#[ignore = "needs ./dev test --all"]
fn a_spare_replaces_a_silent_cluster_and_stays_when_that_returns() {
    let (_guard, shop) = exclusive_shop("silent");
    shop.world.restart_hub(&["--lease-period=8s"]);
    let traffic = serve_on_two(&shop);

    shop.world.kill("cluster-1-agent");
    let silent = json!({"name": "cluster-1", "trouble": "Silent", "replaced": true});
    shop.until_has(GatewayPlacement, "web", json!({"spec": {"troubled": [silent]}}));
    shop.until_served_by(&WITH_SPARE);
    assert_nothing_moves_back(&shop);
    traffic.assert_unbroken();
    drop(traffic);
    shop.world.restart_hub(&[]);
}
