//! Real local API servers and data planes for trying and testing Pilotage.
//!
//! ```text
//! etcd ─┬─ hub-apiserver ─────── hub-controller-manager
//!       ├─ cluster-1-apiserver ─ cluster-1-traefik, on 127.0.0.11
//!       └─ cluster-2-apiserver ─ cluster-2-traefik, on 127.0.0.12
//! ```
//!
//! These are the names of the processes. All listen on loopback only. Everything about a sandbox is
//! in its folder, so any program can [attach](Sandbox::attach) to it or [end](Sandbox::down) it.
//! Deleting the folder ends it too. This crate knows nothing of Pilotage's own resources.

mod control;
mod crds;
mod error;
mod folder;
mod identity;
mod install;
mod network;
mod pki;
mod processes;
mod programs;
mod ready;
mod sandbox;
mod seed_objects;
mod servers;
mod up;
mod watchdog;

pub use error::Error;
pub use sandbox::Sandbox;
pub use up::Options;

/// The hub's name, for the methods that take the name of the hub or of a cluster.
pub const HUB: &str = "hub";

/// The GatewayClass, and the IngressClass, that each cluster's data plane serves.
pub const GATEWAY_CLASS: &str = "traefik";

/// Gateway API's group.
const GATEWAY_GROUP: &str = "gateway.networking.k8s.io";

type Result<T, E = Error> = std::result::Result<T, E>;
