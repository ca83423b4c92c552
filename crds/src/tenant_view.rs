//! `TenantView`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What the namespace asks for. The CLI creates this, reads the answer and deletes it.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "TenantView",
    namespaced,
    status = "TenantViewStatus",
    doc = "A request for what a namespace's gateways depend on outside that namespace. Only the CLI uses it."
)]
#[serde(rename_all = "camelCase")]
pub struct TenantViewSpec {
    /// The hub that is to answer.
    pub controller_name: String,
    /// The value of status.next in the previous answer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub after: String,
    /// Hostnames to check against those that other tenants have on the shared clusters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 10_000), inner(length(max = 253)))]
    pub hostnames: Vec<String>,
    /// Asks only for one ConfigMap, or for the public facts of one Secret, as Kind/namespace/name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
}

/// The hub's answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TenantViewStatus {
    /// The manifests, as one JSON document after another, gzipped and in base64.
    pub objects: String,
    /// Where to go on, if there are more objects.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub next: String,
    /// The hostnames that lie in, or cover, another tenant's domain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub owned_names: Vec<String>,
    /// The hostnames that overlap one which another tenant has on the shared clusters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub claimed_names: Vec<String>,
    /// The namespace's zones that the hub refuses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub refused_zones: Vec<RefusedZone>,
}

/// A ManagedZone that the hub refuses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RefusedZone {
    /// Its name.
    pub name: String,
    /// The field to change.
    pub field: String,
    /// What is wrong with that.
    pub message: String,
}
