//! Policies and ListenerSets that attach to a Gateway. No controller runs for either, so the tests write their status.

use pilotage_crds::Kind::{self, AuthPolicy, Delivery, Gateway, ListenerSet, Namespace, RateLimitPolicy, Secret};
use pilotage_crds::{Key, names};
use pilotage_tests::world::{Cluster, eventually, has, items, text};
use serde_json::{Value, json};

use crate::{condition, gateway_with_set, rate_limit, tenant, until_reported, web};

#[test]
fn a_rate_limit_and_an_auth_policy_follow_their_gateway_through_a_move() {
    let t = tenant("follow");
    let (a, b) = (t.cluster_in("cluster-1", "a", ""), t.cluster_in("cluster-2", "b", ""));
    let policies = [(RateLimitPolicy, "limit", rate_limit(&t)), (AuthPolicy, "web", t.auth_policy("web"))];
    let is_only_on = |here: &Cluster, there: &Cluster| {
        t.gateway("web", &format!("name={}", here.name));
        here.report_enforced("web", true);
        t.until_states("web", &format!("{}=Programmed", here.name));
        for (kind, name, policy) in &policies {
            assert_eq!(here.downstream.until_has(*kind, name, json!({}))["spec"], policy["spec"]);
            there.downstream.until_gone(*kind, name);
        }
    };
    is_only_on(&a, &b);
    is_only_on(&b, &a);

    let unenforced = condition("Enforced", "False", "Unknown", "no route is attached");
    let conditions =
        [condition("Accepted", "True", "Accepted", ""), unenforced, condition("Other", "True", "Other", "")];
    b.downstream.set_status(RateLimitPolicy, "limit", json!({"observedGeneration": 1, "conditions": conditions}));
    let said = json!([{"type": "Accepted", "status": "True"}, {"type": "Enforced", "status": "False", "message": "no route is attached"}]);
    let status = until_reported(&b, json!({"objects": [{"name": "limit", "conditions": said}]}));
    assert!(!status.to_string().contains("Other"), "{status}");

    // The status of the old generation must not be reported for the new one.
    t.patch(RateLimitPolicy, "limit", json!({"spec": {"limits": {"all": {"rates": [{"limit": 5, "window": "1h"}]}}}}));
    until_reported(&b, json!({"objects": [{"name": "limit", "state": "Applied", "conditions": null}]}));
    t.delete(AuthPolicy, "web");
    b.downstream.until_gone(AuthPolicy, "web");
}

#[test]
fn a_policy_in_the_way_holds_nothing_back_and_none_attaches_to_anothers_gateway() {
    let t = tenant("in-the-way");
    let a = t.cluster_in("cluster-1", "a", "");
    a.downstream.apply(Namespace, "in-the-way", json!({}));
    a.downstream.apply(
        Gateway,
        "web",
        json!({"spec": {"gatewayClassName": "theirs", "listeners": [t.http("theirs")]}}),
    );
    let limits = json!({"theirs": {"rates": [{"limit": 1, "window": "1s"}]}});
    a.downstream.apply(RateLimitPolicy, "limit", json!({"spec": {"targetRef": web(), "limits": limits}}));
    let theirs = a.downstream.get(RateLimitPolicy, "limit");
    rate_limit(&t);
    t.auth_policy("web");
    t.gateway("web", "name=a");
    until_reported(
        &a,
        json!({"objects": [{"name": "web", "state": "Pending", "message": "it waits for Gateway/in-the-way/web"}]}),
    );
    assert_eq!(a.downstream.get(AuthPolicy, "web"), Value::Null);

    a.downstream.delete(Gateway, "web");
    let objects = json!([{"name": "web", "state": "Applied"}, {"name": "limit", "state": "Conflict"}]);
    until_reported(&a, json!({"objects": objects, "conditions": [{"type": "Applied", "status": "True"}]}));
    t.until_programmed("web");
    t.delete(Gateway, "web");
    a.downstream.until_gone(Gateway, "web");
    a.downstream.until_gone(AuthPolicy, "web");
    assert_eq!(a.downstream.get(RateLimitPolicy, "limit"), theirs);
}

#[test]
fn a_listener_sets_listeners_are_reported_in_brief() {
    let t = tenant("sets");
    let a = t.cluster_in("cluster-2", "a", "");
    gateway_with_set(&t);
    let status = until_reported(&a, json!({"objects": [{"name": "team", "conditions": [{"reason": "Pending"}]}]}));
    assert!(status.to_string().contains("listenerSets: Merge"), "{status}");

    let well = |kind| condition(kind, "True", kind, "all is well");
    let (programmed, unconflicted) = (well("Programmed"), condition("Conflicted", "False", "NoConflicts", "none"));
    let faults = [
        well("Accepted"),
        condition("Conflicted", "True", "HostnameConflict", "taken"),
        condition("Programmed", "False", "Invalid", "no"),
    ];
    let listeners = json!([
        {"name": "one", "attachedRoutes": 3, "conditions": [well("Accepted"), unconflicted, programmed]},
        {"name": "two", "attachedRoutes": 0, "conditions": faults},
    ]);
    a.downstream.set_status(
        ListenerSet,
        "team",
        json!({"conditions": [well("Accepted"), programmed], "listeners": listeners}),
    );
    let [one, two] = ["one", "two"].map(|name| names::set_listener(&Key::new("sets", "team"), name));
    let status = until_reported(&a, json!({"listeners": [{"name": "web"}, {"name": one, "attachedRoutes": 3}]}));
    let said = |name: &str| -> Value {
        let listener = items(&status["listeners"]).iter().find(|it| it["name"] == name).unwrap();
        items(&listener["conditions"]).iter().map(|it| json!([it["type"], it["message"]])).collect()
    };
    assert_eq!(said(&one), json!([["Programmed", ""]]));
    assert_eq!(said(&two), json!([["Programmed", "no"], ["Conflicted", "taken"]]));
    let of_set = json!({"name": "team", "conditions": [{"type": "Programmed", "status": "True", "message": ""}]});
    assert!(has(&status["objects"], &json!([of_set])), "{status}");

    assert!(a.downstream.get(Secret, "team-tls").is_object());
    t.delete(ListenerSet, "team");
    a.downstream.until_gone(Secret, "team-tls");
    assert_eq!(a.downstream.get(ListenerSet, "team"), Value::Null);
}

#[test]
fn a_listed_kind_is_applied_and_its_ancestors_status_comes_back() {
    const LISTED: &str = "BackendTLSPolicy.v1.gateway.networking.k8s.io/backendtlspolicies";
    let (t, kind) = (tenant("listed"), LISTED.parse::<Kind>().unwrap());
    let a = t.cluster_in("cluster-2", "a", "");
    // The hub was not started with this kind, so the test writes the Delivery itself.
    let object = |kind, spec| {
        a.downstream.manifest(
            kind,
            "web",
            json!({"metadata": {"annotations": {names::SOURCE: "listed/web"}}, "spec": spec}),
        )
    };
    let validation = json!({"hostname": "backend.test", "wellKnownCACertificates": "System"});
    let objects = [
        object(Gateway, json!({"gatewayClassName": "traefik", "listeners": [t.http("web")]})),
        object(kind, json!({"targetRefs": [web()], "validation": validation})),
    ];
    let spec = json!({"gateway": {"namespace": "listed", "name": "web"}, "cluster": "a", "objects": objects});
    a.mailbox.apply(Delivery, &a.delivery_name("web"), json!({"spec": spec}));
    let is_told = |words: &str| {
        let status = || until_reported(&a, json!({"conditions": [{"type": "Programmed", "status": "True"}]}));
        eventually(status, |status| text(&status["objects"][1]["message"]).contains(words));
    };
    is_told("--attached-kind");
    a.kill_agent();
    a.start_agent(&[&format!("--attached-kind={LISTED}")]);
    is_told("if the agent lacks the right");

    let rules = json!([{"apiGroups": [kind.group()], "resources": [kind.plural()], "verbs": ["*"]}]);
    a.downstream.apply(Kind::ClusterRole, "listed", json!({"rules": rules}));
    a.downstream
        .kubectl("create clusterrolebinding listed --clusterrole=listed --group=system:serviceaccounts", "")
        .ok();
    let conditions = [condition("Accepted", "False", "Invalid", "no such port")];
    let ancestor = json!({"ancestorRef": web(), "controllerName": "example.test/theirs", "conditions": conditions});
    a.downstream.set_status(kind, "web", json!({"ancestors": [ancestor]}));
    until_reported(&a, json!({"objects": [{"state": "Applied", "conditions": [{"message": "no such port"}]}]}));
    a.mailbox.delete(Delivery, &a.delivery_name("web"));
    a.downstream.until_gone(kind, "web");
}

#[test]
fn the_librarys_policy_for_an_existing_istio_ingress_is_valid_in_a_cluster() {
    let t = tenant("istio");
    t.class(json!({"downstreamClass": "istio", "downstreamNamespace": "istio-system"}));
    let a = t.cluster_in("cluster-2", "a", "");
    a.downstream.unserved_class("istio");
    t.kubectl("apply -f -", include_str!("../../policies/istio-existing-ingress.yaml")).ok();
    rate_limit(&t);
    t.gateway_with("web", "name=a", json!({"gatewayClassName": "istio", "listeners": [t.http("web")]}));
    let address = json!({"type": "Hostname", "value": "istio-ingressgateway.istio-system.svc.cluster.local"});
    let downstream = a.downstream.in_namespace("istio-system");
    downstream.until_has(Gateway, "web", json!({"spec": {"gatewayClassName": "istio", "addresses": [address]}}));
    downstream.until_has(RateLimitPolicy, "limit", json!({"spec": {"targetRef": web()}}));
}
