//! Edits that are valid but wrong cost no request.

use pilotage_crds::Kind::{Gateway, GatewayPlacement, RolloutPolicy, TransformPolicy};
use pilotage_tests::world::{Traffic, eventually, text};
use serde_json::{Value, json};

use crate::shop::Shop;
use crate::{CLUSTERS, shop};

/// Makes a wrong edit, and asserts that it is taken back after one cluster has tried it, with no request lost. The
/// Gateway must give the `failure`, and the rollout the `cause`.
#[track_caller]
fn assert_caught(shop: &Shop, traffic: &Traffic, edit: impl FnOnce(), cause: &str, failure: &str) {
    let before = shop.versions();
    edit();
    shop.until_condition(Gateway, "web", "Held=True/RolloutFailed", failure);
    shop.until_condition(Gateway, "web", "RolledOut=False", "");
    let placement = shop.until_has(GatewayPlacement, "web", json!({"status": {"rollout": {"step": "Failed"}}}));
    let rollout = &placement["status"]["rollout"];
    assert!(text(&rollout["cause"]).contains(cause) && rollout["stage"] == 1, "{rollout}");

    shop.until_in_dns(&CLUSTERS);
    traffic.assert_unbroken();
    let changed = before.iter().zip(shop.versions()).filter(|(before, after)| *before != after).count();
    assert!(changed <= 1, "the edit reached {changed} clusters");
}

/// Asserts that the hold ends, and that no request is lost on the way.
#[track_caller]
fn assert_resumes(shop: &Shop, traffic: &Traffic) {
    shop.until_rolled_out();
    traffic.assert_unbroken();
}

fn mistyped(shop: &Shop) -> Value {
    let mut listener = shop.http("web");
    listener["hostname"] = json!(shop.host("wbe"));
    listener
}

#[test]
fn an_unknown_class() {
    let (_guard, shop) = shop("unknown-class");
    let traffic = shop.serve();
    assert_caught(&shop, &traffic, || shop.class(json!({"downstreamClass": "traefk"})), "traefk", "traefk");
    shop.class(json!({"downstreamClass": "traefik"}));
    assert_resumes(&shop, &traffic);
}

#[test]
fn a_port_that_the_data_plane_refuses() {
    let (_guard, shop) = shop("refused-port");
    let traffic = shop.serve();
    let edit = || shop.set_listeners(&[shop.on_refused_port("web")]);
    assert_caught(&shop, &traffic, edit, "spec.listeners[web].port", "entryPoint");
    shop.set_listeners(&[shop.http("web")]);
    assert_resumes(&shop, &traffic);
}

#[test]
fn an_added_listener_on_a_port_that_the_data_plane_refuses() {
    let (_guard, shop) = shop("added-port");
    shop.route_everywhere(&["web", "more"]);
    let traffic = shop.serve();
    let edit = || shop.set_listeners(&[shop.http("web"), shop.on_refused_port("more")]);
    assert_caught(&shop, &traffic, edit, "spec.listeners[more]", "entryPoint");
    shop.set_listeners(&[shop.http("web"), shop.http("more")]);
    assert_resumes(&shop, &traffic);
    for cluster in &shop.clusters {
        cluster.until_answers("more", None);
    }
}

#[test]
fn a_needed_transform_that_is_deleted() {
    let (_guard, shop) = shop("pruned");
    let patch = json!([{"op": "replace", "path": "/spec/listeners/0/port", "value": shop.world.sandbox.http_port()}]);
    let apply_transform = || shop.policy(TransformPolicy, "web", json!({"jsonPatch": patch}));
    apply_transform();
    shop.until_condition(TransformPolicy, "web", "Accepted=True", "");
    shop.set_listeners(&[shop.on_refused_port("web")]);
    let traffic = shop.start_client(&CLUSTERS, None);
    assert_caught(&shop, &traffic, || shop.delete(TransformPolicy, "web"), "TransformPolicy pruned/web", "entryPoint");
    apply_transform();
    assert_resumes(&shop, &traffic);
}

#[test]
fn a_namespace_that_leaves_the_routes_behind() {
    let (_guard, shop) = shop("left-behind");
    let traffic = shop.serve();
    let edit = || shop.class(json!({"downstreamClass": "traefik", "downstreamNamespace": "new-{namespace}"}));
    assert_caught(&shop, &traffic, edit, r#"from "left-behind" to "new-left-behind""#, "lost every route");
    for cluster in &shop.clusters {
        cluster.downstream.in_namespace("new-left-behind").until_gone(Gateway, "web");
    }
    shop.class(json!({"downstreamClass": "traefik"}));
    assert_resumes(&shop, &traffic);
}

#[test]
fn a_hostname_typo_that_detaches_the_routes() {
    let (_guard, shop) = shop("typo");
    let traffic = shop.serve();
    let edit = || shop.set_listeners(&[mistyped(&shop)]);
    assert_caught(&shop, &traffic, edit, "spec.listeners[web].hostname", "lost every route");
    shop.set_listeners(&[shop.http("web")]);
    assert_resumes(&shop, &traffic);
    shop.until_resolves("wbe", "");
}

#[test]
fn a_wrong_shared_transform() {
    let (_guard, shop) = shop("admins-slip");
    let traffic = shop.serve();
    let routes_from = |namespace: &str| json!({"namespaces": {"from": "Selector", "selector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}}}});
    let admit_only = |namespace: &str| {
        let patch = json!([{"op": "add", "path": "/spec/listeners/0/allowedRoutes", "value": routes_from(namespace)}]);
        let tenants = json!({"matchLabels": {"kubernetes.io/metadata.name": shop.namespace}});
        let spec = json!({"targetSelector": {}, "namespaceSelector": tenants, "jsonPatch": patch});
        shop.world.admin().policy(TransformPolicy, "admit-routes", spec);
    };
    assert_caught(&shop, &traffic, || admit_only("nobody"), "admit-routes", "lost every route");
    admit_only(&shop.namespace);
    shop.until_everywhere(json!({"spec": {"listeners": [{"allowedRoutes": routes_from(&shop.namespace)}]}}));
    assert_resumes(&shop, &traffic);
}

/// This is the control for the tests above: it shows that their client does notice a broken cluster.
#[test]
fn the_same_typo_loses_requests_under_all_at_once() {
    let (_guard, shop) = shop("all-at-once");
    shop.policy(RolloutPolicy, "web", json!({"strategy": "AllAtOnce"}));
    shop.until_condition(RolloutPolicy, "web", "Accepted=True", "");
    let traffic = shop.serve();
    traffic.assert_unbroken();

    shop.set_listeners(&[mistyped(&shop)]);
    shop.until_everywhere(json!({"spec": {"listeners": [{"hostname": shop.host("wbe")}]}}));
    eventually(|| traffic.take_counts().failures.len(), |failed| *failed > 0);
}

/// This is the control for the client's cache. Deleting a Gateway does not wait for the TTL, so its clusters answer 404
/// to a client that still has their addresses.
#[test]
fn the_client_keeps_to_an_address_that_has_left_dns() {
    let (_guard, shop) = shop("cached");
    shop.zone(json!({"ttl": 3600}));
    let traffic = shop.serve();
    shop.delete(Gateway, "web");
    shop.until_resolves("web", "");
    traffic.take_counts();
    eventually(|| traffic.take_counts().failures.join("\n"), |failures| failures.contains("the answer is 404"));
}
