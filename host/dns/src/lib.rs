//! DNS providers, the embedded name server and the health prober.
//!
//! ```text
//!                                  ┌─ Embedded ───── Server, on UDP and TCP
//! Content ─► record sets ─► sync ──┼─ Route53 ─┬──── edits, guarded by ownership records
//!                             │    ├─ Rfc2136 ─┘
//!                Report ◄─────┘    └─ ExternalDns ── DNSEndpoints
//! ```
//!
//! This crate decides nothing about which addresses a host should have. Every address that a tenant
//! can make it dial passes an [`AddressPolicy`] first.

mod content;
mod desired;
mod edits;
mod embedded;
mod error;
mod external_dns;
mod failover;
mod layout;
mod lookup;
mod name;
mod ownership;
mod prober;
mod provider;
mod provider_check;
mod record;
mod rfc2136;
mod route53;
mod secret;
mod target;
mod text;
mod weights;
mod wire;

pub use content::{Content, Delegation, Host, NameServer};
pub use embedded::{Embedded, Server, ZoneFile};
pub use error::Error;
pub use external_dns::ExternalDns;
pub use failover::Failover;
pub use lookup::Resolver;
pub use ownership::owner_with_installation;
pub use pilotage_egress::{AddressPolicy, ClusterNetwork};
pub use prober::{Health, Probe, ProbeStats, Prober};
pub use provider::{NameStatus, Provider, Report, State, ZoneInfo};
pub use rfc2136::{Rfc2136, Rfc2136Config};
pub use route53::{Route53, Route53Config};
pub use target::Target;

type Result<T, E = Error> = std::result::Result<T, E>;
