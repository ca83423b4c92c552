//! A tenant exceeds each of its quotas, at their default values. The `quotas` benchmark measures what a tenant can cost
//! within them.

use pilotage_crds::Kind::{Delivery, Gateway, Namespace, PlacementPolicy};
use pilotage_crds::names;
use pilotage_tests::world::{block_on, condition, eventually, text};
use serde_json::{Value, json};

use crate::{exclusive_tenant, serve, shared_clusters};

/// A Gateway's spec of about this many bytes. They are in a selector, whose size no schema limits.
fn large_spec(listener: Value, bytes: usize) -> Value {
    let mut spec = json!({"listeners": [listener]});
    let values: Value = (0..bytes / 66).map(|index| format!("v{index:062}")).collect();
    let selector = json!({"matchExpressions": [{"key": "team", "operator": "In", "values": values}]});
    spec["listeners"][0]["allowedRoutes"] = json!({"namespaces": {"from": "Selector", "selector": selector}});
    spec
}

#[test]
fn params_past_the_quota_are_refused_by_name_and_what_serves_stays() {
    let (_guard, t) = exclusive_tenant("params");
    let traffic = serve(&t, "name=cluster-1", &shared_clusters(&t)[..1]);
    let spec = json!({"targetRefs": [{"name": "other"}], "params": {"text": "x".repeat(1_000_000)}});
    let name = |index: usize| format!("large-{index:02}");
    for index in 0..18 {
        t.apply(PlacementPolicy, &name(index), json!({"spec": spec}));
    }
    let newest = t.until_condition(PlacementPolicy, &name(17), "Accepted=False", "");
    assert!(text(&condition(&newest["status"], "Accepted")["message"]).contains("--max-tenant-bytes"));
    t.until_condition(PlacementPolicy, &name(15), "Accepted=True", "");

    t.label(Namespace, "params", names::ADMISSION, Value::Null);
    let more = t.manifest(PlacementPolicy, "more", json!({"spec": {"targetRefs": [{"name": "other"}]}}));
    let refusal = || t.kubectl("create --dry-run=server -f -", &more.to_string()).err;
    eventually(refusal, |said| said.contains("--max-tenant-bytes"));

    // Deleting two policies makes room for those that were refused.
    for index in 0..2 {
        t.delete(PlacementPolicy, &name(index));
    }
    t.until_condition(PlacementPolicy, &name(17), "Accepted=True", "");
    traffic.assert_unbroken();
    for index in 2..18 {
        t.delete(PlacementPolicy, &name(index));
    }
}

#[test]
fn gateways_past_the_quota_of_a_shared_cluster_are_held() {
    let (_guard, t) = exclusive_tenant("heavy");
    let [a, _] = shared_clusters(&t);
    // No data plane serves this class, so none spends time on the large gateways.
    a.downstream.unserved_class("none");
    t.class(json!({"downstreamClass": "none"}));
    let names = Vec::from_iter((0..13).map(|index| format!("large-{index:02}")));
    let mut held = Vec::new();
    for name in &names {
        let mut spec = large_spec(t.http(name), 700_000);
        spec["gatewayClassName"] = json!("heavy");
        t.gateway_with(name, "name=cluster-1", spec);
        let gateway = t.until_condition(Gateway, name, "Accepted=True", "");
        held.push(text(&condition(&gateway["status"], "Held")["message"]).contains("--max-tenant-cluster-bytes"));
    }
    assert_eq!(held, [[false; 11].as_slice(), &[true; 2]].concat());
    assert_eq!(a.delivery("large-11"), Value::Null);

    t.delete(Gateway, "large-00");
    t.delete(Gateway, "large-12");
    a.downstream.until_has(Gateway, "large-11", json!({}));
    for name in names.iter() {
        t.delete(Gateway, name);
    }
    a.downstream.until_gone(Gateway, "large-11");
}

#[test]
fn clusters_whose_agents_have_never_called_get_few_mailboxes_and_no_deliveries() {
    let (_guard, t) = exclusive_tenant("empty");
    let clusters = Vec::from_iter((0..200).map(|index| t.unseen_cluster(&format!("c{index:03}"), "empty=yes")));
    t.gateway_with("web", "empty=yes", large_spec(t.http("web"), 250_000));
    t.until_condition(Gateway, "web", "Accepted=True", "");
    assert_eq!(t.placed("web"), "");
    t.until_event("InvalidCluster", "--max-unseen-clusters");
    let count = |kind| {
        let query = pilotage_client::Query::all(kind).metadata();
        let all = block_on(t.client.list(&query)).unwrap();
        let is_ours = |it: &&Value| {
            clusters.iter().any(|cluster| it["metadata"].to_string().contains(&cluster.mailbox.namespace))
        };
        all.iter().filter(is_ours).count()
    };
    eventually(|| count(Namespace), |mailboxes| *mailboxes >= 100);

    // A cluster whose agent has called stops counting against the quota, which makes room for one more mailbox.
    clusters[0].send_heartbeat();
    clusters[0].until_delivered("web", json!({}));
    t.until_has(Namespace, &clusters[100].mailbox.namespace, json!({}));
    assert_eq!([count(Namespace), count(Delivery)], [101, 1]);
    t.delete(Gateway, "web");
}
