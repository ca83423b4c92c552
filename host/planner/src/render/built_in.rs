//! The built-in step of the transform hook, and the ownership mark that no transform can touch.

use pilotage_crds::{Key, Kind, ObjectId, names};
use serde_json::{Value, json};

use crate::class::Parameters;
use crate::gateway::Gateway;

/// Keys that steer the hub, or that would make a tool in the cluster claim, and then prune, the copy.
const CONTROL_PREFIXES: [&str; 15] = [
    names::PLACEMENT,
    names::PLACEMENT_ALIAS,
    "kubectl.kubernetes.io/",
    "applyset.kubernetes.io/",
    "argocd.argoproj.io/",
    "kustomize.toolkit.fluxcd.io/",
    "helm.toolkit.fluxcd.io/",
    "fluxcd.io/",
    "app.kubernetes.io/managed-by",
    "helm.sh/",
    "meta.helm.sh/",
    "config.k8s.io/",
    "kapp.k14s.io/",
    "objectset.rio.cattle.io/",
    "pilotage.dev/",
];
/// Keys that would have another controller issue a certificate into our Secret.
const CERTIFICATE_PREFIXES: [&str; 3] = ["cert-manager.io/", "acme.cert-manager.io/", "kubernetes.io/tls-acme"];
/// Keys that would have the hosts published a second time.
const DNS_PREFIX: &str = "external-dns.alpha.kubernetes.io/";

/// Argo CD's tracking label before version 3.
const ARGO_INSTANCE_LABEL: &str = "app.kubernetes.io/instance";

/// What the hub does for an object, and so no controller in a cluster may be asked to do.
#[derive(Clone, Copy, Debug)]
pub struct HubJobs {
    pub(crate) certificates: bool,
    pub(crate) dns: bool,
}

impl HubJobs {
    /// Both certificates and DNS.
    pub const ALL: Self = Self { certificates: true, dns: true };

    /// Whether a label or an annotation goes onto a copy of its object.
    pub fn copies(self, key: &str) -> bool {
        let has_any = |prefixes: &[&str]| prefixes.iter().any(|prefix| key.starts_with(prefix));
        let is_rival = (self.certificates && has_any(&CERTIFICATE_PREFIXES)) || (self.dns && has_any(&[DNS_PREFIX]));
        key != ARGO_INSTANCE_LABEL && !has_any(&CONTROL_PREFIXES) && !is_rival
    }
}

/// The Gateway as a cluster gets it when no policy has a say.
pub(super) fn gateway(gateway: &Gateway, parameters: &Parameters, jobs: HubJobs) -> Value {
    let mut object = copy(&gateway.variable, parameters, jobs);
    object["spec"]["gatewayClassName"] = json!(parameters.downstream_class);
    object
}

/// Likewise for a ListenerSet.
pub(super) fn listener_set(set: &Gateway, parameters: &Parameters) -> Value {
    let mut object = copy(&set.variable, parameters, HubJobs::ALL);
    if let Some(Value::String(namespace)) = object.pointer_mut("/spec/parentRef/namespace") {
        *namespace = parameters.namespace(namespace);
    }
    object
}

/// An object in the cluster's namespace. It keeps its labels and annotations, if only empty, so that a patch can add to them.
pub(super) fn copy(on_hub: &Value, parameters: &Parameters, jobs: HubJobs) -> Value {
    let mut object = on_hub.clone();
    object["metadata"]["namespace"] = json!(parameters.namespace(&Key::of(on_hub).namespace));
    for section in ["labels", "annotations"] {
        if let Some(map) = object["metadata"][section].as_object_mut() {
            map.retain(|key, _| jobs.copies(key));
        }
    }
    object
}

/// An object of this kind with only its metadata, ready for transforms.
pub(super) fn bare(kind: Kind, key: &Key) -> Value {
    let mut object = ObjectId::new(kind, key.clone()).manifest();
    object["metadata"]["labels"] = json!({});
    object["metadata"]["annotations"] = json!({});
    object
}

/// Says which object on the hub this one stands for. It is added after every transform has run.
pub(super) fn mark(mut object: Value, source: &Key) -> Value {
    object["metadata"]["annotations"][names::SOURCE] = json!(source.to_string());
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|_, value| !value.is_null() && value.as_object().is_none_or(|map| !map.is_empty()));
    }
    object
}

pub(super) fn source_of(object: &Value) -> Option<Key> {
    Key::parse(object["metadata"]["annotations"][names::SOURCE].as_str()?)
}
