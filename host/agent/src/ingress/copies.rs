//! The manifests of what the delegator makes, and their names. No I/O.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_planner::HubJobs;
use serde_json::{Value, json};

use super::gateway::Certificate;
use super::routing::Routing;
use super::site::Original;
use crate::references::items;

/// Label with the id of the agent's registration.
pub const DELEGATED_BY: &str = "pilotage.dev/delegated-by";
/// Annotation on a copy with the class of its original.
pub(super) const ORIGINAL_CLASS: &str = "pilotage.dev/ingress-class";
/// How Ingresses named their class before `spec.ingressClassName`.
pub(super) const CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

/// Where the agent with this id keeps its copy of an Ingress.
pub(super) fn copy_key(agent: &str, original: &Key) -> Key {
    Key::new(&original.namespace, format!("{}-{agent}", names::shorten(&original.name, 240)))
}

/// One Secret serves all the Ingresses of a namespace.
pub(super) fn secret_name(agent: &str, certificate: &Certificate) -> String {
    let Key { namespace, name } = &certificate.source;
    format!("{}-{}", names::shorten(name, 240), &names::digest([agent, namespace, name])[..10])
}

pub(super) fn class(agent: &str, name: &str, controller: &str) -> Value {
    let id = ObjectId::new(Kind::IngressClass, Key::global(name));
    marked(agent, id.manifest_with(json!({"spec": {"controller": controller}})))
}

pub(super) fn secret(agent: &str, key: &Key, source: &Key, data: &Value) -> Value {
    let id = ObjectId::new(Kind::Secret, key.clone());
    let mut secret = id.manifest_with(json!({"type": "kubernetes.io/tls", "data": data}));
    secret["metadata"]["annotations"] = json!({names::SOURCE: source.to_string()});
    marked(agent, secret)
}

pub(super) fn ingress(
    agent: &str,
    mailbox_uid: &str,
    original: &Original,
    delegate: &str,
    routing: &Routing<'_>,
) -> Value {
    let (meta, own_spec) = (&original.meta, original.spec());
    let mut rules = Vec::new();
    let mut tls: BTreeMap<Option<String>, Vec<&str>> = BTreeMap::new();
    for (host, route) in &routing.routes {
        rules.push(match route.paths.is_empty() {
            true => json!({"host": host}),
            false => json!({"host": host, "http": {"paths": route.paths}}),
        });
        // Where the listener has no certificate, the Ingress keeps its own.
        let own = || own_tls(&own_spec, host).map(|entry| entry["secretName"].as_str().map(str::to_owned));
        if let Some(secret) = route.certificate().map(|it| Some(secret_name(agent, it))).or_else(own) {
            tls.entry(secret).or_default().push(host);
        }
    }
    let mut spec = json!({"ingressClassName": delegate, "rules": rules});
    if !tls.is_empty() {
        let entry = |(secret, hosts)| match secret {
            Some(secret) => json!({"hosts": hosts, "secretName": secret}),
            None => json!({"hosts": hosts}),
        };
        spec["tls"] = tls.into_iter().map(entry).collect();
    }

    let copied = |map: &BTreeMap<String, String>| -> Value {
        let is_copied = |key: &str| key != CLASS_ANNOTATION && HubJobs::ALL.copies(key);
        map.iter().filter(|(key, _)| is_copied(key)).map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    let listeners = routing.routes.values().flat_map(|route| &route.listeners);
    let gateways: BTreeSet<String> = listeners.map(|listener| listener.gateway.to_string()).collect();
    let mut copy = ObjectId::new(Kind::Ingress, copy_key(agent, &meta.key)).manifest_with(json!({"spec": spec}));
    let metadata = &mut copy["metadata"];
    metadata["labels"] = copied(&meta.labels);
    metadata["labels"][names::MAILBOX] = json!(mailbox_uid);
    metadata["annotations"] = copied(&meta.annotations);
    metadata["annotations"][names::GATEWAY] = json!(Vec::from_iter(gateways).join(","));
    metadata["annotations"][ORIGINAL_CLASS] = json!(original.class);
    metadata["ownerReferences"] = json!([{
        "apiVersion": Kind::Ingress.api_version(), "kind": "Ingress", "name": meta.key.name, "uid": meta.uid, "controller": true,
    }]);
    marked(agent, copy)
}

/// The entry of an Ingress's `tls` that names a host, or else its wildcard, or else no host at all.
fn own_tls<'a>(spec: &'a Value, host: &str) -> Option<&'a Value> {
    let entries = items(&spec["tls"]);
    let naming = |name: &str| entries.iter().find(|entry| items(&entry["hosts"]).iter().any(|it| it == name));
    naming(host)
        .or_else(|| naming(&format!("*.{}", host.split_once('.')?.1)))
        .or_else(|| entries.iter().find(|entry| items(&entry["hosts"]).is_empty()))
}

/// The digest shows when a label or an annotation has to go.
fn marked(agent: &str, mut manifest: Value) -> Value {
    manifest["metadata"]["labels"][DELEGATED_BY] = json!(agent);
    manifest["metadata"]["annotations"][names::DIGEST] = json!(names::digest([manifest.to_string()]));
    manifest
}

pub(super) fn digest_of(manifest: &Value) -> Option<&str> {
    manifest["metadata"]["annotations"][names::DIGEST].as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_keeps_the_closest_of_its_own_tls_entries() {
        let tls = [json!({}), json!({"hosts": ["*.a.test"]}), json!({"hosts": ["www.a.test"]})];
        for (host, entry) in [("www.a.test", 2), ("x.a.test", 1), ("*.a.test", 1), ("x.y.a.test", 0), ("a.test", 0)] {
            assert_eq!(own_tls(&json!({"tls": tls}), host), Some(&tls[entry]), "{host}");
        }
        assert_eq!(own_tls(&json!({"tls": tls[1..]}), "a.test"), None);
    }
}
