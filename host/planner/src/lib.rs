//! Decides where Pilotage's gateways go, and in what form. This crate has no I/O, no async and no clock.
//!
//! ```text
//! objects ─► Catalog ─┬─ Inputs ───┐
//!                     └─ Observed ─┴─► plan() ─► Plan ─► Progress ─┬─► route()  DNSRecords and probes
//!                                        ▲                  ▲      └─► status   the status of every kind
//!                               Evaluator, Plugin     agents' reports
//! ```
//!
//! Only [`plan`], [`route`] and [`Policy::check`] run tenants' code. The hub, the webhook and the previews all fill a
//! [`Catalog`] and call these, so a preview cannot disagree with the controller.
//!
//! The modules form layers, and none imports from a later one. To see how a plan is made, start at `pipeline`.

// 1. The vocabulary.
mod edit;
pub mod evaluator;
pub mod fleet;
mod gate;
mod hold;
mod metadata;
mod neighbours;
mod object_data;
mod problem;
mod schema;
mod settings;
pub mod shape;
mod stored;
mod taint;
mod time;

// 2. Each kind of object, parsed and validated on its own.
mod attached;
mod class;
mod crd;
mod gateway;
mod hostnames;
mod plugin;
mod policy;
mod profile;
mod quota;
mod registration;
mod route;
mod usage;
mod zone;

// 3. All the objects together, indexed.
mod catalog;

// 4. The stages that decide, and their result.
mod hooks;
mod plan;
mod precedence;
mod stages;

// 5. What follows from a plan and the clusters' reports.
mod address;
mod causes;
mod decisions;
mod diagnostics;
pub mod difference;
mod dns;
mod progress;
mod removal;
mod shadow;
pub mod status;
mod suppose;
mod verdicts;

// 6. The entry point.
mod pipeline;

pub use attached::Attached;
pub use catalog::{
    Admission, Catalog, Change, Inputs, Observed, Ownership, ReachedGateways, StoredParts, ViewItem, ZoneContent,
};
pub use class::Class;
pub use dns::{Probe, ProbeResult, ProbeResults, Routing, route};
pub use gateway::{Gateway, ListenerSet, PackedGateway};
pub use hold::Hold;
pub use hooks::HookInput;
pub use object_data::{Certificate, Lookup, ObjectData, SECRET_FACTS};
pub use pipeline::plan;
pub use plan::{Diagnostics, Plan};
pub use plugin::{
    ConfigMapEntry, OciPrefix, OciReference, PluginDefinition, PluginError, PluginOrigin, PluginPin, PluginVersion,
};
pub use policy::Policy;
pub use precedence::Effect;
pub use problem::{Problem, Severity};
pub use progress::{PlannedStage, Progress};
pub use registration::Registration;
pub use route::Route;
pub use schema::check_schema;
pub use settings::Settings;
pub use stages::certificates::{Certificates, Issuance};
pub use stages::context::Detail;
pub use stages::listeners::CheckedListener;
pub use stages::placement::{Moves, Placement};
pub use stages::render::{RenderedDelivery, SecretCopy, Step, Steps};
pub use stages::targets::{Target, Targets};
pub use stored::Stored;
pub use taint::Taint;
pub use zone::Zone;
