//! Conditions, as on every Kubernetes status.

use k8s_openapi::jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// This is far below Gateway API's 32,768 bytes, because a status can have hundreds of conditions and must fit in etcd.
const MAX_MESSAGE_BYTES: usize = 2048;

/// One fact about an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    /// What the fact is about.
    #[serde(rename = "type")]
    #[schemars(length(max = 316))]
    pub kind: String,
    /// Whether it holds.
    pub status: ConditionStatus,
    /// Why, as one word for programs.
    #[schemars(length(max = 1024))]
    pub reason: String,
    /// Why, for people.
    #[schemars(length(max = 32768))]
    pub message: String,
    /// The generation of the object that this describes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed_generation: Option<i64>,
    /// When the status last changed.
    #[schemars(extend("format" = "date-time"))]
    pub last_transition_time: String,
}

/// Whether a condition holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[expect(missing_docs, reason = "the variants are their own description")]
pub enum ConditionStatus {
    True,
    False,
    #[default]
    Unknown,
}

impl Condition {
    /// A new condition. [`Self::stamp`] adds its generation and its time.
    pub fn new(kind: &str, is_true: bool, reason: &str, message: impl Into<String>) -> Self {
        let mut message = message.into();
        if message.len() > MAX_MESSAGE_BYTES {
            message.truncate(message.floor_char_boundary(MAX_MESSAGE_BYTES - '…'.len_utf8()));
            message.push('…');
        }
        let status = if is_true { ConditionStatus::True } else { ConditionStatus::False };
        Self { kind: kind.to_owned(), status, reason: reason.to_owned(), message, ..Self::default() }
    }

    /// Whether the status is `True`.
    pub fn is_true(&self) -> bool {
        self.status == ConditionStatus::True
    }

    /// The condition of this type.
    pub fn find<'a>(conditions: &'a [Self], kind: &str) -> Option<&'a Self> {
        conditions.iter().find(|condition| condition.kind == kind)
    }

    /// Sets the generation on `conditions`, and a transition time that moves only when the status does.
    pub fn stamp(mut conditions: Vec<Self>, before: &[Self], generation: i64, now: Timestamp) -> Vec<Self> {
        for condition in &mut conditions {
            condition.observed_generation = Some(generation);
            condition.last_transition_time = match Self::find(before, &condition.kind) {
                Some(old) if old.status == condition.status => old.last_transition_time.clone(),
                _ => format!("{now:.0}"),
            };
        }
        conditions
    }
}
