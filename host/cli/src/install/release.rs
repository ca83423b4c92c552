//! A release, in Helm's sense: one install of the hub or of an agent, with its values.

use anyhow::{anyhow, ensure};
use pilotage_crds::names::DEFAULT_CONTROLLER;
use pilotage_crds::{Key, Kind, ObjectId};
use serde_json::{Value, json};

use super::pod::Pod;
use super::values::{is_set, merge};
use crate::fields::{items, text};
use crate::flags::dns_label;

pub(super) const INSTANCE_LABEL: &str = "app.kubernetes.io/instance";
pub(super) const VERSION_LABEL: &str = "app.kubernetes.io/version";
pub(super) const HUB_SELECTOR: &str = "app.kubernetes.io/name=pilotage,app.kubernetes.io/component=hub";

pub(crate) struct Release {
    pub(crate) namespace: String,
    /// The prefix of every object's name.
    pub(crate) name: String,
    /// The values that were applied on top of the chart's defaults, in order.
    pub(crate) layers: Vec<Value>,
    /// The merged values, which have been checked against the chart's schema.
    pub(crate) values: Value,
    pub(super) attached_kinds: Vec<Kind>,
}

impl Release {
    pub(crate) fn new(namespace: &str, layers: Vec<Value>) -> anyhow::Result<Self> {
        dns_label(namespace).map_err(|why| anyhow!("{namespace:?} cannot name a namespace: {why}"))?;
        let values = merge(&layers)?;
        let name = match (text(&values["role"]), text(&values["instance"])) {
            ("agent", _) => text(&values["agent"]["credentials"]).to_owned(),
            (_, "") => "pilotage".to_owned(),
            (_, instance) => format!("pilotage-{instance}"),
        };
        ensure!(
            !name.is_empty(),
            "agent.credentials must name the Secret that `pilotage cluster register --credentials-only` made"
        );
        let kinds = items(&values["attachedKinds"]).iter().map(|kind| text(kind).parse());
        let attached_kinds = kinds.collect::<Result<_, String>>().map_err(|why| anyhow!("attachedKinds: {why}"))?;
        Ok(Self { namespace: namespace.to_owned(), name, layers, values, attached_kinds })
    }

    /// Returns the release's manifests, in an order in which they can be applied.
    pub(crate) fn objects(&self) -> Vec<Value> {
        let mut objects = if self.is_hub() { self.hub() } else { self.agent() };
        objects.extend(self.monitoring());
        objects
    }

    /// Returns the ID of the release's Deployment. Its ServiceAccount and ClusterRole have the same name.
    pub(crate) fn deployment(&self) -> ObjectId {
        self.id(Kind::Deployment, if self.is_hub() { "-hub" } else { "" })
    }

    pub(crate) fn controller_name(&self) -> String {
        match text(&self.values["instance"]) {
            "" => DEFAULT_CONTROLLER.to_owned(),
            instance => format!("{DEFAULT_CONTROLLER}/{instance}"),
        }
    }

    /// Returns the ID of the object whose name is the release's name followed by `suffix`.
    pub(crate) fn id(&self, kind: Kind, suffix: &str) -> ObjectId {
        let namespace = if kind.is_namespaced() { self.namespace.as_str() } else { "" };
        ObjectId::new(kind, Key::new(namespace, format!("{}{suffix}", self.name)))
    }

    /// Returns the manifest for [`Self::id`], with the release's labels and these top-level fields.
    pub(crate) fn object(&self, kind: Kind, suffix: &str, fields: Value) -> Value {
        let mut object = self.id(kind, suffix).manifest_with(fields);
        object["metadata"]["labels"] = self.selector();
        object["metadata"]["labels"][VERSION_LABEL] = json!(env!("CARGO_PKG_VERSION"));
        object
    }

    pub(super) fn is_hub(&self) -> bool {
        self.values["role"] == "hub"
    }

    pub(super) fn selector(&self) -> Value {
        json!({
            "app.kubernetes.io/name": "pilotage",
            "app.kubernetes.io/component": self.values["role"],
            INSTANCE_LABEL: self.name,
        })
    }

    /// Returns a Service for the release's Pods. Each port is a name, a number and a protocol, and targets the
    /// container port of the same name.
    pub(super) fn service(&self, suffix: &str, ports: &[(&str, u16, &str)]) -> Value {
        let port = |(name, port, protocol): &(&str, u16, &str)| json!({"name": name, "port": port, "targetPort": name, "protocol": protocol});
        let spec = json!({"selector": self.selector(), "ports": ports.iter().map(port).collect::<Value>()});
        self.object(Kind::Service, suffix, json!({"spec": spec}))
    }

    fn agent(&self) -> Vec<Value> {
        let args = vec![format!("--namespace={}", self.namespace), format!("--credentials={}", self.name)];
        let (mut pod, dns) = (Pod { args, ..Pod::default() }, &self.values["agent"]["dns"]);
        let mut objects = self.account("", Vec::new());
        if is_set(&dns["enabled"]) {
            objects.push(self.name_server(dns, &mut pod));
            pod.args.push(format!("--dns-service={}-dns", self.name));
        }
        objects.extend(self.network_policy(&pod));
        let spec = json!({
            "replicas": 1,
            "strategy": {"type": "Recreate"},
            "selector": {"matchLabels": self.selector()},
            "template": self.pod_template(pod),
        });
        objects.push(self.object(Kind::Deployment, "", json!({"spec": spec})));
        objects
    }
}

/// Adds labels to an object, without overwriting any label that it already has.
pub(super) fn add_labels(object: &mut Value, labels: &Value) {
    for (key, value) in labels.as_object().into_iter().flatten() {
        if object["metadata"]["labels"][key].is_null() {
            object["metadata"]["labels"][key] = value.clone();
        }
    }
}
