//! `DNSRecord`.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Condition, HealthCheck, Key};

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
    /// The addresses of the Gateway's clusters, published or not, up to the hub's --max-endpoints.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub endpoints: Vec<Endpoint>,
    /// The health check in force. It stays when an edit breaks its DNSHealthCheck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<HealthCheck>,
    /// Whether some cluster has not reported since this was made. A provider that has the host already, as after a restore, keeps its addresses until then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// What was asked for and the provider cannot do, such as weights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl DNSRecord {
    /// The record's namespace and name.
    pub fn key(&self) -> Key {
        Key::new(self.metadata.namespace.clone().unwrap_or_default(), self.metadata.name.clone().unwrap_or_default())
    }

    /// Whether the status says that the provider serves the current spec.
    pub fn is_published(&self) -> bool {
        let Some(status) = &self.status else { return false };
        let ready = Condition::find(&status.conditions, "Ready");
        ready.is_some_and(|ready| ready.is_true() && ready.observed_generation == self.metadata.generation)
            && self.spec.weighted_clusters().into_iter().eq(&status.published)
    }
}

impl DNSRecordSpec {
    /// The clusters that have an endpoint with a weight above 0.
    pub fn weighted_clusters(&self) -> BTreeSet<&String> {
        self.endpoints.iter().filter(|endpoint| endpoint.weight > 0).map(|endpoint| &endpoint.cluster).collect()
    }

    /// The weight of each cluster that is in the answers, in the address family in which it has the most.
    pub fn weights(&self) -> BTreeMap<&str, u32> {
        let mut by_family: BTreeMap<&str, (u32, u32)> = BTreeMap::new();
        for endpoint in self.endpoints.iter().filter(|endpoint| endpoint.weight > 0) {
            let ((v4, v6), ip) = (by_family.entry(&endpoint.cluster).or_default(), endpoint.address.parse().ok());
            *v4 += if matches!(ip, Some(IpAddr::V6(_))) { 0 } else { endpoint.weight.into() };
            *v6 += if matches!(ip, Some(IpAddr::V4(_))) { 0 } else { endpoint.weight.into() };
        }
        by_family.into_iter().map(|(cluster, (v4, v6))| (cluster, v4.max(v6))).collect()
    }
}

/// One address of one cluster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Endpoint {
    /// The cluster's name.
    pub cluster: String,
    /// An IP address, or a load balancer's hostname.
    pub address: String,
    /// The weight that the placement and the health strategy give it; 0 keeps it out of the answers.
    pub weight: u8,
    /// Its part of the answers for its address family, from 0 to 1, as clients get them. A hostname counts as IPv4.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
    /// The probe's verdict. Absent when there is no probe, or no verdict yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub healthy: Option<bool>,
    /// When the verdict last changed, or was first given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    /// When the verdict has changed, oldest first. Each change drops those from more than an hour before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
    /// How long a probe takes, rounded up to 1, 2, 5, 10, 20 and so on. Absent unless a strategy can read it.
    #[serde(rename = "latencyMillis", skip_serializing_if = "Option::is_none")]
    pub latency_millis: Option<u32>,
    /// Why the weight is 0: Unhealthy, Unprobed, NoRoute, Unenforced while the cluster does not enforce an AuthPolicy,
    /// Unpublishable when DNS cannot lead there, Displaced when the provider cannot give it beside the others,
    /// Settling for the first seconds after its data plane has reported the host,
    /// Rollout while the cluster tries a change, Drained after `pilotage cluster drain --traffic-only`,
    /// or Standby when a rule has chosen so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<Withheld>,
    /// The port on which the default probe has connected. From then on its failures count.
    #[serde(rename = "connectedPort", skip_serializing_if = "Option::is_none")]
    pub connected_port: Option<u16>,
    /// What the probe saw when it found the address unhealthy, or else what keeps it out of the answers.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// The cluster's geo code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geo: Option<String>,
    /// Whether it stays in the answers although a rollout or a drain would take it out, since no other cluster can
    /// serve the host.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub irreplaceable: bool,
    /// When a rollout last had it probed afresh. No earlier probe counts towards its verdict.
    #[serde(rename = "probedSince", skip_serializing_if = "Option::is_none")]
    pub probed_since: Option<String>,
    /// Since when it has been withheld as Settling.
    #[serde(rename = "settlingSince", skip_serializing_if = "Option::is_none")]
    pub settling_since: Option<String>,
    /// Where a name server probes it without the hub. Absent when nothing but the hub will, or no probe would count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe: Option<ProbeSocket>,
    /// When it takes over without the hub, if it is not in the answers now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standby: Option<Standby>,
}

/// The port of a probe, and its protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ProbeSocket {
    /// The port.
    pub port: u16,
    /// Whether it speaks TLS.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub https: bool,
}

/// An address's place in the order of failover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Standby {
    /// It takes over once the published addresses and all lower ranks have failed. Ranks start at 1.
    pub rank: u8,
    /// Its weight then.
    pub weight: u8,
}

impl Standby {
    /// The rank of an address that a drain or a rollout keeps out for as long as any other can serve.
    pub const LAST_RESORT: u8 = u8::MAX;
}

/// Why an address is not in the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum Withheld {
    Unhealthy,
    Unprobed,
    NoRoute,
    Unenforced,
    Unpublishable,
    Displaced,
    Standby,
    Settling,
    Rollout,
    Drained,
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
