//! Taints on clusters.

/// A mark on a cluster that keeps off the gateways that do not tolerate it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Taint {}
