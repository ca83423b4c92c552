//! `DNSRecord`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Condition, HealthCheck};

/// What DNS should answer for one host. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "DNSRecord",
    namespaced,
    status = "DNSRecordStatus",
    category = "pilotage",
    doc = "One host's addresses and their health, in the namespace of its ManagedZone.",
    printcolumn(name = "Host", type_ = "string", json_path = ".spec.host"),
    printcolumn(name = "Gateway", type_ = "string", json_path = ".spec.gateway"),
    printcolumn(name = "Ready", type_ = "string", json_path = ".status.conditions[?(@.type=='Ready')].status"),
    printcolumn(name = "Clusters", type_ = "string", json_path = ".status.published"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
pub struct DNSRecordSpec {
    /// The name, which may start with `*.`.
    pub host: String,
    /// The name of its ManagedZone.
    pub zone: String,
    /// The Gateway that it leads to, as namespace/name.
    pub gateway: String,
    /// The zone's TTL, in seconds.
    pub ttl: u32,
    /// The addresses of the Gateway's clusters, published or not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub endpoints: Vec<Endpoint>,
    /// The health check in force. It stays when an edit breaks its DNSHealthCheck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<HealthCheck>,
    /// Whether some cluster has not reported since this was made. A provider that has the host already, as after a restore, keeps its addresses until then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

/// One address of one cluster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Endpoint {
    /// The cluster's name.
    pub cluster: String,
    /// An IP address, or a load balancer's hostname.
    pub address: String,
    /// Its share of the answers; 0 keeps it out of them.
    pub weight: u8,
    /// The probe's verdict. Absent when there is no probe, or no verdict yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub healthy: Option<bool>,
    /// Why the weight is 0: Unhealthy, Unprobed, NoRoute, Unenforced while the cluster does not enforce an AuthPolicy,
    /// or Standby when a rule has chosen so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// What the probe saw when it found the address unhealthy.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The cluster's geo code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geo: Option<String>,
}

/// Why an address is not in the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
#[non_exhaustive]
pub enum Withheld {
    Unhealthy,
    Unprobed,
    NoRoute,
    Unenforced,
    Standby,
}

/// What the provider has confirmed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DNSRecordStatus {
    /// Ready: whether the provider serves the spec. Its message says what the provider could not do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// The clusters that the provider's answers lead to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub published: Vec<String>,
    /// The clusters that have lately left the answers, and may still be in resolvers' caches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawn: Vec<Withdrawal>,
}

/// A cluster that has left a host's answers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Withdrawal {
    /// The cluster's name.
    pub cluster: String,
    /// One TTL after the provider confirmed it.
    #[schemars(extend("format" = "date-time"))]
    pub cached_until: String,
}
