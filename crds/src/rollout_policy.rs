//! `RolloutPolicy`.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;
use kube::CustomResource;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::policy::{DURATION, rules};
use crate::{LabelSelector, PolicyStatus, PolicyTargets};

/// In which order the clusters of the targeted Gateways get a change.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "RolloutPolicy",
    namespaced,
    status = "PolicyStatus",
    category = "pilotage",
    doc = "Sets the stages in which a change to a Gateway reaches its clusters.",
    label("gateway.networking.k8s.io/policy", "Direct"),
    printcolumn(name = "Accepted", type_ = "string", json_path = ".status.conditions[?(@.type=='Accepted')].status"),
    printcolumn(
        name = "Effect",
        type_ = "string",
        json_path = ".status.ancestors[0].conditions[?(@.type=='Enforced')].reason"
    ),
    printcolumn(name = "Strategy", type_ = "string", json_path = ".spec.strategy"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
#[schemars(extend("x-kubernetes-validations" = rules(&[
    ("self.strategy == 'Staged' || !has(self.stages) || size(self.stages) == 0", "stages need strategy: Staged"),
])))]
pub struct RolloutPolicySpec {
    /// The Gateways that this policy applies to.
    #[serde(flatten)]
    pub targets: PolicyTargets,
    /// Staged, or AllAtOnce, which gives every cluster a change at once and checks nothing.
    #[serde(default)]
    pub strategy: RolloutStrategy,
    /// The stages, in order. The clusters that no stage takes come last. Absent is one cluster, and then a quarter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 32))]
    pub stages: Vec<RolloutStage>,
    /// How long a cluster has to be proven with a change, from 1s to 24h.
    #[serde(default = "default_timeout")]
    #[schemars(length(max = 32), pattern(DURATION))]
    pub timeout: String,
    /// Revert returns the clusters of a failed stage to their last good revision. Pause leaves them, out of DNS.
    #[serde(default)]
    pub on_failure: OnFailure,
}

/// Some clusters that get a change together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RolloutStage {
    /// Only clusters with these labels are in the stage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cluster_selector: Option<LabelSelector>,
    /// The most clusters in the stage: a number, or a share of those that change, such as 25%. Absent is all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(schema_with = "int_or_string")]
    pub count: Option<IntOrString>,
    /// How long the stage must serve traffic before the next begins, up to 720h.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(length(max = 32), pattern(DURATION))]
    pub soak: Option<String>,
    /// Whether the next stage waits for `pilotage rollout promote`.
    #[serde(default)]
    pub approval: bool,
}

/// Whether a change goes out in stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum RolloutStrategy {
    #[default]
    Staged,
    AllAtOnce,
}

/// What becomes of the clusters of a failed stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum OnFailure {
    #[default]
    Revert,
    Pause,
}

fn default_timeout() -> String {
    "10m".to_owned()
}

fn int_or_string(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"x-kubernetes-int-or-string": true})
}
