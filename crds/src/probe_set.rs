//! `ProbeSet`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{HealthCheck, ProbeSocket};

/// What an agent probes for one Gateway. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "ProbeSet",
    namespaced,
    status = "ProbeSetStatus",
    doc = "The probes of a DNSHealthCheck with probeFrom: Agent, in the mailbox of the agent that sends them.",
    printcolumn(name = "Gateway", type_ = "string", json_path = ".spec.gateway")
)]
pub struct ProbeSetSpec {
    /// The Gateway on the hub, as namespace/name.
    pub gateway: String,
    /// The request, the pace and the thresholds.
    pub check: HealthCheck,
    /// The probes.
    pub probes: Vec<AgentProbe>,
}

/// One address to probe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AgentProbe {
    /// A digest of the probe. It changes whenever earlier results no longer count.
    pub id: String,
    /// The host to request. Empty when the probe only connects.
    pub host: String,
    /// An IP address, or a load balancer's hostname.
    pub address: String,
    /// Where to connect.
    pub socket: ProbeSocket,
    /// Whether to report how long it takes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub timed: bool,
}

/// The agent's verdicts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProbeSetStatus {
    /// One for each probe that has a verdict.
    #[serde(default)]
    pub verdicts: Vec<AgentVerdict>,
}

/// The verdict of one probe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgentVerdict {
    /// The probe's id.
    pub id: String,
    /// Whether the address is healthy.
    pub healthy: bool,
    /// What the probe saw, if the address is unhealthy.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 256))]
    pub message: String,
    /// How long the probe takes, if it is timed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub latency_millis: Option<u32>,
}
