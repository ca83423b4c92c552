//! Decisions, holds and moves. Most clusters here have no agent, and the test reports for them.

use pilotage_crds::Kind::{Delivery, Gateway, GatewayClass, GatewayPlacement, Lease, Namespace, PlacementPolicy};
use pilotage_crds::names::{self, DEFAULT_HUB_NAMESPACE};
use pilotage_tests::world::{Cluster, eventually, has};
use serde_json::{Value, json};

use crate::tenant;

#[test]
fn a_broken_filter_keeps_both_clusters_and_status_names_the_mistake() {
    let t = tenant("broken-filter");
    let clusters = ["a", "b"].map(|name| t.cluster(name, "region=eu"));
    let filter = |filter: &str| t.policy(PlacementPolicy, "web", json!({"cel": {"filter": filter}}));
    filter("cluster.labels.region == 'eu'");
    t.gateway("web", "");
    t.until_placed("web", "a b");
    let deliveries = || clusters.each_ref().map(|cluster| cluster.until_delivered("web", json!({})));
    let before = deliveries();
    for (broken, words) in [
        ("cluster.labels.region ==", "^"),
        ("cluster.lables.region == 'eu'", "did you mean"),
        ("cluster.labels.regoin == 'eu'", "regoin"),
        ("cluster.labels.region", "bool"),
    ] {
        filter(broken);
        t.until_condition(Gateway, "web", "Held=True", words);
        t.until_held("web", "PlacementPolicy/broken-filter/web");
        assert_eq!((t.placed("web").as_str(), &deliveries()), ("a b", &before), "{broken}");
    }
    filter("cluster.name == 'b'");
    t.until_condition(Gateway, "web", "Held=False", "");
    clusters[0].until_withdrawn("web");
}

#[test]
fn the_last_cluster_loses_its_delivery_and_mailbox_when_it_is_deregistered() {
    let t = tenant("last-cluster");
    let a = t.cluster("a", "");
    t.gateway("web", "name=a");
    t.until_states("web", "a=Pending");
    a.remove();
    t.until_states("web", "");
    t.until_placed("web", "");
    a.until_withdrawn("web");
    t.until_gone(Namespace, &a.mailbox.namespace);
}

#[test]
fn adding_a_cluster_that_sorts_first_touches_none_of_150_deliveries() {
    let t = tenant("many");
    let clusters: Vec<_> = (100..250).map(|n| t.cluster(&format!("c{n}"), "")).collect();
    t.gateway("web", names::CLUSTER);
    let versions = || -> Vec<Value> {
        clusters.iter().map(|it| it.until_delivered("web", json!({}))["metadata"]["resourceVersion"].take()).collect()
    };
    let before = versions();
    let first = t.cluster("a", "");
    // The hub writes the status after the Deliveries, and this report makes it reconcile all of them once more.
    first.report_served("web", &[]);
    t.until_has(GatewayPlacement, "web", json!({"status": {"programmed": "1/151"}}));
    assert_eq!(versions(), before);
}

#[test]
fn a_cluster_drains_until_its_replacement_serves() {
    let t = tenant("draining");
    let (a, b) = (t.cluster_in("cluster-1", "a", ""), t.cluster("b", ""));
    a.route("web");
    t.gateway("web", "name=a");
    t.until_states("web", "a=Programmed");
    t.gateway("web", "name=b");
    t.until_states("web", "a=Draining b=Pending");
    t.until_condition(Gateway, "web", "Programmed=False/Pending", "draining a");
    a.catch_up();
    a.until_answers("web", None);

    b.report_served("web", &["192.0.2.1"]);
    t.until_states("web", "b=Programmed");
    a.downstream.until_gone(Gateway, "web");
}

#[test]
fn draining_the_only_match_is_held_with_the_reason() {
    let t = tenant("only-match");
    let a = t.cluster("a", "");
    t.gateway("web", "name=a");
    t.until_states("web", "a=Pending");
    let drain = t.pilotage("cluster drain a");
    assert!(
        drain.code == Some(1) && drain.err.contains("only-match/web is still on only-match/a: it is held"),
        "{drain:?}"
    );
    t.until_condition(Gateway, "web", "Held=True/TooFewClusters", "minClusters");
    assert!(a.delivery("web").is_object());
}

#[test]
fn count_zero_empties_a_placement_although_two_clusters_are_unready() {
    let t = tenant("count-zero");
    let clusters = ["a", "b", "c", "d", "e"].map(|name| t.cluster(name, ""));
    t.policy(PlacementPolicy, "web", json!({}));
    t.gateway("web", "");
    for cluster in clusters[..3].iter() {
        cluster.report_served("web", &[]);
    }
    for cluster in &clusters[3..] {
        cluster.until_delivered("web", json!({}));
        cluster.mailbox.annotate(Lease, names::AGENT, names::SILENT, "true");
    }
    t.until_states("web", "a=Programmed b=Programmed c=Programmed d=Unreachable e=Unreachable");
    t.policy(PlacementPolicy, "web", json!({"count": 0}));
    for cluster in clusters.iter() {
        cluster.until_withdrawn("web");
    }
    t.until_states("web", "");
    t.until_placed("web", "");
}

#[test]
fn resource_versions_settle_on_two_clusters() {
    let t = tenant("settle");
    let clusters = [t.cluster_in("cluster-1", "a", ""), t.cluster_in("cluster-2", "b", "")];
    t.policy(PlacementPolicy, "web", json!({}));
    t.gateway("web", "");
    t.until_placed("web", "a b");
    t.until_states("web", "a=Programmed b=Programmed");
    let objects = || {
        clusters.iter().for_each(Cluster::catch_up);
        let downstream = clusters.iter().flat_map(|it| [it.delivery("web"), it.downstream.get(Gateway, "web")]);
        [Gateway, GatewayPlacement, PlacementPolicy]
            .map(|kind| t.get(kind, "web"))
            .into_iter()
            .chain(downstream)
            .collect::<Value>()
    };
    assert_eq!(objects(), objects());
}

#[test]
fn decision_labels_come_back_after_a_replace_and_are_corrected_on_a_copy() {
    let t = tenant("labels");
    let [a, _b] = ["a", "b"].map(|name| t.cluster(name, ""));
    let written = t.gateway("web", "name=a");
    t.until_states("web", "a=Pending");
    let (mut copy, delivery) = (t.until_condition(Gateway, "web", "Accepted=True", ""), a.delivery("web"));
    assert_eq!(copy["metadata"]["labels"], json!({"a.kuadrant.io/placement.decision": "true"}));
    let marks =
        json!({"metadata": {"labels": copy["metadata"]["labels"], "finalizers": copy["metadata"]["finalizers"]}});

    let bare = json!({"metadata": {"annotations": written["metadata"]["annotations"]}, "spec": written["spec"]});
    let replace = || t.kubectl("replace -f -", &t.manifest(Gateway, "web", bare.clone()).to_string());
    replace().ok();
    t.until_has(Gateway, "web", marks);
    assert_eq!(a.delivery("web"), delivery);

    copy["metadata"]["name"] = json!("copy");
    copy["metadata"]["annotations"][names::PLACEMENT] = json!("name=b");
    t.kubectl("create -f -", &copy.to_string()).ok();
    t.until_states("copy", "b=Pending");
    t.until_placed("copy", "b");
    assert!(a.delivery("copy").is_null());
    t.kubectl("delete gateway copy --timeout=120s", "").ok();
}

#[test]
fn shared_clusters_serve_only_labelled_tenants_and_win_a_clash() {
    let (t, hub) = (tenant("sharing"), tenant(DEFAULT_HUB_NAMESPACE));
    let (own, shared) = (t.cluster("common", "pool=yes"), hub.cluster("common", "pool=yes"));
    let _other = hub.cluster("pooled", "pool=yes");
    t.gateway("web", "pool=yes");
    own.until_delivered("web", json!({}));
    assert_eq!(t.until_states("web", "common=Pending")["status"]["rejected"], Value::Null);

    t.label(Namespace, "sharing", names::TENANT, "true");
    t.until_placed("web", "common pooled");
    let deliveries = || Value::from(shared.mailbox.list(Delivery));
    eventually(deliveries, |all| has(all, &json!([{"spec": {"gateway": {"namespace": "sharing"}}}])));
    Cluster::registered_in(&hub, &t, "common", "cluster-1").report_served("web", &[]);
    own.until_withdrawn("web");

    t.label(Namespace, "sharing", names::TENANT, "false");
    t.until_placed("web", "common");
    eventually(deliveries, |all| *all == json!([]));
}

#[test]
fn a_class_is_accepted_and_kept_while_a_gateway_uses_it() {
    let t = tenant("class");
    t.class(json!({"downstreamNamespace": "Not A Name"}));
    t.until_condition(GatewayClass, "class", "Accepted=False/InvalidParameters", "downstreamNamespace");
    t.class(json!({"params": r#"{"downstreamClass": "other"}"#}));
    assert!(t.until_condition(GatewayClass, "class", "Accepted=True", "")["metadata"]["finalizers"].is_null());

    let a = t.cluster("a", "");
    t.gateway_with("web", "name=a", json!({"gatewayClassName": "class", "listeners": [t.http("web")]}));
    a.until_delivered("web", json!({"spec": {"gatewayClassName": "other"}}));
    let finalizers = json!({"metadata": {"finalizers": ["gateway-exists-finalizer.gateway.networking.k8s.io"]}});
    t.until_has(GatewayClass, "class", finalizers.clone());
    t.delete(GatewayClass, "class");
    t.label(Gateway, "web", "still", "served");
    a.until_delivered("web", json!({"metadata": {"labels": {"still": "served"}}}));
    assert!(has(&t.get(GatewayClass, "class"), &finalizers));
    t.delete(Gateway, "web");
    t.until_gone(GatewayClass, "class");
}

#[test]
fn a_gateway_that_moves_to_another_controllers_class_is_let_go() {
    let t = tenant("let-go");
    let a = t.cluster("a", "");
    t.apply(GatewayClass, "let-go", json!({"spec": {"controllerName": "example.com/other"}}));
    t.gateway("web", "name=a");
    t.until_states("web", "a=Pending");
    t.patch(Gateway, "web", json!({"spec": {"gatewayClassName": "let-go"}}));
    t.until_has(Gateway, "web", json!({"metadata": {"labels": null, "finalizers": null}}));
    assert!(a.delivery("web").is_null() && t.get(GatewayPlacement, "web").is_null());
}

#[test]
fn deleting_a_tenants_namespace_finishes() {
    let t = tenant("doomed");
    let a = t.cluster_in("cluster-1", "a", "");
    t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    t.until_programmed("web");
    t.delete(Namespace, "doomed");
    t.until_gone(Namespace, "doomed");
    t.until_gone(Namespace, &a.mailbox.namespace);
}
