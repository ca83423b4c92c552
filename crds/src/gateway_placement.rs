//! `GatewayPlacement`.

use std::collections::BTreeMap;

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ChosenCertificate, Condition, GoodKey, HistoryEntry, Rollout, RolloutStatus, TroubledCluster, Wait};

/// The last good decision. It is in the spec so that a backup keeps it. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "GatewayPlacement",
    namespaced,
    status = "GatewayPlacementStatus",
    category = "pilotage",
    shortname = "gwp",
    doc = "Where the Gateway of the same name is placed, and why.",
    printcolumn(name = "Programmed", type_ = "string", json_path = ".status.programmed"),
    printcolumn(name = "Held", type_ = "string", json_path = ".status.conditions[?(@.type=='Held')].status"),
    printcolumn(name = "Rollout", type_ = "string", json_path = ".status.rollout.step"),
    printcolumn(name = "Policy", type_ = "string", json_path = ".spec.decidedBy.policy"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
#[serde(rename_all = "camelCase")]
pub struct GatewayPlacementSpec {
    /// The Gateway's class when this was decided.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub gateway_class_name: String,
    /// The chosen clusters, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<ChosenCluster>,
    /// Clusters that are no longer chosen, and keep the Gateway until the awaited ones serve it and DNS has let go of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub draining: Vec<String>,
    /// Chosen clusters that the draining ones wait for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub awaited: Vec<String>,
    /// The name of the draining clusters' wait.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait: Option<String>,
    /// The certificates that the hub has chosen for listeners.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 10_000))]
    pub certificates: Vec<ChosenCertificate>,
    /// The shared PlacementPolicies that applied, and the CertificatePolicy, DNSHealthCheck and RolloutPolicy that won, as
    /// Kind/namespace/name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub followed: Vec<String>,
    /// The Gateway's hosts that are in a zone. They keep their records and certificates if the zone is held.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hosts: Vec<String>,
    /// The hostnames that the Gateway and its keys have on shared clusters, where no other tenant can claim them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub names: Vec<String>,
    /// The Secrets whose keys the clusters have, as namespace/name. They keep a key whose Secret goes missing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub secrets: Vec<String>,
    /// The tenant's own keys that were fit for their listeners. No unfit one takes their place.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<GoodKey>,
    /// The policy that decided. Absent when the Gateway's annotation decided alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decided_by: Option<DecidedBy>,
    /// The `now` that hooks were given. Absent unless a policy has a tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<String>,
    /// The clusters that the placement hook has left lately, with no edit of its policy. They show when it moves the
    /// Gateway back and forth.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub departures: Vec<Departures>,
    /// The clusters that fail the Gateway, and those that were replaced because they did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub troubled: Vec<TroubledCluster>,
    /// The version of each object that the Gateway's revisions are made from, by Kind/namespace/name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sources: BTreeMap<String, String>,
    /// The latest rollout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rollout: Option<Box<Rollout>>,
    /// The last few changes of placement and revision. They are stored with the decision, so that none is missing from
    /// the history after a restart.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub recent: Vec<HistoryEntry>,
}

/// A cluster that a Gateway is placed on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChosenCluster {
    /// Its name.
    pub name: String,
    /// Its score. Absent is 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub score: f64,
    /// Its share of DNS answers. Absent is 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<u8>,
}

/// The version of a policy that made a decision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DecidedBy {
    /// The PlacementPolicy's name.
    pub policy: String,
    /// Its generation.
    #[serde(default)]
    pub generation: i64,
    /// The digest of its plugin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin_digest: Option<String>,
    /// A digest of what its paramsFrom gave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params_digest: Option<String>,
}

/// When a Gateway has left one cluster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Departures {
    /// The cluster's name.
    pub cluster: String,
    /// The last few times, oldest first.
    pub times: Vec<String>,
}

/// How far the decision has come, and why other clusters were left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GatewayPlacementStatus {
    /// Ready: whether every chosen cluster serves the Gateway. Held: whether a failure keeps the last result.
    /// Available: whether any cluster is proven, and as many as the policy's count. RolledOut: whether the latest change has
    /// reached the clusters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Condition>,
    /// How many of the chosen clusters serve the Gateway, as in 2/3.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub programmed: String,
    /// Whether the hold is on the choice of clusters, rather than only on what some of them get.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub placement_held: bool,
    /// What the draining clusters wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<Wait>,
    /// The state of each chosen or draining cluster. Its Delivery has the detail.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<ClusterReport>,
    /// Why clusters were left out: up to 20 for each reason.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rejected: Vec<Rejection>,
    /// How many clusters were left out for each reason. If not all are named, those that have joined since the status last
    /// changed may be missing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rejected_counts: BTreeMap<String, u32>,
    /// How far the latest rollout has come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rollout: Option<RolloutStatus>,
    /// The last 20 changes of placement, revision and DNS, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<HistoryEntry>,
}

/// The state of a Gateway in one cluster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClusterReport {
    /// The cluster's name.
    pub name: String,
    /// Pending: on its way. Programmed: served. Unhealthy: it fails a host's probes. Failed: refused by the cluster or its data plane.
    /// Conflict: another owner's object is in the way. Held: a transform fails, so it keeps what it had.
    /// Unreachable: its agent is silent. Missing: its Secret is gone, and it keeps the Gateway for a grace period.
    /// Draining: it goes once its replacements serve, and DNS has let go of it.
    pub state: ClusterState,
    /// When that state began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    /// The revision in its Delivery.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub revision: String,
    /// Whether it lacks the latest revision, because its stage has not come or the rollout has failed or was undone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub behind: bool,
    /// Published, or why a host's answers leave it out, as in the DNSRecord. Irreplaceable: it should be out, and no
    /// other cluster can serve a host. Leaving: it is drained, and resolvers may still lead to it. Absent: it is in no
    /// record.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub dns: String,
}

/// The state of a Gateway in one cluster, in a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the field describes the variants")]
pub enum ClusterState {
    #[default]
    Pending,
    Programmed,
    Unhealthy,
    Failed,
    Conflict,
    Held,
    Unreachable,
    Missing,
    Draining,
}

/// Why one cluster was left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Rejection {
    /// The cluster's name.
    pub name: String,
    /// The step that left it out, as one word.
    pub reason: String,
    /// What that step saw.
    pub message: String,
}

fn is_zero(score: &f64) -> bool {
    *score == 0.0
}
