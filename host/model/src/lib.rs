//! The Kubernetes and Gateway API objects that the planner and the agent read, as types.
//!
//! Objects travel as JSON, so that fields which Pilotage has never heard of reach the clusters unchanged. The types
//! for Gateway API are therefore views that borrow the JSON: each field's name and default is spelt here and nowhere
//! else, and a transform that edits the JSON cannot leave a parsed copy stale.
//!
//! Reading never fails. A field of the wrong type reads as absent, because an invalid object still has to be indexed
//! and told what is wrong with it. The planner validates objects before it acts on them.

pub mod address;
mod gateway;
pub mod hash;
pub mod hostname;
pub mod json;
pub mod label;
mod listener;
mod manifest;
mod meta;
mod metadata_filter;
pub mod properties;
mod quantity;
mod reference;
mod route;
mod selector;
pub mod text;

pub use gateway::{DataReference, GatewaySpec, ReferenceRole};
pub use listener::{AllowedNamespaces, Listener, Protocol, TlsConfig, TlsMode};
pub use manifest::{ManifestExt, StatusExt};
pub use meta::{Meta, NAMESPACE_NAME_LABEL};
pub use metadata_filter::MetadataFilter;
pub use quantity::Quantity;
pub use reference::{ObjectRef, ReferencesExt};
pub use route::{Backend, RouteSpec};
pub use selector::{Requirement, Selector};
