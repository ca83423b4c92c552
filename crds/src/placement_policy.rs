//! `PlacementPolicy`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::policy::rules;
use crate::{CelVariable, LabelSelector, PolicyCommon, PolicyStatus};

/// Which clusters the targeted Gateways are placed on.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "PlacementPolicy",
    namespaced,
    status = "PolicyStatus",
    category = "pilotage",
    doc = "Chooses the clusters of Gateways, by label, CEL or plugin.",
    label("gateway.networking.k8s.io/policy", "Direct"),
    printcolumn(name = "Accepted", type_ = "string", json_path = ".status.conditions[?(@.type=='Accepted')].status"),
    printcolumn(
        name = "Effect",
        type_ = "string",
        json_path = ".status.ancestors[0].conditions[?(@.type=='Enforced')].reason"
    ),
    printcolumn(name = "Count", type_ = "integer", json_path = ".spec.count"),
    printcolumn(name = "Plugin", type_ = "string", json_path = ".spec.plugin.name"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = rules(&[
    ("!(has(self.cel) && has(self.plugin))", "set cel or plugin, not both"),
    ("!has(self.maxPerValue) || has(self.spreadBy)", "maxPerValue needs spreadBy"),
])))]
pub struct PlacementPolicySpec {
    /// What every policy has.
    #[serde(flatten)]
    pub common: PolicyCommon,
    /// Only clusters with these labels are candidates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_selector: Option<LabelSelector>,
    /// The taints that do not keep the Gateways off a cluster.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 64))]
    pub tolerations: Vec<Toleration>,
    /// Expressions over `cluster`, `gateway` and `params`, in place of `plugin`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cel: Option<PlacementCel>,
    /// The most clusters to choose. Absent is all; 0 empties the placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(max = i32::MAX))]
    pub count: Option<u32>,
    /// A label key. Each pick comes from the values picked least so far; clusters without it are left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spread_by: Option<String>,
    /// The most clusters to choose for one value of spreadBy.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = i32::MAX))]
    pub max_per_value: Option<u32>,
    /// A result that removes a cluster and leaves fewer than this is held.
    #[serde(default = "one")]
    #[schemars(range(max = i32::MAX))]
    pub min_clusters: u32,
    /// Under a count, how long a cluster may be silent, failed or unhealthy before another takes its place; or Never.
    /// Absent is 5m.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 32), pattern(r"^(Never|([0-9]+(\.[0-9]+)?(ms|s|m|h))+)$"))]
    pub replace_after: Option<String>,
}

/// The placement hook in CEL.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PlacementCel {
    /// Values that the expressions read as `variables.NAME`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub variables: Vec<CelVariable>,
    /// True keeps the cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filter: Option<String>,
    /// Any finite number; higher wins. The default is 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<String>,
    /// The cluster's share of DNS answers, from 0 to 255. The default is 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<String>,
}

/// Lets Gateways onto clusters with a matching taint.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Toleration {
    /// The taint's key. Absent, with operator Exists, matches every taint.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub key: String,
    /// Equal compares the value too; Exists does not.
    #[serde(default)]
    pub operator: TolerationOperator,
    /// The taint's value, for operator Equal.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub value: String,
    /// The taint's effect. Absent matches both.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effect: Option<TaintEffect>,
}

/// How a toleration matches a taint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum TolerationOperator {
    #[default]
    Equal,
    Exists,
}

/// NoSchedule keeps new gateways off a cluster; NoExecute moves placed ones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the type describes the variants")]
pub enum TaintEffect {
    NoSchedule,
    NoExecute,
}

fn one() -> u32 {
    1
}
