//! Routes that are written on the hub, and applications that follow the gateway.

use std::time::Duration;

use pilotage_crds::Kind::{Gateway, GatewayPlacement, HTTPRoute, Namespace, Service};
use pilotage_crds::names;
use pilotage_tests::world::{Traffic, eventually, has};
use serde_json::{Value, json};

use crate::deployer::{Application, Deployer};
use crate::shop::Shop;
use crate::{CLUSTERS, WORLD, share_sandbox};

fn route_to(service: &str) -> Value {
    json!({"spec": {"parentRefs": [{"name": "web"}], "rules": [{"backendRefs": [{"name": service, "port": 80}]}]}})
}

fn gateway(shop: &Shop, selector: &str) -> Value {
    json!({
        "metadata": {"annotations": {names::PLACEMENT: selector, names::ROUTES: "Deliver"}},
        "spec": {"gatewayClassName": shop.namespace, "listeners": [shop.http("web")]},
    })
}

/// Serves the route `app` on every cluster, and starts a client.
fn serve(shop: &Shop) -> ([Application; 3], Traffic) {
    let applications = shop.clusters.each_ref().map(|cluster| Application::running(&cluster.downstream, "app"));
    shop.apply(HTTPRoute, "app", route_to("app"));
    shop.apply(Gateway, "web", gateway(shop, "name"));
    shop.until_route(HTTPRoute, "app", "Programmed=True", "served by 3 of 3 clusters");
    (applications, shop.start_client(&CLUSTERS, None))
}

#[test]
fn one_apply_serves_a_request_and_the_application_follows_a_move() {
    let (_guard, shop) = (share_sandbox(), Shop::without_routes(&WORLD, "follow"));
    let _deployer = Deployer::start(shop.world, &shop.namespace, Duration::from_secs(10));
    let manifests = [
        shop.manifest(Gateway, "web", gateway(&shop, "name=cluster-1")),
        shop.manifest(HTTPRoute, "app", route_to("app")),
    ];
    shop.kubectl("apply -f -", &manifests.map(|manifest| manifest.to_string()).concat()).ok();
    shop.until_route(HTTPRoute, "app", "ResolvedRefs=False/BackendNotReady", "in cluster-1: the Service follow/app");
    let traffic = shop.start_client(&CLUSTERS[..1], None);

    shop.annotate(Gateway, "web", names::PLACEMENT, "name=cluster-2");
    shop.until(GatewayPlacement, "web", |it| it["status"]["waiting"].to_string().contains("has no ready endpoint"));
    assert_eq!(shop.labelled("web"), "cluster-1 cluster-2");
    shop.until_served_by(&CLUSTERS[1..2]);
    let old = &shop.clusters[0].downstream;
    old.until_gone(Service, "app");
    old.until_gone(HTTPRoute, "app");
    assert_eq!(shop.labelled("web"), "cluster-2");
    shop.until_route(HTTPRoute, "app", "Programmed=True", "served by 1 of 1 cluster");
    traffic.assert_unbroken();
}

#[test]
fn a_mistyped_backend_costs_no_request_and_the_right_one_reaches_every_cluster() {
    let (_guard, shop) = (share_sandbox(), Shop::without_routes(&WORLD, "backend-typo"));
    let (_old, traffic) = serve(&shop);
    shop.apply(HTTPRoute, "app", route_to("app-2"));
    shop.until_route(
        HTTPRoute,
        "app",
        "ResolvedRefs=False/BackendNotFound",
        "the Service backend-typo/app-2 does not exist",
    );
    for cluster in &shop.clusters {
        assert!(has(&cluster.downstream.get(HTTPRoute, "app"), &route_to("app")));
    }

    let new = shop.clusters.each_ref().map(|cluster| Application::running(&cluster.downstream, "app-v2"));
    shop.apply(HTTPRoute, "app", route_to("app-v2"));
    shop.until_route(HTTPRoute, "app", "Programmed=True", "served by 3 of 3 clusters");
    shop.until_rolled_out();
    eventually(|| new.iter().all(|application| application.has_answered(&shop.host("web"))), |all| *all);
    traffic.assert_unbroken();
}

#[test]
fn an_edit_that_the_data_plane_refuses_is_taken_back() {
    let (_guard, shop) = (share_sandbox(), Shop::without_routes(&WORLD, "wrong-port"));
    let (_applications, traffic) = serve(&shop);
    let mut route = route_to("app");
    route["spec"]["rules"][0]["backendRefs"][0]["kind"] = json!("Servise");
    shop.apply(HTTPRoute, "app", route);
    shop.until_condition(Gateway, "web", "Held=True/RolloutFailed", "it does not serve HTTPRoute/wrong-port/app");
    shop.until_in_dns(&CLUSTERS);
    traffic.assert_unbroken();
}

#[test]
fn routes_stay_out_of_another_teams_namespace_and_off_a_route_that_is_there() {
    let (_guard, shop) = (share_sandbox(), Shop::without_routes(&WORLD, "payments"));
    let cluster = &shop.clusters[0].downstream;
    let _theirs = Application::running(cluster, "app");
    cluster.annotate(Namespace, "payments", names::ADOPT, "bank");
    cluster.apply(HTTPRoute, "local", route_to("other"));
    shop.apply(HTTPRoute, "app", route_to("app"));
    shop.apply(HTTPRoute, "local", route_to("app"));
    shop.apply(Gateway, "web", gateway(&shop, "name=cluster-1"));
    shop.until_route(HTTPRoute, "app", "Programmed=False/Conflict", "annotate it pilotage.dev/adopt=payments");
    assert!(cluster.get(HTTPRoute, "app").is_null());

    cluster.annotate(Namespace, "payments", names::ADOPT, "bank, payments");
    shop.until_route(HTTPRoute, "app", "Programmed=True", "");
    shop.until_route(
        HTTPRoute,
        "local",
        "Programmed=False/Conflict",
        "in cluster-1: it exists, and Pilotage did not make it",
    );
    shop.delete(Gateway, "web");
    cluster.until_gone(HTTPRoute, "app");
    assert!(has(&cluster.get(HTTPRoute, "local"), &route_to("other")));
    shop.until(HTTPRoute, "app", |route| route["status"]["parents"] == json!([]));
}
