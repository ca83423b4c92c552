//! `DNSHealthCheck`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::policy::{DURATION, rules};
use crate::{CelVariable, LocalReference, PolicyCommon, PolicyStatus};

/// How the hosts of the targeted Gateways are probed, and which addresses DNS then answers with.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "DNSHealthCheck",
    namespaced,
    status = "PolicyStatus",
    category = "pilotage",
    doc = "Takes unhealthy clusters out of DNS, by the built-in rule, CEL or plugin.",
    label("gateway.networking.k8s.io/policy", "Direct"),
    printcolumn(name = "Accepted", type_ = "string", json_path = ".status.conditions[?(@.type=='Accepted')].status"),
    printcolumn(
        name = "Active",
        type_ = "string",
        json_path = ".status.ancestors[0].conditions[?(@.type=='Enforced')].status"
    ),
    printcolumn(name = "Path", type_ = "string", json_path = ".spec.path"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = rules(&[("!(has(self.cel) && has(self.plugin))", "set cel or plugin, not both")])))]
pub struct DNSHealthCheckSpec {
    /// What every policy has.
    #[serde(flatten)]
    pub common: PolicyCommon,
    /// The probe, and what to publish at the least.
    #[serde(flatten)]
    pub check: HealthCheck,
    /// An expression over `endpoint`, `endpoints`, `host`, `gateway` and `params`, in place of `plugin`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cel: Option<HealthCel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
#[expect(missing_docs, reason = "a description here would replace that of the policy's spec")]
pub struct HealthCheck {
    /// The path to request, such as /healthz. Absent, the hub only connects, as it does without a DNSHealthCheck.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 1024), pattern(r"^/[-A-Za-z0-9._~%!$&'()*+,;=:@/?]*$"))]
    pub path: Option<String>,
    /// The port to probe. Absent is the listener's.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 65535))]
    pub port: Option<u16>,
    /// HTTP or HTTPS. Absent follows the listener.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol: Option<ProbeProtocol>,
    /// The time between probes, from 100ms to 1h.
    #[schemars(length(max = 32), pattern(DURATION))]
    pub interval: String,
    /// How long a probe waits for its answer, from 10ms to 1m.
    #[schemars(length(max = 32), pattern(DURATION))]
    pub timeout: String,
    /// A Secret whose entries are sent as request headers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headers_secret_ref: Option<LocalReference>,
    /// The status codes that count as healthy. Redirects are not followed.
    #[schemars(length(min = 1, max = 64), inner(range(min = 100, max = 599)))]
    pub expected_status: Vec<u16>,
    /// How many failures in a row make an address unhealthy.
    #[schemars(range(min = 1, max = 100))]
    pub failure_threshold: u32,
    /// How many passes in a row make it healthy again.
    #[schemars(range(min = 1, max = 100))]
    pub success_threshold: u32,
    /// While anything is healthy or chosen, the host is topped up to this many addresses.
    #[schemars(range(max = 100))]
    pub min_records: u32,
    /// What to publish when nothing is healthy and nothing was chosen.
    pub when_all_unhealthy: WhenAllUnhealthy,
    /// Who probes: the Hub, which is the default, or each cluster's Agent, for networks that the hub cannot reach.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probe_from: Option<ProbeFrom>,
    /// On Route53: whether to add its own health checks, which fail over without the hub. AWS charges for each.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub provider_checks: bool,
}

impl Default for HealthCheck {
    fn default() -> Self {
        Self {
            path: None,
            port: None,
            protocol: None,
            interval: "10s".into(),
            timeout: "2s".into(),
            headers_secret_ref: None,
            expected_status: vec![200],
            failure_threshold: 3,
            success_threshold: 1,
            min_records: 1,
            when_all_unhealthy: WhenAllUnhealthy::PublishAll,
            probe_from: None,
            provider_checks: false,
        }
    }
}

impl HealthCheck {
    /// Whether each cluster's agent probes in place of the hub.
    pub fn is_by_agent(&self) -> bool {
        self.probe_from == Some(ProbeFrom::Agent)
    }
}

/// Who sends the probes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the variants are their own description")]
pub enum ProbeFrom {
    Hub,
    Agent,
}

/// The health hook in CEL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HealthCel {
    /// Values that the expression reads as `variables.NAME`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub variables: Vec<CelVariable>,
    /// The endpoint's weight, from 0 to 255; 0 withdraws it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
}

/// How a probe connects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the variants are their own description")]
pub enum ProbeProtocol {
    HTTP,
    HTTPS,
}

/// PublishAll answers with every address, KeepLast with those of the last answer, Withdraw with none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the type describes the variants")]
pub enum WhenAllUnhealthy {
    PublishAll,
    KeepLast,
    Withdraw,
}
