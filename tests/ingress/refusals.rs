//! An Ingress that may not be served gets an Event and nothing else. An object that is in the way stays as it is.

use pilotage_crds::Kind::{Event, Gateway, Ingress, IngressClass, Lease, Namespace, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{Certificate, NamespaceClient};
use serde_json::{Value, json};

use crate::shop::{
    copy_of, create_backend, hosts, ingress, name, shop, until_copied, until_ingress_event, until_withdrawn,
    virtual_gateway, wildcard,
};
use crate::until_reported;

#[track_caller]
fn assert_refused(downstream: &NamespaceClient, name: &str, reason: &str, words: &str) {
    until_ingress_event(downstream, name, reason, words);
    assert_eq!((copy_of(downstream, name), downstream.list(Secret)), (Value::Null, Vec::new()));
}

#[test]
fn only_a_namespace_that_allowed_routes_admits_gets_a_copy_and_the_key() {
    let t = shop("allowed");
    let a = t.cluster_in("cluster-1", "a", "");
    let selector = json!({"namespaces": {"from": "Selector", "selector": {"matchLabels": {"guest": "welcome"}}}});
    let only_routes = json!({"namespaces": {"from": "All"}, "kinds": [{"kind": "HTTPRoute"}]});
    let mut listeners =
        [wildcard(&t, "apps", selector), wildcard(&t, "own", json!({})), wildcard(&t, "routes", only_routes)];
    virtual_gateway(&t, "web", "name=a", &listeners);
    t.until_programmed("web");
    let guest = a.downstream.in_namespace("allowed-guest");
    create_backend(&guest);
    for (name, host, reason, words) in [
        ("web", t.host("x.apps"), "NotAllowedByListeners", "listener apps of the gateway allowed/web"),
        ("same", t.host("x.own"), "NotAllowedByListeners", "namespace allowed-guest; see its allowedRoutes"),
        ("kind", t.host("x.routes"), "NotAllowedByListeners", "listener routes"),
        ("bare", t.host("apps"), "NoMatchingListener", "apps.allowed.test is not served"),
        ("hostless", String::new(), "NotAllowedByListeners", "allowedRoutes"),
    ] {
        guest.apply(Ingress, name, ingress("allowed", &[&host]));
        assert_refused(&guest, name, reason, words);
    }
    guest.delete(Ingress, "hostless");

    let until_served = || {
        guest.label(Namespace, "allowed-guest", "guest", "welcome");
        guest.until_has(Ingress, "web", json!({"status": {"loadBalancer": {"ingress": [{}]}}}));
        assert_eq!(guest.list(Secret).len(), 1);
    };
    until_served();
    guest.label(Namespace, "allowed-guest", "guest", Value::Null);
    until_withdrawn(&guest, "web");
    until_served();
    listeners[0]["allowedRoutes"] = json!({"kinds": [{"group": "networking.k8s.io", "kind": "Ingress"}]});
    virtual_gateway(&t, "web", "name=a", &listeners);
    until_withdrawn(&guest, "web");
}

#[test]
fn a_host_with_no_listener_or_no_certificate_does_not_disturb_the_others() {
    let t = shop("partly");
    let a = t.cluster_in("cluster-2", "a", "");
    create_backend(&a.downstream);
    let mut keyless = t.https("keyless", "missing");
    keyless["tls"]["options"] = json!({"pilotage.dev/certificate": "Own"});
    virtual_gateway(&t, "web", "name=a", &[t.http("web"), keyless]);
    let mut fields = ingress("partly", &[&t.host("web"), &t.host("typo"), &t.host("keyless"), ""]);
    fields["spec"]["tls"] = json!([{"hosts": [t.host("*")], "secretName": "mine"}]);
    a.downstream.apply(Ingress, "web", fields);
    until_ingress_event(&a.downstream, "web", "NoMatchingListener", &t.host("typo"));
    until_ingress_event(&a.downstream, "web", "NoMatchingListener", "give the rule a host");
    until_ingress_event(&a.downstream, "web", "ListenerNotReady", "certificate");
    let copy = until_copied(&a.downstream, "web", 1);
    assert_eq!(hosts(&copy), [t.host("web")]);
    assert_eq!(copy["spec"]["tls"], json!([{"hosts": [t.host("web")], "secretName": "mine"}]));
    let listener = |name, routes, status| json!({"name": name, "attachedRoutes": routes, "conditions": [{"type": "Programmed", "status": status}]});
    until_reported(&a, json!({"listeners": [listener("web", 1, "True"), listener("keyless", 0, "False")]}));
}

#[test]
fn an_ingress_or_a_secret_in_the_way_is_never_overwritten() {
    let t = shop("blocked");
    let a = t.cluster_in("cluster-1", "a", "");
    create_backend(&a.downstream);
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    a.downstream.apply(Ingress, "web", ingress("blocked", &[""]));
    let (copy, secret) = (until_copied(&a.downstream, "web", 1), a.downstream.list(Secret).remove(0));
    a.downstream.delete(Ingress, "web");
    until_withdrawn(&a.downstream, "web");

    // This foreign Ingress has the labels of the agent's copy, as an Ingress restored from a backup would.
    let mut theirs = ingress("elsewhere", &["theirs.test"]);
    theirs["metadata"] = json!({"labels": copy["metadata"]["labels"]});
    a.downstream.apply(Ingress, name(&copy), theirs);
    let theirs = a.downstream.get(Ingress, name(&copy));
    a.downstream.apply(Ingress, "web", ingress("blocked", &[""]));
    assert_refused(&a.downstream, "web", "Conflict", &format!("Ingress/blocked/{} is in the way", name(&copy)));
    assert_eq!(a.downstream.get(Ingress, name(&copy)), theirs);

    a.downstream.apply(Secret, name(&secret), Certificate::new("theirs.test").secret);
    let theirs = a.downstream.get(Secret, name(&secret));
    a.downstream.delete(Ingress, name(&copy));
    until_ingress_event(&a.downstream, "web", "Conflict", &format!("Secret/blocked/{} is in the way", name(&secret)));
    assert_eq!((copy_of(&a.downstream, "web"), a.downstream.get(Secret, name(&secret))), (Value::Null, theirs));
    a.downstream.delete(Secret, name(&secret));
    until_copied(&a.downstream, "web", 1);
}

#[test]
fn another_controllers_class_is_a_conflict_and_a_missing_delegate_is_named() {
    let t = shop("taken");
    let a = t.cluster_in("cluster-2", "a", "");
    create_backend(&a.downstream);
    a.downstream.apply(IngressClass, "taken", json!({"spec": {"controller": "example.test/theirs"}}));
    let theirs = a.downstream.get(IngressClass, "taken");
    a.downstream.apply(Ingress, "web", ingress("taken", &[&t.host("web")]));
    virtual_gateway(&t, "web", "name=a", &[t.http("web")]);
    t.until_condition(Gateway, "web", "Programmed=False/Conflict", "belongs to example.test/theirs");
    assert_eq!(
        (a.downstream.get(IngressClass, "taken"), a.downstream.list(Ingress).len(), a.downstream.list(Event).len()),
        (theirs, 1, 0)
    );

    t.class(json!({"ingressClass": "nginx"}));
    a.downstream.delete(IngressClass, "taken");
    t.until_condition(Gateway, "web", "Programmed=False", "no IngressClass nginx");
    t.class(json!({"ingressClass": "traefik"}));
    t.until_programmed("web");
}

#[test]
fn removing_a_cluster_whose_agent_is_dead_tells_how_to_find_the_keys_beside_its_ingresses() {
    let t = shop("abandoned");
    let a = t.cluster_in("cluster-1", "a", "");
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    create_backend(&a.downstream);
    a.downstream.apply(Ingress, "web", ingress("abandoned", &[&t.host("x.apps")]));
    a.downstream.until_has(Ingress, "web", json!({"status": {"loadBalancer": {"ingress": [{}]}}}));
    a.mailbox.until_has(Lease, names::AGENT, json!({"metadata": {"annotations": {names::OCCUPIED: "true"}}}));
    a.kill_agent();

    let removed = t.pilotage("cluster remove a");
    let searches = removed.err.lines().filter_map(|line| line.trim().strip_prefix("kubectl "));
    let found: String = searches.map(|search| a.downstream.kubectl(search, "").ok()).collect();
    let [key] = &a.downstream.list(Secret)[..] else { panic!("the namespace has one key") };
    assert!(found.contains(name(key)) && found.contains(name(&copy_of(&a.downstream, "web"))), "{removed:?}\n{found}");
}
