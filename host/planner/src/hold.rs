//! Holds. When a stage fails, the last good result stays in place, and a hold says why.

use std::fmt;

use pilotage_crds::ObjectId;

use crate::evaluator::{Failure, FailureKind};
use crate::problem::{Problem, ProblemExt};

/// A failure that keeps the last good result in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    /// The reason of the `Held` condition.
    pub reason: &'static str,
    /// What failed.
    pub problem: Problem,
}

impl Hold {
    pub(crate) const INVALID_GATEWAY: &str = "InvalidGateway";
    pub(crate) const INVALID_PARAMETERS: &str = "InvalidParameters";
    pub(crate) const INVALID_ANNOTATION: &str = "InvalidAnnotation";
    pub(crate) const INVALID_POLICY: &str = "InvalidPolicy";
    pub(crate) const INVALID_PARAMS: &str = "InvalidParams";
    pub(crate) const MISSING_PROPERTIES: &str = "MissingProperties";
    pub(crate) const FLAPPING: &str = "Flapping";
    pub(crate) const MISSING_POLICY: &str = "MissingPolicy";
    pub(crate) const PLUGIN_UNAVAILABLE: &str = "PluginUnavailable";
    pub(crate) const POLICY_FAILED: &str = "PolicyFailed";
    pub(crate) const BUDGET_EXCEEDED: &str = "BudgetExceeded";
    pub(crate) const DEADLINE_EXCEEDED: &str = "DeadlineExceeded";
    pub(crate) const INVALID_RESULT: &str = "InvalidResult";
    pub(crate) const TOO_FEW_CLUSTERS: &str = "TooFewClusters";
    pub(crate) const LIMIT_EXCEEDED: &str = "LimitExceeded";
    pub(crate) const MISSING_LABEL: &str = "MissingLabel";
    pub(crate) const MISSING_REFERENCE: &str = "MissingReference";
    pub(crate) const INVALID_CERTIFICATE: &str = "InvalidCertificate";
    pub(crate) const ZONE_HELD: &str = "ZoneHeld";
    pub(crate) const NOT_PERMITTED: &str = "NotPermitted";
    pub(crate) const AUTH_NOT_ENFORCED: &str = "AuthNotEnforced";
    /// The latest change has failed in a cluster.
    pub const ROLLOUT_FAILED: &str = "RolloutFailed";
    pub(crate) const ROLLOUT_UNDONE: &str = "RolloutUndone";

    /// Whether the same input may succeed if it is tried again.
    pub fn is_transient(&self) -> bool {
        self.reason == Self::DEADLINE_EXCEEDED
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.problem.fmt(f)
    }
}

/// Why a stage gave no new result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Blocker {
    Held(Box<Hold>),
    /// The plugin of this policy is still loading. That is not a failure.
    Waiting(ObjectId),
}

impl Blocker {
    pub(crate) fn held(reason: &'static str, problem: Problem) -> Self {
        Self::Held(Box::new(Hold { reason, problem }))
    }

    /// Whether tenant code used up its budget or its time. Every further call would then be just as costly.
    pub(crate) fn is_exhaustion(&self) -> bool {
        matches!(self, Self::Held(hold) if [Hold::BUDGET_EXCEEDED, Hold::DEADLINE_EXCEEDED].contains(&hold.reason))
    }

    pub(crate) fn into_hold(self) -> Option<Hold> {
        match self {
            Self::Held(hold) => Some(*hold),
            Self::Waiting(_) => None,
        }
    }

    /// The hold for tenant code that failed in this field of this policy.
    pub(crate) fn failed(policy: &ObjectId, field: &str, failure: Failure) -> Self {
        let reason = match failure.kind {
            FailureKind::Error => Hold::POLICY_FAILED,
            FailureKind::Budget => Hold::BUDGET_EXCEEDED,
            FailureKind::Deadline => Hold::DEADLINE_EXCEEDED,
            FailureKind::InvalidResult => Hold::INVALID_RESULT,
        };
        Self::held(reason, policy.error(field, failure.message))
    }
}
