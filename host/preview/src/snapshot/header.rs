//! The first document of a snapshot, with the inputs of a decision that are no objects.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::kinds::KindError;

const GROUP: &str = "snapshot.pilotage.dev/";
const API_VERSION: &str = "snapshot.pilotage.dev/v1";

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    /// The gateway, as `namespace/name`.
    pub(crate) gateway: String,
    pub(crate) now: Timestamp,
    /// The tenant's earlier gateways, each with its clusters.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) neighbours: BTreeMap<String, Vec<String>>,
    /// The other Gateways in the snapshot, which are there only because they want one of this one's hosts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) rivals: Vec<String>,
    /// Whether the snapshot was made of files, or by a user who cannot read all that the hub does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) partial: bool,
}

impl Header {
    /// Returns `None` for any other kind of document.
    pub(crate) fn read(document: &Value) -> Option<Result<Self, KindError>> {
        let version = document["apiVersion"].as_str().filter(|version| version.starts_with(GROUP))?;
        Some(match version {
            API_VERSION => Self::deserialize(&document["spec"]).map_err(|error| ("spec", error.to_string())),
            _ => Err(("apiVersion", format!("must be {API_VERSION}; a later version needs a later pilotage"))),
        })
    }

    pub(crate) fn document(&self) -> Value {
        json!({"apiVersion": API_VERSION, "kind": "Snapshot", "spec": self})
    }
}
