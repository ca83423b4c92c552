//! The history of a gateway, which is kept in its GatewayPlacement.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One change to a gateway's placement, revision or DNS.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct HistoryEntry {
    /// When it happened.
    #[schemars(extend("format" = "date-time"))]
    pub time: String,
    /// What changed: Placement, Revision or DNS.
    pub kind: HistoryKind,
    /// What happened.
    pub message: String,
    /// Why it happened.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cause: String,
    /// The edits behind it, or the first few of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<Edit>,
}

/// What an entry of the history is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the variants are their own description")]
pub enum HistoryKind {
    Placement,
    Revision,
    DNS,
}

/// A change to one field of one object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Edit {
    /// The object, as Kind/namespace/name. A cluster is Cluster/name.
    pub object: String,
    /// The field. Absent if the whole object came or went.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub field: String,
    /// The earlier value, cut short. Absent if there was none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old: Option<String>,
    /// The later value, cut short. Absent if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new: Option<String>,
}

impl HistoryEntry {
    /// What happened and why, in one line.
    pub fn sentence(&self) -> String {
        if self.cause.is_empty() { self.message.clone() } else { format!("{}: {}", self.message, self.cause) }
    }
}
