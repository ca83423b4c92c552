//! Decides where Pilotage's gateways go, and in what form. No I/O, no async, no clock of its own.
//!
//! ```text
//! objects ─► Catalog ─┬─ Inputs ───┐
//!                     └─ Observed ─┴► plan ─► Plan ─► Rollout ─► route, status
//!                                      │       │        └ who still drains, and each cluster's state
//!                      Evaluator, Plugin       └ the clusters, their objects, holds and reasons
//! ```
//!
//! Only [`plan`], [`route`] and [`Policy::check`] run tenants' code. The hub and the CLI both fill a
//! [`Catalog`] and call them, so a preview cannot disagree with the controller.

mod attached;
mod auth;
mod catalog;
mod certificate;
mod class;
pub mod difference;
mod dns;
pub mod evaluator;
pub mod fleet;
mod gateway;
mod hold;
mod hostnames;
mod meta;
mod placement;
mod plan;
mod policy;
mod precedence;
mod problem;
mod proof;
mod quota;
mod registration;
mod removal;
mod render;
mod rollout;
mod schema;
mod selector;
mod shadow;
mod source;
pub mod status;
mod taint;
pub mod text;
mod usage;
mod wait;
mod zone;

pub use attached::Attached;
pub use catalog::{Admission, Catalog, Change, Inputs, Observed, Ownership, Reach, Settings, Stored, ZoneContent};
pub use certificate::Issuance;
pub use class::Class;
pub use dns::{Probe, Routing, Verdict, Verdicts, is_address, route};
pub use gateway::{Gateway, Listener, ListenerSet};
pub use hold::Hold;
pub use meta::Meta;
pub use plan::{Detail, Plan, Target, plan};
pub use policy::Policy;
pub use policy::plugin::*;
pub use precedence::Effect;
pub use problem::{Problem, Severity};
pub use registration::Registration;
pub use render::{HubJobs, Parcel, SecretCopy, Step};
pub use rollout::Rollout;
pub use schema::check_schema;
pub use selector::{Selector, check_label};
pub use source::{Certificate, Lookup, Source};
pub use taint::Taint;
pub use zone::Zone;
