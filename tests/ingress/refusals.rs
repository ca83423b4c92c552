//! An Ingress that may not be served gets an Event and nothing else. An object that is in the way stays as it is.

use pilotage_crds::Kind::{Event, Gateway, Ingress, IngressClass, Lease, Namespace, Secret};
use pilotage_crds::names;
use pilotage_tests::world::{Certificate, Space};
use serde_json::{Value, json};

use crate::shop::{
    copy_of, furnish, hosts, ingress, name, shop, until_copied, until_told, until_withdrawn, virtual_gateway, wildcard,
};
use crate::until_reported;

#[track_caller]
fn is_refused(site: &Space, name: &str, reason: &str, words: &str) {
    until_told(site, name, reason, words);
    assert_eq!((copy_of(site, name), site.list(Secret)), (Value::Null, Vec::new()));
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
    let guest = a.site.beside("allowed-guest");
    furnish(&guest);
    for (name, host, reason, words) in [
        ("web", t.host("x.apps"), "NotAllowedByListeners", "listener apps of the gateway allowed/web"),
        ("same", t.host("x.own"), "NotAllowedByListeners", "namespace allowed-guest; see its allowedRoutes"),
        ("kind", t.host("x.routes"), "NotAllowedByListeners", "listener routes"),
        ("bare", t.host("apps"), "NoMatchingListener", "apps.allowed.test is not served"),
        ("hostless", String::new(), "NotAllowedByListeners", "allowedRoutes"),
    ] {
        guest.apply(Ingress, name, ingress("allowed", &[&host]));
        is_refused(&guest, name, reason, words);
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
    furnish(&a.site);
    let mut keyless = t.https("keyless", "missing");
    keyless["tls"]["options"] = json!({"pilotage.dev/certificate": "Own"});
    virtual_gateway(&t, "web", "name=a", &[t.http("web"), keyless]);
    let mut fields = ingress("partly", &[&t.host("web"), &t.host("typo"), &t.host("keyless"), ""]);
    fields["spec"]["tls"] = json!([{"hosts": [t.host("*")], "secretName": "mine"}]);
    a.site.apply(Ingress, "web", fields);
    until_told(&a.site, "web", "NoMatchingListener", &t.host("typo"));
    until_told(&a.site, "web", "NoMatchingListener", "give the rule a host");
    until_told(&a.site, "web", "ListenerNotReady", "certificate");
    let copy = until_copied(&a.site, "web", 1);
    assert_eq!(hosts(&copy), [t.host("web")]);
    assert_eq!(copy["spec"]["tls"], json!([{"hosts": [t.host("web")], "secretName": "mine"}]));
    let listener = |name, routes, status| json!({"name": name, "attachedRoutes": routes, "conditions": [{"type": "Programmed", "status": status}]});
    until_reported(&a, json!({"listeners": [listener("web", 1, "True"), listener("keyless", 0, "False")]}));
}

#[test]
fn an_ingress_or_a_secret_in_the_way_is_never_overwritten() {
    let t = shop("blocked");
    let a = t.cluster_in("cluster-1", "a", "");
    furnish(&a.site);
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    a.site.apply(Ingress, "web", ingress("blocked", &[""]));
    let (copy, secret) = (until_copied(&a.site, "web", 1), a.site.list(Secret).remove(0));
    a.site.delete(Ingress, "web");
    until_withdrawn(&a.site, "web");

    // This foreign Ingress has the labels of the agent's copy, as an Ingress restored from a backup would.
    let mut theirs = ingress("elsewhere", &["theirs.test"]);
    theirs["metadata"] = json!({"labels": copy["metadata"]["labels"]});
    a.site.apply(Ingress, name(&copy), theirs);
    let theirs = a.site.get(Ingress, name(&copy));
    a.site.apply(Ingress, "web", ingress("blocked", &[""]));
    is_refused(&a.site, "web", "Conflict", &format!("Ingress/blocked/{} is in the way", name(&copy)));
    assert_eq!(a.site.get(Ingress, name(&copy)), theirs);

    a.site.apply(Secret, name(&secret), Certificate::new("theirs.test").secret);
    let theirs = a.site.get(Secret, name(&secret));
    a.site.delete(Ingress, name(&copy));
    until_told(&a.site, "web", "Conflict", &format!("Secret/blocked/{} is in the way", name(&secret)));
    assert_eq!((copy_of(&a.site, "web"), a.site.get(Secret, name(&secret))), (Value::Null, theirs));
    a.site.delete(Secret, name(&secret));
    until_copied(&a.site, "web", 1);
}

#[test]
fn another_controllers_class_is_a_conflict_and_a_missing_delegate_is_named() {
    let t = shop("taken");
    let a = t.cluster_in("cluster-2", "a", "");
    furnish(&a.site);
    a.site.apply(IngressClass, "taken", json!({"spec": {"controller": "example.test/theirs"}}));
    let theirs = a.site.get(IngressClass, "taken");
    a.site.apply(Ingress, "web", ingress("taken", &[&t.host("web")]));
    virtual_gateway(&t, "web", "name=a", &[t.http("web")]);
    t.until_condition(Gateway, "web", "Programmed=False/Conflict", "belongs to example.test/theirs");
    assert_eq!(
        (a.site.get(IngressClass, "taken"), a.site.list(Ingress).len(), a.site.list(Event).len()),
        (theirs, 1, 0)
    );

    t.class(json!({"ingressClass": "nginx"}));
    a.site.delete(IngressClass, "taken");
    t.until_condition(Gateway, "web", "Programmed=False", "no IngressClass nginx");
    t.class(json!({"ingressClass": "traefik"}));
    t.until_programmed("web");
}

#[test]
fn removing_a_cluster_whose_agent_is_dead_tells_how_to_find_the_keys_beside_its_ingresses() {
    let t = shop("abandoned");
    let a = t.cluster_in("cluster-1", "a", "");
    virtual_gateway(&t, "web", "name=a", &[wildcard(&t, "apps", json!({}))]);
    furnish(&a.site);
    a.site.apply(Ingress, "web", ingress("abandoned", &[&t.host("x.apps")]));
    a.site.until_has(Ingress, "web", json!({"status": {"loadBalancer": {"ingress": [{}]}}}));
    a.mailbox.until_has(Lease, names::AGENT, json!({"metadata": {"annotations": {names::OCCUPIED: "true"}}}));
    a.kill_agent();

    let removed = t.pilotage("cluster remove a");
    let searches = removed.err.lines().filter_map(|line| line.trim().strip_prefix("kubectl "));
    let found: String = searches.map(|search| a.site.kubectl(search, "").ok()).collect();
    let [key] = &a.site.list(Secret)[..] else { panic!("the namespace has one key") };
    assert!(found.contains(name(key)) && found.contains(name(&copy_of(&a.site, "web"))), "{removed:?}\n{found}");
}
