//! Shows what the hub would do with a set of manifests, by running the hub's own planner on them.
//!
//! ```text
//! files ─► manifests ─► Objects ─┬─► Simulation ─► Preview ─┬─► Report
//! a running hub ─► live ─────────┘                          ├─► diff
//!                                                           ├─► Snapshot
//!                                                           └─► policy_test
//! ```
//!
//! Make one [`Simulator`] from the settings. A [`SimulationLoader`] then reads the files and the hub into a
//! [`Simulation`], which plans each gateway as a [`Preview`].
//!
//! This crate parses no flags, prints nothing, and writes nothing to a hub but a tenant's requests for its view.
//! Its functions block, and run tenants' code, so
//! call them outside the async runtime, on a thread with [`pilotage_engine::STACK_BYTES`] of stack.

mod apply;
pub mod diff;
mod finding;
mod kinds;
mod live;
mod loader;
pub mod manifests;
mod objects;
mod plugins;
pub mod policy_test;
mod preview;
mod report;
mod simulation;
mod simulator;
mod snapshot;
mod visibility;
mod what_if;

pub use crate::finding::Finding;
pub use crate::kinds::is_policy;
pub use crate::live::{HubConnection, Viewer};
pub use crate::loader::SimulationLoader;
pub use crate::objects::Objects;
pub use crate::plugins::{PluginOptions, read_plugin_file};
pub use crate::preview::Preview;
pub use crate::report::{GatewayReport, Report, score};
pub use crate::simulation::{Simulation, SimulationInput};
pub use crate::simulator::Simulator;
pub use crate::snapshot::Snapshot;
pub use crate::what_if::WhatIf;
