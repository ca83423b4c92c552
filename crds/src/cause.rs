//! The causes for which Pilotage removes something. A missing object, label or annotation is never a cause.

use std::fmt;

/// Why something is deleted or withdrawn. The hub and the agents delete nothing without one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The Gateway was deleted.
    GatewayDeleted,
    /// The Gateway was given to another controller or hub.
    HandedOver,
    /// A valid decision has moved the gateway off the cluster, and the cluster has drained.
    Moved,
    /// A guardrail excludes the cluster.
    Evicted,
    /// The cluster was removed, or its Secret has been missing for the whole grace period.
    ClusterRemoved,
    /// The admin has revoked the tenant's access, or has given the name to another tenant.
    Revoked,
    /// A valid edit no longer asks for the object.
    Edited,
    /// No gateway has used the certificate for the whole retention period, or an agent no longer serves or probes.
    Unused,
    /// The ManagedZone was deleted.
    ZoneDeleted,
    /// The object cannot be changed in place, and is recreated at once.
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
