//! Moves and drains that must wait because they would lose requests, outages, and the DNS answers that clients get.

use std::collections::BTreeMap;
use std::net::TcpListener;

use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Cluster, Tenant, Traffic, command, eventually, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

/// Serves the gateway `web` on the cluster `a`, and starts a client. The cluster `b` lacks the route that the client
/// uses.
fn serve_on_a(shop: &Tenant) -> ([Cluster; 2], Traffic) {
    let clusters = [shop.cluster_in("cluster-1", "a", ""), shop.cluster_in("cluster-2", "b", "")];
    shop.zone(json!({}));
    for cluster in clusters.iter() {
        cluster.route_at("web", "api");
    }
    clusters[0].route("web");
    shop.gateway("web", "name=a");
    let both_routes = json!({"status": {"listeners": [{"attachedRoutes": 2}]}});
    shop.until_has(Kind::Gateway, "web", both_routes);
    (clusters, shop.world.traffic(shop.world.sandbox.dns_address(), &shop.host("web"), None))
}

fn until_waiting(shop: &Tenant, words: &str) {
    shop.until(Kind::GatewayPlacement, "web", |it| text(&it["status"]["waiting"]["message"]).contains(words));
}

#[test]
fn a_move_to_a_cluster_with_half_of_the_routes_waits_for_the_rest() {
    let shop = tenant("halfroutes");
    let ([a, b], traffic) = serve_on_a(&shop);
    shop.annotate(Kind::Gateway, "web", names::PLACEMENT, "name=b");
    until_waiting(&shop, "a waits for b: its listener web has 1 of the 2 routes");
    shop.until_endpoint("web", json!({"cluster": "b", "withheld": "NoRoute"}));
    let said = shop.pilotage("status").ok();
    assert!(said.contains("1 of the 2 routes") && said.contains("gateway web pilotage.dev/promote="), "{said}");
    traffic.assert_unbroken();

    // Traefik reports a route a moment before it serves it, and only a request can tell the two apart.
    shop.policy(Kind::DNSHealthCheck, "web", json!({"path": "/", "interval": "200ms", "timeout": "5s"}));
    shop.until_endpoint("web", json!({"cluster": "b", "healthy": false}));
    b.route("web");
    a.downstream.until_gone(Kind::Gateway, "web");
    traffic.assert_unbroken();
}

#[test]
fn a_drain_of_the_only_healthy_cluster_waits_for_another() {
    let shop = tenant("lastgood");
    let ([_a, b], traffic) = serve_on_a(&shop);
    shop.policy(Kind::DNSHealthCheck, "web", json!({"path": "/", "interval": "200ms", "timeout": "5s"}));
    shop.until_endpoint("web", json!({"cluster": "a", "healthy": true}));
    shop.annotate(Kind::Gateway, "web", names::PLACEMENT, "name");
    shop.until_states("web", "a=Programmed b=Unhealthy");

    shop.pilotage("cluster drain a --timeout=1ms");
    until_waiting(&shop, "a waits for b: it is unhealthy");
    let drain = shop.pilotage("cluster drain a --timeout=1s");
    assert!(
        drain.code == Some(1) && drain.err.contains("b: it is unhealthy for web.lastgood.test: answered 404"),
        "{drain:?}"
    );
    traffic.assert_unbroken();

    b.route("web");
    shop.pilotage("cluster drain a").ok();
    shop.until_event("Recovered", "b at 127.0.0.12");
    traffic.assert_unbroken();
}

#[test]
fn a_dead_cluster_leaves_dns_without_a_health_check() {
    const ADDRESSES: [&str; 3] = ["127.0.2.1", "127.0.2.2", "127.0.2.3"];
    let shop = tenant("unchecked");
    let port = shop.world.sandbox.http_port();
    // Nothing listens at the third address, as if a firewall kept the hub from it.
    let [_a, b] = [0, 1].map(|index| TcpListener::bind((ADDRESSES[index], port)).unwrap());
    shop.zone(json!({}));
    let clusters = ["a", "b", "c"].map(|name| shop.cluster(name, ""));
    shop.gateway("web", "name");
    for (cluster, address) in clusters.iter().zip(ADDRESSES) {
        cluster.report_served("web", &[address]);
    }
    shop.until_endpoint("web", json!({"cluster": "b", "healthy": true}));

    drop(b);
    shop.until_resolves("web", "127.0.2.1 127.0.2.3");
    shop.until_states("web", "a=Programmed b=Unhealthy c=Programmed");
    shop.until_event("FailedOver", "b at 127.0.2.2");
    let is_logged = |line: &str| line.contains("unchecked/web") && line.contains("FailedOver");
    assert!(shop.world.log("hub").lines().any(is_logged));

    let _b = TcpListener::bind((ADDRESSES[1], port)).unwrap();
    shop.until_resolves("web", &ADDRESSES.join(" "));
    shop.until_event("Recovered", "b at 127.0.2.2");
}

#[test]
fn a_gateway_that_is_served_nowhere_fails_status() {
    let shop = tenant("nowhere-served");
    let a = shop.cluster("a", "");
    shop.gateway("web", "name");
    shop.policy(Kind::PlacementPolicy, "web", json!({"count": 2}));
    shop.until_condition(Kind::Gateway, "web", "Available=False/ServedNowhere", "");
    let status = shop.pilotage("status");
    assert!(status.code == Some(1) && status.out.contains("it is served nowhere"), "{status:?}");

    a.report_served("web", &["192.0.2.1"]);
    shop.until_condition(Kind::Gateway, "web", "Available=False/BelowCount", "");
    assert!(shop.pilotage("status").ok().contains("its count is 2, and it is served by 1 cluster"));
}

#[test]
fn ten_thousand_answers_match_the_plans_shares() {
    const QUERIES: usize = 10_000;
    let shop = tenant("tenthousand");
    let clusters =
        [("a", 70), ("b", 29), ("c", 1)].map(|(name, weight)| shop.cluster(name, &format!("weight={weight}")));
    shop.zone(json!({}));
    shop.policy(Kind::PlacementPolicy, "web", json!({"cel": {"weight": "int(cluster.labels.weight)"}}));
    shop.gateway("web", "name");
    clusters[0].report_served("web", &["192.0.2.1", "192.0.2.2", "192.0.2.3", "2001:db8::1"]);
    clusters[1].report_served("web", &["192.0.2.11"]);
    clusters[2].report_served("web", &["192.0.2.21", "192.0.2.22", "192.0.2.23"]);
    shop.until_has(Kind::DNSRecord, &shop.record_name("web"), json!({"status": {"published": ["a", "b", "c"]}}));
    shop.until_condition(Kind::Gateway, "web", "Available=True", "");

    let (server, questions) = (shop.world.sandbox.dns_address(), format!("{} A\n", shop.host("web")).repeat(QUERIES));
    let mut dig = command("dig");
    dig.args([
        "-r",
        "+noall",
        "+question",
        "+answer",
        "-p",
        &server.port().to_string(),
        &format!("@{}", server.ip()),
        "-f",
    ]);
    let said = run(dig.arg(shop.world.file("questions", questions)), "").ok();
    let mut given = BTreeMap::<&str, f64>::new();
    for answer in said.split(';') {
        let addresses: Vec<_> = answer.split_whitespace().filter(|word| word.starts_with("192.")).collect();
        for it in addresses.iter() {
            *given.entry(it).or_default() += 1.0 / (addresses.len() * QUERIES) as f64;
        }
    }
    let plan: Value = serde_json::from_str(&shop.pilotage("plan --live -o json").ok()).unwrap();
    let mut by_cluster = BTreeMap::<&str, (f64, f64)>::new();
    for target in
        items(&plan["gateways"][0]["listeners"][0]["targets"]).iter().filter(|it| !text(&it["address"]).contains(':'))
    {
        let sums = by_cluster.entry(text(&target["cluster"])).or_default();
        *sums = (sums.0 + target["share"].as_f64().unwrap(), sums.1 + given[text(&target["address"])]);
    }
    for (cluster, weight) in [("a", 0.70), ("b", 0.29), ("c", 0.01)] {
        let (planned, got) = by_cluster[cluster];
        assert!((planned - weight).abs() < 0.001 && (planned - got).abs() <= 0.02, "{by_cluster:?}");
    }
}

#[test]
fn an_embedded_zone_answers_for_its_own_name_server() {
    let shop = tenant("glue");
    shop.zone(json!({}));
    let address = shop.world.sandbox.dns_address().ip().to_string();
    shop.until_condition(Kind::ManagedZone, "zone", "Delegable=True", &format!("the glue {address} for ns.glue.test"));
    shop.until_resolves("ns", &address);
}

#[test]
fn an_edit_leaves_the_metadata_of_a_delivered_gateway_alone() {
    let shop = tenant("stillmeta");
    let a = shop.cluster_in("cluster-1", "a", "");
    let delivered = |listener: &str| {
        shop.gateway_with("web", "name", json!({"listeners": [shop.http(listener)]}));
        let gateway =
            a.downstream.until_has(Kind::Gateway, "web", json!({"spec": {"listeners": [{"name": listener}]}}));
        ["labels", "annotations"].map(|section| gateway["metadata"][section].clone())
    };
    assert_eq!(delivered("one"), delivered("two"));

    for value in [json!("x"), Value::Null] {
        shop.annotate(Kind::Gateway, "web", "example.com/note", value.clone());
        eventually(
            || a.downstream.get(Kind::Gateway, "web")["metadata"]["annotations"]["example.com/note"].take(),
            |it| *it == value,
        );
    }
}
