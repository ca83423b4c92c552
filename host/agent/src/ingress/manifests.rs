//! The names and the manifests of the objects that the Ingress controller creates. This module does no I/O.
//!
//! Each manifest carries a digest of itself. So any change to what is built here makes an upgraded agent rewrite the
//! objects in every cluster.

use std::collections::{BTreeMap, BTreeSet};

use k8s_openapi::api::networking::v1::{IngressClassSpec, IngressTLS};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{ObjectMeta, OwnerReference};
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::{Meta, MetadataFilter};
use serde_json::{Value, json};

use super::gateway::Certificate;
use super::resource::{HttpRule, IngressRule, IngressSpec};
use super::routing::Routing;
use crate::manifest::{ObjectExt, build_manifest};

/// The label on the IngressClasses, Ingresses and Secrets that an agent creates for virtual Gateways. Its value
/// identifies the agent's registration.
pub const DELEGATED_BY: &str = "pilotage.dev/delegated-by";
/// The annotation on a copy that gives the class of its original.
pub(super) const ORIGINAL_CLASS: &str = "pilotage.dev/ingress-class";
/// The annotation by which Ingresses named their class before Kubernetes had `spec.ingressClassName`.
pub(super) const LEGACY_CLASS_ANNOTATION: &str = "kubernetes.io/ingress.class";

/// Returns the key of this agent's copy of an Ingress.
pub(super) fn copy_key(agent_id: &str, original: &Key) -> Key {
    Key::new(&original.namespace, format!("{}-{agent_id}", names::shorten(&original.name, 240)))
}

/// Returns the name of this agent's Secret for a certificate. All the copies in a namespace share that Secret.
pub(super) fn secret_name(agent_id: &str, certificate: &Certificate) -> String {
    let Key { namespace, name } = &certificate.source;
    format!("{}-{}", names::shorten(name, 240), &names::digest([agent_id, namespace, name])[..10])
}

pub(super) fn ingress_class(agent_id: &str, name: &str, controller_name: &str) -> Value {
    let spec = IngressClassSpec { controller: Some(controller_name.to_owned()), ..IngressClassSpec::default() };
    with_marks(agent_id, ObjectId::new(Kind::IngressClass, Key::global(name)).manifest_with(json!({"spec": spec})))
}

/// `source` is the Secret on the hub that `data` comes from.
pub(super) fn secret(agent_id: &str, id: &ObjectId, source: &Key, data: &Value) -> Value {
    let mut secret = id.manifest_with(json!({"type": "kubernetes.io/tls", "data": data}));
    secret.set_annotation(names::SOURCE, &source.to_string());
    with_marks(agent_id, secret)
}

/// What the copy of an Ingress is built from.
pub(super) struct CopyInput<'a> {
    pub(super) agent_id: &'a str,
    pub(super) mailbox_uid: &'a str,
    pub(super) original_meta: &'a Meta,
    pub(super) original_class: &'a str,
    pub(super) original_spec: &'a IngressSpec,
    pub(super) delegate_class: &'a str,
    pub(super) routing: &'a Routing<'a>,
}

impl CopyInput<'_> {
    pub(super) fn manifest(&self) -> Value {
        let id = ObjectId::new(Kind::Ingress, copy_key(self.agent_id, &self.original_meta.key));
        with_marks(self.agent_id, build_manifest(&id, self.metadata(), json!({"spec": self.spec()})))
    }

    fn metadata(&self) -> ObjectMeta {
        let original = self.original_meta;
        let gateways: BTreeSet<String> =
            self.routing.listeners().map(|listener| listener.gateway.to_string()).collect();
        let mut labels = copied_entries(&original.labels);
        labels.insert(names::MAILBOX.to_owned(), self.mailbox_uid.to_owned());
        let mut annotations = copied_entries(&original.annotations);
        annotations.insert(names::GATEWAY.to_owned(), Vec::from_iter(gateways).join(","));
        annotations.insert(ORIGINAL_CLASS.to_owned(), self.original_class.to_owned());
        let owner = OwnerReference {
            api_version: Kind::Ingress.api_version(),
            kind: Kind::Ingress.name().to_owned(),
            name: original.key.name.clone(),
            uid: original.uid.clone(),
            controller: Some(true),
            block_owner_deletion: None,
        };
        ObjectMeta {
            labels: Some(labels),
            annotations: Some(annotations),
            owner_references: Some(vec![owner]),
            ..ObjectMeta::default()
        }
    }

    fn spec(&self) -> IngressSpec {
        let mut rules = Vec::new();
        // An entry of `tls` without a Secret asks for the ingress controller's default certificate.
        let mut hosts_by_secret: BTreeMap<Option<String>, Vec<String>> = BTreeMap::new();
        for (host, routing) in &self.routing.hosts {
            rules.push(IngressRule { host: host.clone(), http: HttpRule { paths: routing.paths.clone() } });
            // The original's own certificate is used only where the listeners have none.
            let secret = match (routing.certificate(), self.original_spec.tls_for(host)) {
                (Some(certificate), _) => Some(secret_name(self.agent_id, certificate)),
                (None, Some(own)) => own.secret_name.clone(),
                (None, None) => continue,
            };
            hosts_by_secret.entry(secret).or_default().push(host.clone());
        }
        let tls =
            hosts_by_secret.into_iter().map(|(secret_name, hosts)| IngressTLS { hosts: Some(hosts), secret_name });
        IngressSpec {
            ingress_class_name: Some(self.delegate_class.to_owned()),
            default_backend: None,
            rules,
            tls: tls.collect(),
        }
    }
}

/// Returns the labels or annotations of an original that its copy gets too.
fn copied_entries(entries: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let mut copied = entries.clone();
    copied.retain(|key, _| key != LEGACY_CLASS_ANNOTATION && MetadataFilter::STRICT.copies(key));
    copied
}

/// Adds the agent's label and the digest. A comparison with the cluster ignores surplus labels and annotations, so the
/// digest is what reveals that one must go.
fn with_marks(agent_id: &str, mut manifest: Value) -> Value {
    manifest.set_label(DELEGATED_BY, agent_id);
    let digest = names::digest([manifest.to_string()]);
    manifest.set_annotation(names::DIGEST, &digest);
    manifest
}
