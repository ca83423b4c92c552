//! The settings of an agent.

use std::time::Duration;

use pilotage_crds::{Key, Kind};
use pilotage_dns::{AddressPolicy, Server};

/// The most probes that an agent has under way at once, as a name server and for the hub each.
pub(crate) const MAX_PROBES: usize = 256;

/// The settings of an agent that is a name server of the Embedded zones.
#[derive(Clone)]
pub struct NameServerOptions {
    /// The server, which is listening already.
    pub server: Server,
    /// The IP addresses or the hostname at which resolvers reach it.
    pub addresses: Vec<String>,
    /// The Service in the agent's namespace whose load balancer has those addresses, if they are not given.
    pub service: Option<String>,
}

/// The settings of an agent.
#[derive(Clone)]
pub struct Options {
    /// The Secret in the agent's own cluster that contains its [`Credentials`](crate::Credentials).
    pub credentials: Key,
    /// How often the agent renews its Lease on the hub.
    pub heartbeat: Duration,
    /// The age at which the agent replaces its token.
    pub renew_after: Duration,
    /// The kinds of attached policy that the agent applies, besides [`Kind::ATTACHED`].
    pub attached_kinds: Vec<Kind>,
    /// Which addresses tenants can make the agent probe.
    pub addresses: AddressPolicy,
    /// The name server, if it is on.
    pub name_server: Option<NameServerOptions>,
}

impl Options {
    /// Returns the defaults: a heartbeat every 30 s, and a new token every day.
    pub fn new(credentials: Key) -> Self {
        Self {
            credentials,
            heartbeat: Duration::from_secs(30),
            renew_after: Duration::from_secs(24 * 60 * 60),
            attached_kinds: Vec::new(),
            addresses: AddressPolicy::default(),
            name_server: None,
        }
    }
}
