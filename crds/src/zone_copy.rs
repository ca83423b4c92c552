//! `ZoneCopy`, and the sign of life that goes with it.

use kube::CustomResource;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::names;

/// An Embedded zone, for an agent that is one of its name servers. Written by the hub.
#[derive(CustomResource, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[kube(
    group = "pilotage.dev",
    version = "v1alpha1",
    kind = "ZoneCopy",
    plural = "zonecopies",
    namespaced,
    status = "ZoneCopyStatus",
    doc = "An Embedded zone, in the mailbox of an agent that serves it.",
    printcolumn(name = "Domain", type_ = "string", json_path = ".spec.domain"),
    printcolumn(name = "Generation", type_ = "integer", json_path = ".metadata.generation"),
    printcolumn(name = "Served", type_ = "integer", json_path = ".status.observedGeneration")
)]
pub struct ZoneCopySpec {
    /// The zone's domain.
    pub domain: String,
    /// The zone, as gzipped JSON in base64. Absent when it is too large for an agent, which then stops serving it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
}

/// What the agent serves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ZoneCopyStatus {
    /// The generation that the agent answers from, and has stored in its cluster.
    pub observed_generation: i64,
}

/// The leader's sign of life to an agent that is a name server. It is the JSON in the annotation [`names::LEADER`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LeaderBeat {
    /// When it was sent, in RFC 3339.
    pub time: String,
    /// How long the agent should wait for the next one.
    pub patience_millis: u64,
    /// The [`LeaderBeat::digest_of`] the ZoneCopies that the agent should have. A copy that is missing proves nothing,
    /// so the agent drops a zone only while its copies have this digest.
    pub zones: String,
}

impl LeaderBeat {
    /// A digest of the names of some ZoneCopies, in any order.
    pub fn digest_of(copies: impl IntoIterator<Item = String>) -> String {
        names::digest(std::collections::BTreeSet::from_iter(copies))
    }
}
