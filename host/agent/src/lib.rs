//! The agent, which runs in each cluster. It pulls its mailbox from the hub, applies it and reports back.
//!
//! The agent runs no tenant code, and the hub never calls it. While the hub is unreachable, the agent repairs drift
//! and removes nothing.
//!
//! ```text
//!          hub                              agent                               cluster
//!
//! Deliveries, Secrets ──watch──► session ──► delivery ──apply, prune──► Gateways, Secrets, policies
//! Deliveries' status  ◄─write───  │   │
//!                                 │   └────► ingress ───apply, prune──► copies of Ingresses
//! ZoneCopies          ──watch──► name_server ──store──────────────────► ConfigMaps
//! ProbeSets           ◄─verdicts─ probes
//! Lease               ◄─renew─── heartbeat ◄── properties ◄───watch─── Nodes, GatewayClasses, a ConfigMap
//! ```
//!
//! `startup` waits for credentials, and then runs these parts side by side. The two reconcilers, `delivery` and
//! `ingress`, reach the cluster only through the trait in `cluster_api`, so their tests need no API server.

mod apply_result;
mod cluster_api;
mod credentials;
mod delivery;
mod field_manager;
mod heartbeat;
mod ingress;
mod kinds;
mod lease;
mod manifest;
mod name_server;
mod options;
mod probes;
mod properties;
mod references;
mod session;
mod startup;
mod withdrawals;

pub use crate::credentials::{Credentials, TOKEN_LIFETIME, token_lifetime};
pub use crate::ingress::DELEGATED_BY;
pub use crate::lease::VERSION_ANNOTATION;
pub use crate::options::{NameServerOptions, Options};
pub use crate::startup::run;
