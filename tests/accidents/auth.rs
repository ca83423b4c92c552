//! No cluster serves a gateway without its AuthPolicy. Kuadrant does not run here, so the tests write its status.

use pilotage_crds::Kind::{AuthPolicy, DNSRecord, Delivery, Gateway, Namespace};
use serde_json::{Value, json};

use crate::{BOTH, BOTH_ADDRESSES, serve, shared_clusters, tenant};

#[test]
fn a_cluster_enters_dns_and_ends_a_move_only_once_it_enforces_the_policy() {
    let (_guard, t) = tenant("enforced");
    let [a, b] = shared_clusters(&t);
    for cluster in [&a, &b] {
        cluster.route("web");
    }
    t.auth_policy("web");
    t.gateway("web", BOTH);
    a.report_enforced("web", true);
    let endpoints = json!([{"cluster": "cluster-1", "withheld": null}, {"cluster": "cluster-2"}]);
    let record = t.world.admin().until_has(DNSRecord, &t.record_name("web"), json!({"spec": {"endpoints": endpoints}}));
    assert_eq!(record["spec"]["endpoints"][1]["withheld"], "Unenforced");
    t.until_resolves("web", &a.address());
    let traffic = t.world.traffic(t.world.sandbox.dns_address(), &t.host("web"), None);

    t.gateway("web", "name=cluster-2");
    t.until_states("web", "cluster-1=Draining cluster-2=Programmed");
    b.catch_up();
    assert_eq!(t.world.dig(&t.host("web")), a.address());

    b.report_enforced("web", true);
    t.until_states("web", "cluster-2=Programmed");
    t.until_resolves("web", &b.address());
    traffic.assert_unbroken();
}

#[test]
fn a_policy_that_is_added_takes_a_cluster_out_of_dns_only_once_another_enforces_it() {
    let (_guard, t) = tenant("added");
    let clusters = shared_clusters(&t);
    let traffic = serve(&t, BOTH, &clusters);
    t.auth_policy("web");
    clusters[0].downstream.until_has(AuthPolicy, "web", json!({}));
    t.until_condition(Gateway, "web", "Held=True/AuthNotEnforced", "no cluster enforces it");
    assert_eq!(t.world.dig(&t.host("web")), BOTH_ADDRESSES);

    clusters[1].report_enforced("web", true);
    t.until_resolves("web", &clusters[1].address());
    t.until_condition(Gateway, "web", "Held=False", "");
    traffic.assert_unbroken();
}

#[test]
fn a_cluster_that_refuses_the_policy_gets_no_gateway() {
    let (_guard, t) = tenant("refused");
    let [a, _] = shared_clusters(&t);
    a.downstream.apply(Namespace, "refused", json!({}));
    let mut theirs = t.auth_policy("web")["spec"].take();
    theirs["targetRef"]["name"] = json!("theirs");
    a.downstream.apply(AuthPolicy, "web", json!({"spec": theirs}));
    t.gateway("web", "name=cluster-1");
    a.mailbox.until_has(
        Delivery,
        &a.delivery_name("web"),
        json!({"status": {"objects": [{"kind": "AuthPolicy", "state": "Conflict"}]}}),
    );
    assert_eq!(a.downstream.get(Gateway, "web"), Value::Null);
    t.until_condition(Gateway, "web", "Programmed=False", "without its AuthPolicy");

    a.downstream.delete(AuthPolicy, "web");
    a.downstream.until_has(Gateway, "web", json!({}));
}
