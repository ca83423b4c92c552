//! The causes for which Pilotage removes something. That an object, a label or an annotation is absent is not among them.

use std::fmt;

/// Why something is deleted or withdrawn. The hub and the agents delete nothing without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The Gateway was deleted.
    GatewayDeleted,
    /// The Gateway was given to another controller or hub.
    HandedOver,
    /// A sound decision has moved the gateway off the cluster, and the move is over.
    Moved,
    /// A guardrail excludes the cluster.
    Evicted,
    /// The cluster was removed, or its Secret has been missing for the whole grace period.
    ClusterRemoved,
    /// The admin has taken the right away, or has given the name to another tenant.
    Revoked,
    /// A sound edit no longer asks for it.
    Edited,
    /// No gateway has used the certificate for the whole retention period.
    Unused,
    /// The ManagedZone was deleted.
    ZoneDeleted,
    /// It cannot be changed in place, and is made again at once.
    Replaced,
}

impl Cause {
    const ALL: [Self; 10] = [
        Self::GatewayDeleted,
        Self::HandedOver,
        Self::Moved,
        Self::Evicted,
        Self::ClusterRemoved,
        Self::Revoked,
        Self::Edited,
        Self::Unused,
        Self::ZoneDeleted,
        Self::Replaced,
    ];

    /// Reads a cause as it is displayed.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|cause| cause.to_string() == text)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
