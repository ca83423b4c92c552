//! Probes, failover, and moves under traffic.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pilotage_crds::{Kind, names};
use pilotage_tests::world::{Backend, Cluster, Tenant, eventually};
use serde_json::{Value, json};

use crate::tenant;

const A: &str = "127.0.1.1";
const B: &str = "127.0.1.2";
const C: &str = "127.0.1.3";

/// Publishes the gateway `web` in DNS at A and B, and then adds a health check that both addresses pass.
fn checked(shop: &Tenant, listeners: &[&str], check: Value) -> (Backend, [Cluster; 2]) {
    let (backend, clusters) = (Backend::on(&[A, B, C]), [shop.cluster("a", ""), shop.cluster("b", "")]);
    shop.zone(json!({}));
    let listener = |name: &&str| json!({"name": name.replace('*', "any"), "protocol": "HTTP", "port": 80, "hostname": shop.host(name)});
    shop.gateway_with("web", "name", json!({"listeners": listeners.iter().map(listener).collect::<Value>()}));
    clusters[0].report_served("web", &[A]);
    clusters[1].report_served("web", &[B]);
    shop.health_check("web", &backend, check);
    for (listener, address) in listeners.iter().flat_map(|listener| [(listener, A), (listener, B)]) {
        shop.until_endpoint(listener, json!({"address": address, "healthy": true, "weight": 100}));
    }
    (backend, clusters)
}

#[test]
fn dns_follows_a_backend_down_and_up_for_its_own_host_alone() {
    let shop = tenant("failover");
    shop.apply(Kind::Secret, "headers", json!({"stringData": {"X-Token": "sesame\n"}}));
    let (backend, _) = checked(&shop, &["web", "api", "*.wild"], json!({"headersSecretRef": {"name": "headers"}}));
    shop.until_has(
        Kind::DNSHealthCheck,
        "web",
        json!({"status": {"ancestors": [{"conditions": [{"type": "Enforced", "status": "True"}]}]}}),
    );
    let (_, head) = backend.requests(A, "pilotage-probe.wild.failover.test");
    assert!(head.starts_with("get /healthz ") && head.contains("x-token: sesame"), "{head}");

    backend.answer(A, "web.failover.test", 503);
    shop.until_resolves("web", B);
    let record =
        shop.until_endpoint("web", json!({"address": A, "healthy": false, "weight": 0, "withheld": "Unhealthy"}));
    assert!(record.to_string().contains("503") && !record.to_string().contains("sesame"), "{record}");
    assert_eq!(record["spec"]["check"]["path"], "/healthz");
    assert_eq!(shop.world.dig("api.failover.test"), format!("{A} {B}"));
    backend.answer(A, "web.failover.test", 200);
    shop.until_resolves("web", &format!("{A} {B}"));

    // The probes of another gateway serve as a clock, to show that the deleted gateway's probes have stopped.
    shop.gateway("clock", "name=a");
    Cluster::of(&shop, "a", "cluster-1").report_served("clock", &[A]);
    shop.health_check("clock", &backend, json!({}));
    shop.delete(Kind::Gateway, "web");
    shop.until_gone(Kind::Gateway, "web");
    let count_after_ticks = || {
        let ticks = backend.requests(A, "clock.failover.test").0 + 3;
        eventually(|| backend.requests(A, "clock.failover.test").0, |count| *count >= ticks);
        backend.requests(A, "web.failover.test").0
    };
    assert_eq!(count_after_ticks(), count_after_ticks());
}

#[test]
fn a_silent_address_neither_joins_nor_delays_the_others() {
    let shop = tenant("silent");
    let (backend, _) = checked(&shop, &["web"], json!({"timeout": "1m"}));
    backend.answer(C, "", Backend::NO_ANSWER);
    shop.cluster("c", "").report_served("web", &[C]);
    eventually(|| backend.requests(C, "web.silent.test").0, |count| *count > 0);
    backend.answer(A, "", 500);
    shop.until_resolves("web", B);
    let record = shop.get(Kind::DNSRecord, &shop.record_name("web"));
    assert_eq!(record["spec"]["endpoints"][2]["withheld"], "Unprobed", "its probes have not even timed out yet");
}

#[test]
fn each_way_of_having_nothing_healthy() {
    let shop = tenant("allbad");
    let (backend, _) = checked(&shop, &["web"], json!({"whenAllUnhealthy": "KeepLast"}));
    backend.answer(A, "", 503);
    shop.until_resolves("web", B);
    backend.answer(B, "", 302);
    shop.until_endpoint("web", json!({"address": B, "healthy": false, "weight": 100}));
    assert_eq!(shop.world.dig("web.allbad.test"), B);
    shop.health_check("web", &backend, json!({"whenAllUnhealthy": "Withdraw"}));
    shop.until_resolves("web", "");

    // The API server accepts this interval, but the hub refuses it.
    shop.health_check("web", &backend, json!({"interval": "1ms"}));
    shop.until_condition(Kind::DNSHealthCheck, "web", "Accepted=False/Invalid", "spec.interval");
    assert_eq!(shop.world.dig("web.allbad.test"), "");
    backend.answer(A, "", 200);
    shop.until_resolves("web", A);

    backend.answer(A, "", 503);
    shop.health_check("web", &backend, json!({}));
    shop.until_resolves("web", &format!("{A} {B}"));
}

#[test]
fn a_strategy_that_feeds_on_its_own_answer_settles() {
    let shop = tenant("strategy");
    let (backend, _) = checked(&shop, &["web"], json!({}));
    shop.health_check(
        "web",
        &backend,
        json!({"minRecords": 0, "cel": {"weight": "endpoint.cluster.name == 'a' || !endpoint.published ? 9 : 0"}}),
    );
    let record = shop.until_endpoint("web", json!({"address": B, "weight": 0, "withheld": "Standby"}));
    shop.until_resolves("web", A);
    shop.until_condition(Kind::DNSRecord, &shop.record_name("web"), "Ready=True", "");
    assert_eq!(
        shop.get(Kind::DNSRecord, &shop.record_name("web"))["metadata"]["generation"],
        record["metadata"]["generation"]
    );
}

#[test]
fn a_client_that_respects_the_ttl_sees_no_failure_during_a_move() {
    const TTL: Duration = Duration::from_secs(4);
    let shop = tenant("moving");
    let clusters = [shop.cluster_in("cluster-1", "a", ""), shop.cluster_in("cluster-2", "b", "")];
    shop.zone(json!({"ttl": TTL.as_secs()}));
    for cluster in clusters.iter() {
        cluster.route("web");
    }
    shop.gateway("web", "name=a");
    shop.until_resolves("web", "127.0.0.11");
    clusters[0].until_answers("web", None);

    let is_done = AtomicBool::new(false);
    let mut answers = std::thread::scope(|scope| {
        let client = scope.spawn(|| {
            let (mut answers, deadline) = (Vec::new(), Instant::now() + Duration::from_secs(180));
            while !is_done.load(Ordering::Relaxed) && Instant::now() < deadline {
                // The client is the worst case: it keeps an answer for the whole TTL, and prefers the old cluster.
                let (resolved, addresses) = (Instant::now(), shop.world.dig("web.moving.test"));
                let Some(cluster) = ["127.0.0.11", "127.0.0.12"].iter().position(|address| addresses.contains(address))
                else {
                    return vec![format!("no address in {addresses:?}")];
                };
                while resolved.elapsed() < TTL {
                    let answer = clusters[cluster].request("web", None);
                    // A request that a loaded machine has delayed past the TTL proves nothing either way.
                    answers.extend((resolved.elapsed() < TTL).then_some(answer));
                }
            }
            answers
        });
        for (to, from) in [(1, 0), (0, 1)] {
            shop.annotate(Kind::Gateway, "web", names::PLACEMENT, format!("name={}", clusters[to].name));
            clusters[from].downstream.until_gone(Kind::Gateway, "web");
            assert_eq!(shop.world.dig("web.moving.test"), format!("127.0.0.1{}", to + 1));
        }
        is_done.store(true, Ordering::Relaxed);
        client.join().unwrap()
    });
    answers.sort();
    answers.dedup();
    assert_eq!(answers, ["a", "b"]);
}
