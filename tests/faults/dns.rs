//! DNS and certificates across restarts of the hub.

use pilotage_crds::Kind;
use pilotage_tests::world::{Backend, eventually, text};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn a_restart_withdraws_nothing_and_brings_nothing_unhealthy_back() {
    let (_guard, t) = tenant("dnsrestart");
    let [a, b] = ["127.0.1.1", "127.0.1.2"];
    let backend = Backend::on(&[a, b]);
    t.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    t.gateway_with("web", "name", json!({"listeners": [t.https("web", "tls")]}));
    eventually(
        || t.get(Kind::GatewayPlacement, "web"),
        |placement| !t.get(Kind::Secret, text(&placement["spec"]["certificates"][0]["secret"])).is_null(),
    );
    for (name, address) in [("a", a), ("b", b)] {
        let cluster = t.cluster(name, "");
        cluster.until_delivered("web", json!({"kind": "Secret"}));
        cluster.report_served("web", &[address]);
    }
    backend.answer(b, "", 503);
    t.health_check("web", &backend, json!({"protocol": "HTTP"}));
    t.until_endpoint("web", json!({"address": a, "healthy": true}));
    t.until_endpoint("web", json!({"address": b, "healthy": false}));
    t.until_resolves("web", a);
    let record = t.until_condition(Kind::DNSRecord, &t.record_name("web"), "Ready=True", "");
    let secrets = t.list(Kind::Secret);

    t.world.restart_hub(&[]);
    // Until the hub has read the records, its name server is absent or fails. It never says that the name does not
    // exist.
    let answer = eventually(
        || t.world.dig("web.dnsrestart.test +noshort +noall +comments +answer"),
        |answer| answer.contains("status: NOERROR") || answer.contains("status: NXDOMAIN"),
    );
    assert!(answer.contains(a) && !answer.contains(b), "{answer}");
    let probes = backend.requests(b, "web.dnsrestart.test").0 + 5;
    eventually(|| backend.requests(b, "web.dnsrestart.test").0, |count| *count >= probes);
    assert_eq!((t.get(Kind::DNSRecord, &t.record_name("web")), t.list(Kind::Secret)), (record, secrets));
    t.delete(Kind::Gateway, "web");
}

#[test]
fn the_embedded_ca_renews_and_the_cluster_follows() {
    let (_guard, t) = tenant("renewal");
    t.world.restart_hub(&["--certificate-lifetime=10s", "--certificate-retention=1s"]);
    let a = t.cluster_in("cluster-1", "a", "");
    t.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    let secret =
        t.until_has(Kind::GatewayPlacement, "web", json!({"spec": {"certificates": [{}]}}))["spec"]["certificates"][0]
            ["secret"]
            .take();
    let first = a.downstream.until(Kind::Secret, text(&secret), Value::is_object);
    let renewed =
        a.downstream.until(Kind::Secret, text(&secret), |now| now["data"]["tls.crt"] != first["data"]["tls.crt"]);
    assert_eq!(
        (&renewed["metadata"]["uid"], &renewed["data"]["ca.crt"]),
        (&first["metadata"]["uid"], &first["data"]["ca.crt"])
    );
    assert_ne!(renewed["data"]["tls.key"], first["data"]["tls.key"]);
    t.delete(Kind::Gateway, "web");
    t.until_gone(Kind::Secret, text(&secret));
    t.world.restart_hub(&[]);
}
