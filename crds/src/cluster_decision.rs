//! `ClusterDecision`.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The Gateway that the clusters in the status should have. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "ClusterDecision",
    namespaced,
    status = "ClusterDecisionStatus",
    category = "pilotage",
    doc = "The clusters that should have a Gateway's applications, for Argo CD's cluster decision generator.",
    printcolumn(name = "Gateway", type_ = "string", json_path = ".spec.gateway"),
    printcolumn(name = "Age", type_ = "date", json_path = ".metadata.creationTimestamp")
)]
pub struct ClusterDecisionSpec {
    /// The Gateway, as namespace/name.
    pub gateway: String,
}

/// The decision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ClusterDecisionStatus {
    /// The chosen and the draining clusters whose Secret is in this namespace.
    pub decisions: Vec<DecidedCluster>,
}

/// A cluster that should have the Gateway.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct DecidedCluster {
    /// The annotation pilotage.dev/argocd-name of the cluster's Secret, or else that Secret's name.
    pub cluster_name: String,
}
