//! The settings of an agent.

use std::time::Duration;

use pilotage_crds::{Key, Kind};

/// The settings of an agent.
#[derive(Clone, Debug)]
pub struct Options {
    /// The Secret in the agent's own cluster that contains its [`Credentials`](crate::Credentials).
    pub credentials: Key,
    /// How often the agent renews its Lease on the hub.
    pub heartbeat: Duration,
    /// The age at which the agent replaces its token.
    pub renew_after: Duration,
    /// The kinds of attached policy that the agent applies, besides [`Kind::ATTACHED`].
    pub attached_kinds: Vec<Kind>,
}

impl Options {
    /// Returns the defaults: a heartbeat every 30 s, and a new token every day.
    pub fn new(credentials: Key) -> Self {
        Self {
            credentials,
            heartbeat: Duration::from_secs(30),
            renew_after: Duration::from_secs(24 * 60 * 60),
            attached_kinds: Vec::new(),
        }
    }
}
