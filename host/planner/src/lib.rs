//! Decides where Pilotage's gateways go, and in what form. No I/O, no async, no clock of its own.
//!
//! ```text
//! objects ─► Catalog ─┬─ Inputs ───┐
//!                     └─ Observed ─┴► plan ─► Plan ─► Rollout ─► status
//!                                      │       │        └ who still drains, and each cluster's state
//!                      Evaluator, Plugin       └ the clusters, their objects, holds and reasons
//! ```
//!
//! Only [`plan`] and [`Policy::check`] run tenants' code. The hub and the CLI both fill a
//! [`Catalog`] and call them, so a preview cannot disagree with the controller.

mod catalog;
mod class;
pub mod evaluator;
pub mod fleet;
mod gateway;
mod hold;
mod meta;
mod placement;
mod plan;
mod policy;
mod problem;
mod registration;
mod render;
mod rollout;
mod schema;
mod selector;
mod source;
pub mod status;
mod taint;
pub mod text;

pub use catalog::{Catalog, Change, Inputs, Observed, Ownership, Settings, Stored};
pub use class::Class;
pub use gateway::{Gateway, Listener};
pub use hold::Hold;
pub use meta::Meta;
pub use plan::{Detail, Effect, Plan, Target, plan};
pub use policy::{PluginDefinition, Policy};
pub use problem::{Problem, Severity};
pub use registration::Registration;
pub use render::{Parcel, SecretCopy, Step};
pub use rollout::Rollout;
pub use selector::{Selector, check_label};
pub use source::{Lookup, Source};
pub use taint::Taint;
