//! A tenant with a zone and a class that delegates to Traefik, and its Ingresses in a cluster.

use pilotage_crds::Kind::{Event, Ingress, Namespace, Secret, Service};
use pilotage_tests::world::{NamespaceClient, Tenant, command, eventually, has, items, run, text};
use serde_json::{Value, json};

use crate::tenant;

/// Creates a tenant with a zone, and with a class that has the tenant's name and delegates to Traefik.
pub(crate) fn shop(name: &str) -> Tenant {
    let t = tenant(name);
    t.class(json!({"ingressClass": "traefik"}));
    t.zone(json!({"issuerRef": {"kind": "Embedded"}}));
    t
}

/// An HTTPS listener for `*.NAME` in the tenant's zone, whose certificate the hub issues.
pub(crate) fn wildcard(t: &Tenant, name: &str, allowed: Value) -> Value {
    let mut listener = t.https(name, "issued");
    listener["hostname"] = json!(t.host(&format!("*.{name}")));
    listener["allowedRoutes"] = allowed;
    listener
}

pub(crate) fn virtual_gateway(t: &Tenant, name: &str, selector: &str, listeners: &[Value]) {
    t.gateway_with(name, selector, json!({"gatewayClassName": t.namespace, "listeners": listeners}));
}

/// Creates the namespace, with a Service for the sandbox's backend in it.
pub(crate) fn create_backend(downstream: &NamespaceClient) {
    downstream.apply(Namespace, &downstream.namespace, json!({}));
    downstream.apply(
        Service,
        "backend",
        json!({"spec": downstream.in_namespace("default").get(Service, "backend")["spec"]}),
    );
}

/// The fields of an Ingress with a rule for each host. An empty string gives a rule without a host.
pub(crate) fn ingress(class: &str, hosts: &[&str]) -> Value {
    let backend = json!({"service": {"name": "backend", "port": {"name": "http"}}});
    let rule = |host: &&str| json!({"host": host, "http": {"paths": [{"path": "/", "pathType": "Prefix", "backend": backend}]}});
    json!({"spec": {"ingressClassName": class, "rules": hosts.iter().map(rule).collect::<Value>()}})
}

/// The copy of an Ingress, or null.
pub(crate) fn copy_of(downstream: &NamespaceClient, name: &str) -> Value {
    let is_copy = |it: &Value| it["metadata"]["ownerReferences"][0]["name"] == name;
    downstream.list(Ingress).into_iter().find(is_copy).unwrap_or_default()
}

/// Waits until the copy of an Ingress has this many hosts, and returns it.
#[track_caller]
pub(crate) fn until_copied(downstream: &NamespaceClient, name: &str, count: usize) -> Value {
    eventually(|| copy_of(downstream, name), |copy| hosts(copy).len() == count)
}

pub(crate) fn hosts(ingress: &Value) -> Vec<&str> {
    items(&ingress["spec"]["rules"]).iter().map(|rule| text(&rule["host"])).collect()
}

pub(crate) fn name(object: &Value) -> &str {
    text(&object["metadata"]["name"])
}

/// Waits until an Ingress has no copy, its status no address, and its namespace no Secret.
#[track_caller]
pub(crate) fn until_withdrawn(downstream: &NamespaceClient, name: &str) {
    let left = || {
        json!([
            copy_of(downstream, name),
            downstream.get(Ingress, name)["status"]["loadBalancer"]["ingress"],
            downstream.list(Secret).len()
        ])
    };
    eventually(left, |left| *left == json!([null, null, 0]));
}

/// Waits for an Event about an Ingress, with these words in its message.
#[track_caller]
pub(crate) fn until_ingress_event(downstream: &NamespaceClient, name: &str, reason: &str, words: &str) {
    let part = json!({"involvedObject": {"uid": downstream.get(Ingress, name)["metadata"]["uid"]}, "reason": reason});
    let is_it = |event: &Value| has(event, &part) && text(&event["message"]).contains(words);
    eventually(|| Value::from(downstream.list(Event)), |events| items(events).iter().any(is_it));
}

/// Waits until a host resolves only to this cluster of the sandbox, and that cluster answers with a certificate from
/// the hub's CA.
#[track_caller]
pub(crate) fn until_answered(t: &Tenant, host: &str, server: &str) {
    let sandbox = &t.world.sandbox;
    let (address, port) = (sandbox.address(server).expect("the sandbox has that cluster"), sandbox.https_port());
    t.world.until_resolves(host, &address.to_string());
    let mut curl = command("curl");
    curl.args(["-q", "-sSi", "--max-time", "60", "--noproxy", "*", "--cacert"]).arg(sandbox.ca_file());
    curl.args(["--resolve", &format!("{host}:{port}:{address}"), &format!("https://{host}:{port}/")]);
    eventually(
        || format!("{:?}", run(&mut curl, "")).to_lowercase(),
        |it| it.contains(&format!("x-cluster: {server}")),
    );
}
