//! The state of a rollout, which is kept in a GatewayPlacement.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ChosenCertificate;

/// The latest rollout. It is in the spec so that a new leader, or a restored hub, goes on from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rollout {
    /// Its name.
    pub name: String,
    /// What it is doing.
    pub step: RolloutStep,
    /// When that step began.
    #[schemars(extend("format" = "date-time"))]
    pub since: String,
    /// When it began, or was last tried again.
    #[schemars(extend("format" = "date-time"))]
    pub started: String,
    /// The revisions that it brings. Transforms can give each cluster its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub revisions: Vec<String>,
    /// A digest of the objects that the revisions are made from.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sources: String,
    /// The objects whose edit started it, as Kind/namespace/name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edited: Vec<String>,
    /// What those edits change.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cause: String,
    /// Whether it is being undone, or has been.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
    /// The position of the current stage among those of the policy, followed by those of the default rollout.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub position: u32,
    /// How many stages have begun.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub stage: u32,
    /// How many clusters have been proven with it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub passed: u32,
    /// The clusters of the current stage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<String>,
    /// The clusters whose turn it is. At most half of a gateway's clusters leave DNS at once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub batch: Vec<String>,
    /// Whether the batch only gains listeners, and so is not probed again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_adds: bool,
    /// The clusters that it keeps out of DNS.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub out_of_dns: Vec<String>,
    /// The clusters that have a revision which has not been proven there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unproven: Vec<String>,
    /// The clusters that are to return to their last good revision.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reverting: Vec<String>,
    /// The clusters that look proven, and have to stay so for a moment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settling: Option<ClustersSince>,
    /// The clusters that look broken, and have a moment to recover.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failing: Option<ClustersSince>,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub failure: String,
    /// The hosts that only the earlier revision has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_hosts: Vec<String>,
    /// The certificates that only the earlier revision has. They are renewed while a cluster has it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 10_000))]
    pub earlier_certificates: Vec<ChosenCertificate>,
}

/// Starting: no stage has begun. LeavingDns: the batch waits until no resolver leads to it. Trying: it has the new
/// revision. Probing: its data planes serve that, and the hub probes them again. Soaking, and AwaitingApproval: the stage
/// serves traffic. Finishing: the clusters that nothing can be proven on get it. Then Complete, or Failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the type describes the variants")]
pub enum RolloutStep {
    #[default]
    Starting,
    LeavingDns,
    Trying,
    Probing,
    Soaking,
    AwaitingApproval,
    Finishing,
    Complete,
    Failed,
}

/// Some clusters that are in the same state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ClustersSince {
    /// Their names.
    pub clusters: Vec<String>,
    /// Since when.
    #[schemars(extend("format" = "date-time"))]
    pub since: String,
}

/// How far the latest rollout has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct RolloutStatus {
    /// Its name. With this value, the Gateway's annotation pilotage.dev/undo takes it back, and pilotage.dev/promote
    /// gives it to every cluster unchecked.
    pub name: String,
    /// What it is doing.
    pub step: RolloutStep,
    /// Whether it is being undone, or has been.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub undo: bool,
    /// The current stage, from 1.
    #[serde(default)]
    pub stage: u32,
    /// How many stages there are, as far as is known.
    #[serde(default)]
    pub stages: u32,
    /// The first 20 clusters of the current stage.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<String>,
    /// The edits that started it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cause: String,
    /// What it waits for, or why it failed. The wait of a failed rollout ends in another try.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Wait>,
}

impl RolloutStatus {
    /// Says how far the rollout has come, as in `the rollout 5c1f09ab is in stage 1 of 2`.
    pub fn headline(&self) -> String {
        let Self { name, stage, stages, .. } = self;
        match self.step {
            RolloutStep::Complete if self.undo => format!("the rollout {name} is undone"),
            RolloutStep::Complete => format!("the rollout {name} is complete"),
            RolloutStep::Failed if self.undo => format!("undoing the rollout {name} has failed"),
            RolloutStep::Failed => format!("the rollout {name} has failed in stage {stage} of {stages}"),
            _ if self.undo => format!("the rollout {name} is being undone"),
            RolloutStep::Finishing => format!("the rollout {name} is finishing"),
            _ if *stage == 0 => format!("the rollout {name} is starting"),
            _ => format!("the rollout {name} is in stage {stage} of {stages}"),
        }
    }

    /// The headline, followed by what the rollout waits for.
    pub fn summary(&self) -> String {
        self.waiting.as_ref().map_or_else(|| self.headline(), |wait| format!("{}: {}", self.headline(), wait.message))
    }
}

/// What a move or a rollout waits for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Wait {
    /// The Gateway's annotation pilotage.dev/promote, with this value, ends the wait. Absent if nothing can.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What is awaited.
    pub message: String,
}

/// A cluster that fails a gateway, or that was replaced because it did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct TroubledCluster {
    /// Its name.
    pub name: String,
    /// Silent: its agent is. Failing: it refuses the Gateway, or fails its probes. Recovered: it was replaced, and has
    /// served the Gateway since.
    pub trouble: Trouble,
    /// When the trouble began.
    #[schemars(extend("format" = "date-time"))]
    pub since: String,
    /// Whether the trouble has lasted for the policy's replaceAfter. The cluster then ranks below every other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replaced: bool,
}

/// What is wrong with a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum Trouble {
    Silent,
    Failing,
    Recovered,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}
