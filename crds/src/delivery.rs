//! `Delivery`.

use kube::CustomResource;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::{Condition, Key, ObjectId, PackedObject};

/// What one cluster should have of one Gateway. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "Delivery",
    namespaced,
    status = "DeliveryStatus",
    category = "pilotage",
    doc = "One Gateway's objects for one cluster, in that cluster's mailbox.",
    printcolumn(name = "Cluster", type_ = "string", json_path = ".spec.cluster"),
    printcolumn(name = "Applied", type_ = "string", json_path = ".status.conditions[?(@.type=='Applied')].status"),
    printcolumn(
        name = "Programmed",
        type_ = "string",
        json_path = ".status.conditions[?(@.type=='Programmed')].status"
    ),
    printcolumn(name = "Address", type_ = "string", json_path = ".status.addresses[0].value"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
pub struct DeliverySpec {
    /// The Gateway on the hub.
    pub gateway: DeliveryGateway,
    /// The cluster's name.
    pub cluster: String,
    /// The objects to apply. A Secret is listed without its data, which is in a copy in the mailbox.
    #[schemars(schema_with = "objects")]
    pub objects: Vec<PackedObject>,
    /// The digests of the DeliveryParts that have further objects. The routes are there if they are many.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    /// On a shared cluster, the hostnames that the objects and their keys claim.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<Vec<String>>,
    /// Whether a Secret that someone else has made in the cluster must not stand in for a delivered one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub delivered_secrets_only: bool,
    /// The TransformPolicies that shaped the objects, as namespace/name, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transformed_by: Vec<String>,
    /// Set for a virtual Gateway, which is not applied: the agent serves it by delegating Ingresses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delegation: Option<Delegation>,
    /// A hash of the part of the objects that is rolled out in stages.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub revision: String,
    /// A digest of the shared TransformPolicies that shaped the objects.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub shared_transforms: String,
    /// The ListenerSets of other namespaces whose listeners are in the Gateway, as namespace/name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged_sets: Vec<String>,
    /// A digest of the selectors by which its listeners admit the routes of other namespaces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub route_selectors: String,
    /// The revision that the cluster returns to if this one fails or is undone. The agent does not read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous: Option<Box<PreviousRevision>>,
    /// What the cluster served before its latest rollout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Box<Baseline>>,
}

/// A cluster's last good revision, as its difference from the delivered one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PreviousRevision {
    /// The rollout that replaced it.
    pub replaced_by: String,
    /// Its name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub revision: String,
    /// The generation of the Gateway that it was made from.
    #[serde(default)]
    pub generation: i64,
    /// Its objects that the delivered revision lacks, or has in another form.
    #[serde(default)]
    #[schemars(schema_with = "objects")]
    pub objects: Vec<PackedObject>,
    /// The objects that only the delivered revision has, as Kind/namespace/name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lacks: Vec<String>,
    /// The TransformPolicies that shaped it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transformed_by: Vec<String>,
    /// A digest of the shared ones among them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub shared_transforms: String,
    /// The ListenerSets of other namespaces whose listeners are in its Gateway.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub merged_sets: Vec<String>,
    /// A digest of the selectors by which its listeners admit the routes of other namespaces.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub route_selectors: String,
    /// Set for a virtual Gateway.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delegation: Option<Delegation>,
}

/// What a cluster served with its last good revision. It has to serve as much with the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    /// Its listeners.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub listeners: Vec<BaselineListener>,
    /// Its addresses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub addresses: Vec<String>,
    /// The hosts whose probes it passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub healthy_hosts: Vec<String>,
    /// The delivered routes that it did not serve, as Kind/namespace/name. A `*` stands for all of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unserved_routes: Vec<String>,
}

/// One listener of a last good revision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BaselineListener {
    /// Its name.
    pub name: String,
    /// Its hostname.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hostname: Option<String>,
    /// How many routes it had. Absent if the data plane did not serve it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub routes: Option<i32>,
}

/// How an agent serves a virtual Gateway.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delegation {
    /// The Gateway's class on the hub. Ingresses ask for the Gateway by the IngressClass of this name.
    pub gateway_class: String,
    /// The IngressClass that the copies get.
    pub ingress_class: String,
    /// The wildcard hostnames of listeners that are in a managed zone. Each Ingress gets a host under one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub managed_hosts: Vec<String>,
}

/// The version of a Gateway that a Delivery was made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DeliveryGateway {
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// Its generation. This falls behind while a transform is held.
    #[serde(default)]
    pub generation: i64,
}

impl DeliveryGateway {
    /// The Gateway's namespace and name.
    pub fn key(&self) -> Key {
        Key::new(&self.namespace, &self.name)
    }
}

/// What happened in the cluster. Written by its agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeliveryStatus {
    /// The generation of the Delivery that this describes.
    #[serde(default)]
    pub observed_generation: i64,
    /// Applied: whether the Gateway and all that it names are in the cluster. Accepted and Programmed: what the data plane says.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub conditions: Vec<Condition>,
    /// The state of each object but the routes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<ObjectReport>,
    /// Where the cluster serves the Gateway.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 16))]
    pub addresses: Vec<Address>,
    /// What the data plane says of each listener. A ListenerSet's go by LISTENER.SET.NAMESPACE, with the hub's namespace.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 10_000))]
    pub listeners: Vec<ListenerReport>,
    /// Which of the delivered routes are not served. Absent if there are no routes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub routes: Option<RoutesReport>,
}

/// The state of a Delivery's routes. There can be thousands, so those that are served are not listed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RoutesReport {
    /// The routes that are not served.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<RouteFault>,
    /// The namespaces on the hub that have more such routes than there is room for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unlisted: Vec<String>,
}

/// Why a cluster does not serve a route, or some rule of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RouteFault {
    /// The route on the hub, as Kind/namespace/name.
    pub route: String,
    /// The condition that is not true: Applied, Accepted or ResolvedRefs.
    #[serde(rename = "type")]
    pub kind: String,
    /// Why, as one word. Pending means that the route is on its way, or that the data plane has yet to report on it.
    pub reason: String,
    /// Why, for people.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

impl RouteFault {
    /// Gateway API's reason for a backend that does not exist.
    pub const BACKEND_NOT_FOUND: &str = "BackendNotFound";
    /// The reason for a Service that has yet to have a ready endpoint.
    pub const BACKEND_NOT_READY: &str = "BackendNotReady";

    /// Whether nothing is known to be wrong.
    pub fn is_pending(&self) -> bool {
        self.reason == "Pending"
    }

    /// Whether the route waits for its application to be deployed.
    pub fn lacks_backend(&self) -> bool {
        [Self::BACKEND_NOT_FOUND, Self::BACKEND_NOT_READY].contains(&self.reason.as_str())
    }
}

/// The state of one delivered object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ObjectReport {
    /// Its kind.
    pub kind: String,
    /// Its namespace in the cluster.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// Applied; Pending; Conflict, when an object with another owner is in the way; or Failed.
    pub state: ObjectState,
    /// Why it is not applied.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// For a ListenerSet or an attached policy: what its controller in the cluster says of it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub conditions: Vec<Condition>,
}

/// How far a delivered object has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum ObjectState {
    Applied,
    #[default]
    Pending,
    Failed,
    Conflict,
}

/// An address of a Gateway.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Address {
    /// IPAddress, Hostname, or a type of the data plane's own.
    #[serde(rename = "type", default = "ip_address")]
    #[schemars(length(max = 253))]
    pub kind: String,
    /// The address.
    #[schemars(length(max = 253))]
    pub value: String,
}

/// What a data plane says of one listener.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ListenerReport {
    /// The listener's name.
    pub name: String,
    /// How many routes are attached to it.
    #[serde(default)]
    #[schemars(range(min = 0, max = i32::MAX))]
    pub attached_routes: i32,
    /// Its conditions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 8))]
    pub conditions: Vec<Condition>,
}

impl DeliveryStatus {
    /// The report on one object in the cluster.
    pub fn of(&self, id: &ObjectId) -> Option<&ObjectReport> {
        self.objects
            .iter()
            .find(|it| it.name == id.key.name && it.namespace == id.key.namespace && it.kind == id.kind.name())
    }
}

pub(crate) fn objects(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"type": "array", "items": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}})
}

fn ip_address() -> String {
    "IPAddress".to_owned()
}
