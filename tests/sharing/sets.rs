//! Application teams add their own domains to a shared gateway.

use pilotage_client::Query;
use pilotage_crds::Kind::{Gateway, ListenerSet, Namespace, Secret};
use pilotage_tests::world::{Tenant, block_on, condition, eventually, items, text};
use serde_json::{Value, json};

use crate::tenant;

fn open_gateway(t: &Tenant, class: &str) {
    let spec = json!({"gatewayClassName": class, "listeners": [t.http("web")], "allowedListeners": {"namespaces": {"from": "All"}}});
    t.gateway_with("web", "name=a", spec);
}

fn set(owner: &Tenant, listeners: Value) -> Value {
    json!({"spec": {"parentRef": {"namespace": owner.namespace, "name": "web"}, "listeners": listeners}})
}

#[test]
fn a_merged_sets_host_answers_through_traefik_with_its_own_certificate() {
    let (t, team) = (tenant("merged"), tenant("merged-team"));
    let a = t.cluster_in("cluster-1", "a", "");
    t.class(json!({"downstreamClass": "traefik", "listenerSets": "Merge"}));
    t.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    open_gateway(&t, "merged");
    let own = team.certificate("tls", "own");
    team.apply(ListenerSet, "www", set(&t, json!([team.https("own", "tls"), t.https("issued", "absent")])));
    team.until_condition(ListenerSet, "www", "Programmed=True", "");

    // The set's listeners take routes only from the set's own namespace.
    let downstream = a.downstream.in_namespace(&team.namespace);
    let backend = json!({"group": "traefik.io", "kind": "TraefikService", "name": "ping@internal"});
    let spec =
        json!({"parentRefs": [{"namespace": t.namespace, "name": "web"}], "rules": [{"backendRefs": [backend]}]});
    downstream.apply(Namespace, &team.namespace, json!({}));
    downstream.apply(pilotage_crds::Kind::HTTPRoute, "www", json!({"spec": spec}));
    a.route("web");
    t.until_has(
        Gateway,
        "web",
        json!({"status": {"attachedListenerSets": 1, "listeners": [{"name": "web", "attachedRoutes": 1}]}}),
    );
    team.until_has(ListenerSet, "www", json!({"status": {"listeners": [{"name": "own", "attachedRoutes": 1}]}}));

    let sandbox = &t.world.sandbox;
    let address = sandbox.address("cluster-1").unwrap().to_string();
    t.until_resolves("issued", &address);
    for (host, trusted) in
        [(team.host("own"), t.world.file("merged.pem", &own.pem)), (t.host("issued"), sandbox.ca_file())]
    {
        eventually(|| a.curl(&host, Some(&trusted)).out, |answer| answer.ends_with("\r\n\r\nOK"));
    }

    // A listener that the data plane cannot serve affects only its own set, whose status must not name any cluster.
    let mut stray = team.http("stray");
    stray["port"] = json!(1);
    team.apply(ListenerSet, "stray", set(&t, json!([stray])));
    let refused = team
        .until(ListenerSet, "stray", |set| condition(&set["status"]["listeners"][0], "Accepted")["status"] == "False");
    assert!(!refused["status"].to_string().contains("a reports"), "{refused}");
    t.until_programmed("web");
    team.until_condition(ListenerSet, "www", "Programmed=True", "");

    team.delete(ListenerSet, "www");
    downstream.until_gone(Secret, "tls");
    t.until_resolves("issued", "");
    t.delete(Gateway, "web");
    team.until_condition(ListenerSet, "stray", "Accepted=Unknown/Pending", "");
}

#[test]
fn a_thousand_listeners_over_two_hundred_sets_are_planned_and_delivered() {
    let (t, team) = (tenant("thousand"), tenant("thousand-team"));
    let a = t.cluster_in("cluster-1", "a", "");
    team.certificate("tls", "any");
    for index in 0..200 {
        let listeners = (0..5).map(|listener| team.https(&format!("l{listener}-s{index}"), "tls"));
        team.apply(ListenerSet, &format!("s{index}"), set(&t, listeners.collect()));
    }
    open_gateway(&t, "pilotage");
    t.until_has(Gateway, "web", json!({"status": {"attachedListenerSets": 200}}));
    let listeners = |ns: &pilotage_tests::world::NamespaceClient, section: &str| -> usize {
        let sets = block_on(ns.client.list(&Query::all(ListenerSet).within(Some(&team.namespace)))).unwrap();
        sets.iter().map(|set| items(&set[section]["listeners"]).len()).sum()
    };
    eventually(|| listeners(&a.downstream, "spec"), |count| *count == 1000);
    eventually(|| listeners(&team, "status"), |count| *count == 1000);
    t.until_programmed("web");

    // Traefik writes no status for ListenerSets, so the test writes it in place of a data plane that does.
    let downstream = a.downstream.in_namespace(&team.namespace);
    let copy = downstream.get(ListenerSet, "s7");
    let true_condition = |kind| json!({"type": kind, "status": "True", "reason": kind, "message": "", "lastTransitionTime": copy["metadata"]["creationTimestamp"]});
    let conditions = ["Accepted", "Programmed"].map(true_condition);
    let entry = |it: &Value| json!({"name": it["name"], "attachedRoutes": 2, "conditions": conditions});
    let status = json!({"conditions": conditions, "listeners": items(&copy["spec"]["listeners"]).iter().map(entry).collect::<Value>()});
    block_on(downstream.client.set_field(
        &downstream.id(ListenerSet, "s7"),
        text(&copy["metadata"]["resourceVersion"]),
        "status",
        &status,
    ))
    .unwrap();
    let served = team.until_condition(ListenerSet, "s7", "Programmed=True", "");
    assert_eq!(served["status"]["listeners"][4]["attachedRoutes"], 2);
    team.until_condition(ListenerSet, "s8", "Programmed=False/Pending", "not yet served");
}
