//! One rate limit over two clusters, counted in a real Redis. `tests/limiter` stands in for each Limitador.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use pilotage_crds::Kind::{Limitador, RateLimitPolicy, Secret};
use pilotage_tests::world::{Cluster, NamespaceClient, block_on, command, run, text};
use serde_json::{Value, json};

use crate::{rate_limit, tenant, until_reported};

fn kuadrant(cluster: &Cluster) -> NamespaceClient {
    cluster.downstream.in_namespace("kuadrant-system")
}

/// Runs a limiter with the policy and the storage that this cluster has, and returns how many of the requests it
/// allows.
fn allowed(cluster: &Cluster, requests: u64) -> Value {
    let policy = cluster.downstream.until_has(RateLimitPolicy, "limit", json!({}));
    let limitador = kuadrant(cluster).get(Limitador, "limitador");
    let url = limitador["spec"]["storage"]["redis"]["configSecretRef"]["name"].as_str().map(|name| {
        let url = STANDARD.decode(text(&kuadrant(cluster).get(Secret, name)["data"]["URL"]));
        String::from_utf8(url.expect("a Secret holds base64")).expect("a URL is text")
    });
    let input = json!({"url": url, "policy": policy, "requests": requests});
    run(&mut command("pilotage-test-limiter"), &input.to_string()).json()
}

#[test]
fn two_limiters_share_one_limit_and_only_the_storage_is_ever_written() {
    let t = tenant("counters");
    let (a, b) = (t.cluster_in("cluster-1", "a", ""), t.cluster_in("cluster-2", "b", ""));
    let before = kuadrant(&a).get(Limitador, "limitador");
    rate_limit(&t);
    t.gateway("web", "name");
    assert_eq!([allowed(&a, 7), allowed(&b, 7)], [7, 7], "with no Redis, each counts for itself");

    let url = block_on(t.world.sandbox.start_redis()).unwrap();
    t.apply(Secret, "pilotage-redis", json!({"stringData": {"URL": url, "other": "stays on the hub"}}));
    let is = |state| json!({"objects": [{"kind": "Limitador", "state": state}], "conditions": [{"type": "Applied", "status": "True"}]});
    until_reported(&a, is("Applied"));
    until_reported(&b, is("Applied"));
    assert_eq!([allowed(&a, 7), allowed(&b, 7), allowed(&a, 7)], [7, 3, 0]);
    assert_eq!(kuadrant(&a).get(Secret, "pilotage-redis")["data"], json!({"URL": STANDARD.encode(&url)}));

    let theirs = json!({"redis": {"configSecretRef": {"name": "theirs"}}});
    kuadrant(&b).patch(Limitador, "limitador", json!({"spec": {"storage": theirs}}));
    until_reported(&b, is("Conflict"));
    kuadrant(&b).patch(Limitador, "limitador", json!({"spec": {"storage": null}}));
    until_reported(&b, is("Applied"));
    kuadrant(&b).patch(Limitador, "limitador", json!({"spec": {"storage": {"disk": {}}}}));
    until_reported(&b, is("Conflict"));

    a.kill_agent();
    t.delete(RateLimitPolicy, "limit");
    kuadrant(&b).until_gone(Secret, "pilotage-redis");
    assert_eq!(kuadrant(&b).get(Limitador, "limitador")["spec"]["storage"], json!({"disk": {}}));
    a.start_agent(&[]);
    kuadrant(&a).until_gone(Secret, "pilotage-redis");
    let after = kuadrant(&a).get(Limitador, "limitador");
    assert_eq!((&after["spec"], &after["metadata"]["uid"]), (&before["spec"], &before["metadata"]["uid"]));
}
