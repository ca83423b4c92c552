//! What the agent changes in its cluster, and what it leaves alone.

use pilotage_crds::Kind::{ConfigMap, Gateway, Namespace, ReferenceGrant, Secret};
use pilotage_crds::names::{self, GATEWAY_GROUP};
use pilotage_tests::world::{Certificate, Cluster, Tenant, eventually, items, text};
use serde_json::{Value, json};

use crate::tenant;

fn uid(object: &Value) -> &str {
    object["metadata"]["uid"].as_str().expect("the object exists")
}

#[test]
fn drift_is_repaired() {
    let t = tenant("drift");
    let a = t.cluster_in("cluster-1", "a", "");
    t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    t.until_programmed("web");
    let (gateway, secret) = (a.downstream.get(Gateway, "web"), a.downstream.get(Secret, "tls"));
    let is_repaired =
        |it: &Value| it["spec"] == gateway["spec"] && it["metadata"]["labels"] == gateway["metadata"]["labels"];
    for edit in [
        json!({"spec": {"gatewayClassName": "edited"}}),
        json!({"spec": {"listeners": [gateway["spec"]["listeners"][0], t.http("extra")]}}),
        json!({"metadata": {"labels": null}}),
    ] {
        assert!(!is_repaired(&a.downstream.patch(Gateway, "web", edit)));
        assert_eq!(uid(&a.downstream.until(Gateway, "web", is_repaired)), uid(&gateway));
    }
    a.downstream.delete(Gateway, "web");
    assert_ne!(uid(&a.downstream.until(Gateway, "web", is_repaired)), uid(&gateway));
    a.downstream.patch(Secret, "tls", json!({"data": {"tls.key": "AAAA", "extra": "AAAA"}}));
    a.downstream.until(Secret, "tls", |it| it["data"] == secret["data"]);
}

#[test]
fn a_label_that_is_removed_on_the_hub_goes_downstream() {
    let t = tenant("unlabel");
    let a = t.cluster_in("cluster-2", "a", "");
    t.gateway("web", "name=a");
    t.label(Gateway, "web", "team", "shop");
    a.downstream.until_has(Gateway, "web", json!({"metadata": {"labels": {"team": "shop"}}}));
    a.downstream.label(Gateway, "web", "local", "kept");
    t.label(Gateway, "web", "team", Value::Null);
    a.downstream.until_has(Gateway, "web", json!({"metadata": {"labels": {"team": null, "local": "kept"}}}));
}

#[test]
fn an_agent_that_returns_keeps_its_objects_and_prunes_what_went_meanwhile() {
    let t = tenant("outage");
    let a = t.cluster_in("cluster-1", "a", "");
    t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    t.gateway("old", "name=a");
    t.until_programmed("web");
    t.until_programmed("old");
    let objects =
        || [a.downstream.get(Gateway, "web"), a.downstream.get(Secret, "tls")].map(|mut it| it["metadata"].take());
    let before = objects();
    a.kill_agent();
    t.delete(Gateway, "old");
    t.until_gone(Gateway, "old");
    assert!(a.downstream.get(Gateway, "old").is_object());
    a.start_agent(&[]);
    a.downstream.until_gone(Gateway, "old");
    a.catch_up();
    assert_eq!(objects(), before);
}

#[test]
fn a_choice_that_is_changed_at_once_leaves_nothing_behind() {
    let t = tenant("fickle");
    let (a, _b) = (t.cluster_in("cluster-1", "a", ""), t.cluster_in("cluster-2", "b", ""));
    let gateways = ["one", "two", "three"];
    for name in gateways {
        t.gateway(name, "name in (a,b)");
        t.gateway(name, "name=b");
    }
    for name in gateways.iter() {
        t.until_states(name, "b=Programmed");
    }
    a.catch_up();
    assert_eq!(a.downstream.list(Gateway), [] as [Value; 0]);
}

#[test]
fn a_deleted_mailbox_costs_the_cluster_nothing() {
    let t = tenant("lost-mailbox");
    let a = t.cluster_in("cluster-2", "a", "");
    t.gateway("web", "name=a");
    t.until_programmed("web");
    let (before, old) = (a.downstream.get(Gateway, "web"), t.get(Namespace, &a.mailbox.namespace));
    t.delete(Namespace, &a.mailbox.namespace);
    let new = t.until(Namespace, &a.mailbox.namespace, |it| it.is_object() && uid(it) != uid(&old));
    let after = a.downstream.until_has(Gateway, "web", json!({"metadata": {"labels": {names::MAILBOX: uid(&new)}}}));
    assert_eq!(uid(&after), uid(&before));
    t.delete(Gateway, "web");
    a.downstream.until_gone(Gateway, "web");
}

#[test]
fn a_foreign_gateway_is_a_conflict_and_is_never_written_or_deleted() {
    let t = tenant("foreign");
    let a = t.cluster_in("cluster-1", "a", "");
    a.downstream.apply(Namespace, "foreign", json!({}));
    a.downstream.apply(
        Gateway,
        "web",
        json!({"spec": {"gatewayClassName": "theirs", "listeners": [t.http("theirs")]}}),
    );
    let theirs = a.downstream.get(Gateway, "web");
    t.gateway("web", "name=a");
    t.until_states("web", "a=Conflict");
    t.until_condition(Gateway, "web", "Programmed=False/Conflict", "pilotage.dev/adopt=foreign/web");
    t.delete(Gateway, "web");
    a.catch_up();
    assert_eq!(a.downstream.get(Gateway, "web"), theirs);
}

/// Creates a tenant with one cluster, and a class whose `downstreamNamespace` is `namespace`.
fn mapped(name: &str, namespace: &str) -> (Tenant, Cluster) {
    let t = tenant(name);
    t.class(json!({"downstreamClass": "traefik", "downstreamNamespace": namespace}));
    let mut a = t.cluster_in("cluster-2", "a", "");
    a.downstream = a.downstream.in_namespace(&namespace.replace("{namespace}", name));
    (t, a)
}

fn serve(t: &Tenant, gateway: &str, secret: &str) {
    t.gateway_with(gateway, "name=a", json!({"gatewayClassName": t.namespace, "listeners": [t.https("web", secret)]}));
}

#[test]
fn a_gateway_and_its_key_follow_the_namespace_mapping() {
    let (t, a) = mapped("mapped", "edge-{namespace}");
    let certificate = t.certificate("tls", "web");
    serve(&t, "web", "tls");
    t.until_programmed("web");
    a.route("web");
    a.until_answers("web", Some(&certificate));

    t.class(json!({"downstreamClass": "traefik", "downstreamNamespace": "moved-{namespace}"}));
    for (kind, name) in [(Gateway, "web"), (Secret, "tls")] {
        a.downstream.in_namespace("moved-mapped").until_has(kind, name, json!({}));
        a.downstream.until_gone(kind, name);
    }
}

#[test]
fn of_two_tenants_that_map_to_one_name_the_second_is_told_and_takes_nothing() {
    let ((first, a), (second, mut b)) = (mapped("first", "crowded"), mapped("second", "crowded"));
    for t in [&first, &second] {
        t.certificate("tls", "web");
    }
    serve(&first, "web", "tls");
    first.until_programmed("web");
    let objects = || [a.downstream.get(Gateway, "web"), a.downstream.get(Secret, "tls")];
    let before = objects();
    let plain = json!({"gatewayClassName": "second", "listeners": [second.http("web")]});
    second.gateway_with("web", "name=a", plain);
    second.until_states("web", "a=Conflict");

    // When an edit cannot be applied, the serving Gateway stays, and so does its key.
    let certificate = second.certificate("own", "web");
    serve(&second, "other", "own");
    second.until_programmed("other");
    b.route("other");
    serve(&second, "other", "tls");
    second.until_states("other", "a=Conflict");
    second.delete(Gateway, "web");
    b.downstream = b.downstream.in_namespace("second");
    b.catch_up();
    assert!(a.downstream.get(Secret, "own").is_object());
    b.until_answers("web", Some(&certificate));

    second.delete(Gateway, "other");
    a.downstream.until_gone(Secret, "own");
    assert_eq!(objects(), before);
}

#[test]
fn a_live_gateway_is_adopted_without_a_gap_in_traffic() {
    let t = tenant("adopt");
    let a = t.cluster_in("cluster-1", "a", "");
    a.route("web");
    let listeners = json!([t.http("web"), t.http("old")]);
    let by_hand =
        a.downstream.manifest(Gateway, "web", json!({"spec": {"gatewayClassName": "traefik", "listeners": listeners}}));
    a.downstream.kubectl("apply -f -", &by_hand.to_string()).ok();
    a.until_answers("web", None);
    let before = a.downstream.annotate(Gateway, "web", names::ADOPT, "adopt/web");

    std::thread::scope(|scope| {
        let adoption = scope.spawn(|| {
            // The new listener has the old one's host and port, so the adoption has to replace the old listener and not
            // add to it.
            let mut renamed = t.http("web");
            renamed["name"] = json!("renamed");
            t.gateway_with("web", "name=a", json!({"listeners": [renamed]}));
            t.until_programmed("web");
            eventually(|| a.request("old", None), |answer| answer.contains("404"));
        });
        while !adoption.is_finished() {
            assert_eq!(a.request("web", None), "a");
        }
    });
    assert_eq!(a.request("web", None), "a");
    let after = a.downstream.get(Gateway, "web");
    assert_eq!((uid(&after), items(&after["spec"]["listeners"]).len()), (uid(&before), 1));
    t.delete(Gateway, "web");
    a.downstream.until_gone(Gateway, "web");
}

#[test]
fn a_rotated_key_is_served_and_a_broken_one_is_not() {
    let t = tenant("rotation");
    let a = t.cluster_in("cluster-2", "a", "");
    a.route("web");
    let old = t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    a.until_answers("web", Some(&old));
    let new = t.certificate("tls", "web");
    a.until_answers("web", Some(&new));

    t.patch(Secret, "tls", json!({"data": {"tls.key": old.secret["data"]["tls.key"]}}));
    t.until_condition(Gateway, "web", "ResolvedRefs=False", "web");
    a.catch_up();
    assert_eq!(a.request("web", Some(&new)), "a");
}

#[test]
fn a_keys_copy_keeps_what_others_add_and_gets_back_what_they_take() {
    let t = tenant("copies");
    let a = t.cluster("a", "");
    t.certificate("tls", "web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.https("web", "tls")]}));
    let copy = eventually(|| a.mailbox.list(Secret).pop().unwrap_or_default(), Value::is_object);
    let (name, ours) = (text(&copy["metadata"]["name"]), &copy["metadata"]);
    a.mailbox.patch(Secret, name, json!({"metadata": {"labels": {"backup": "no"}, "annotations": {"seen": "yes"}}}));
    let new = t.certificate("tls", "web");
    let theirs = json!({"labels": {"backup": "no"}, "annotations": {"seen": "yes"}});
    a.mailbox.until_has(Secret, name, json!({"data": new.secret["data"], "metadata": theirs}));

    for (field, key) in [("labels", names::INSTANCE), ("annotations", names::GATEWAY)] {
        a.mailbox.patch(Secret, name, json!({"metadata": {field: {key: null}}, "data": copy["data"]}));
        let mended = json!({"data": new.secret["data"], "metadata": {field: {key: ours[field][key]}}});
        a.mailbox.until_has(Secret, name, mended);
    }
    a.mailbox.until_has(Secret, name, json!({"metadata": theirs}));
}

#[test]
fn a_bad_listener_does_not_stop_a_good_one() {
    let t = tenant("half-bad");
    let a = t.cluster_in("cluster-1", "a", "");
    a.route("web");
    t.gateway_with("web", "name=a", json!({"listeners": [t.http("good"), t.https("bad", "missing")]}));
    a.until_answers("good", None);
    let listeners = json!([
        {"name": "good", "conditions": [{"type": "Programmed", "status": "True"}]},
        {"name": "bad", "conditions": [{"type": "ResolvedRefs", "reason": "InvalidCertificateRef"}]},
    ]);
    t.until_has(Gateway, "web", json!({"status": {"listeners": listeners}}));
    t.until_programmed("web");
}

#[test]
fn a_secret_of_another_namespace_is_copied_only_under_a_grant() {
    let (t, vault) = (tenant("granted"), tenant("vault"));
    let a = t.cluster_in("cluster-1", "a", "");
    a.route("web");
    let certificate = Certificate::new(&t.host("web"));
    vault.apply(Secret, "tls", certificate.secret.clone());
    let mut listener = t.https("web", "tls");
    listener["tls"]["certificateRefs"][0]["namespace"] = json!("vault");
    t.gateway_with("web", "name=a", json!({"listeners": [listener]}));
    let until_refused = || {
        t.until_has(
            Gateway,
            "web",
            json!({"status": {"listeners": [{"conditions": [{"reason": "RefNotPermitted"}]}]}}),
        );
        a.downstream.until_has(Gateway, "web", json!({}));
        eventually(|| a.mailbox.list(Secret).len(), |copies| *copies == 0);
        a.downstream.in_namespace("vault").until_gone(Secret, "tls");
    };
    until_refused();

    let from = json!([{"group": GATEWAY_GROUP, "kind": "Gateway", "namespace": "granted"}]);
    vault.apply(ReferenceGrant, "keys", json!({"spec": {"from": from, "to": [{"group": "", "kind": "Secret"}]}}));
    a.until_answers("web", Some(&certificate));
    vault.delete(ReferenceGrant, "keys");
    until_refused();
}

#[test]
fn a_ca_config_map_travels_with_the_gateway_that_names_it() {
    let t = tenant("client-ca");
    let a = t.cluster_in("cluster-2", "a", "");
    t.certificate("tls", "web");
    let validation = json!({"caCertificateRefs": [{"group": "", "kind": "ConfigMap", "name": "ca"}]});
    let mut spec =
        json!({"listeners": [t.https("web", "tls")], "tls": {"frontend": {"default": {"validation": validation}}}});
    t.gateway_with("web", "name=a", spec.clone());
    for _ in ["first", "rotated"] {
        let ca = Certificate::new("ca.test").pem;
        t.apply(ConfigMap, "ca", json!({"data": {"ca.crt": ca, "private": "stays on the hub"}}));
        a.downstream.until(ConfigMap, "ca", |it| it["data"] == json!({"ca.crt": ca}));
    }
    spec.as_object_mut().unwrap().remove("tls");
    t.gateway_with("web", "name=a", spec);
    a.downstream.until_gone(ConfigMap, "ca");
}

#[test]
fn long_names_with_dots_are_delivered_and_stay_distinct() {
    let t = tenant("long-names");
    let cluster = t.cluster(&"c".repeat(60), "");
    let dotted = format!("{}.example.com", "eu.".repeat(60) + "x");
    t.apply(Secret, &dotted, json!({"metadata": {"labels": {names::CLUSTER: "true"}}}));
    let clusters = [cluster, Cluster::of(&t, &dotted, "cluster-1")];
    clusters[1].send_heartbeat();
    for name in ["1", "2"].map(|end| "web.".repeat(62) + end) {
        t.gateway_with(&name, names::CLUSTER, json!({"listeners": [t.http("web")]}));
        for cluster in &clusters {
            assert_eq!(text(&cluster.until_delivered(&name, json!({}))["spec"]["gateway"]["name"]), name);
        }
        t.until_placed(&name, &format!("{} {dotted}", clusters[0].name));
    }
}
