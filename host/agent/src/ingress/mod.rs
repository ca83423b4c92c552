//! The Ingress controller, which serves virtual Gateways by delegating to the cluster's own ingress controller.
//!
//! An Ingress whose class is that of a virtual Gateway is an *original*. For each original the controller keeps a
//! *copy* with the class of the *delegate*, and beside the copy a Secret with the listener's key. It then writes the
//! addresses that the delegate gives the copy into the original's status.
//!
//! ```text
//! session ── DesiredGateways ──► controller ──► IngressClasses, copies, Secrets, the originals' status
//!         ◄─ DelegationStatus ──┘
//! ```
//!
//! The controller has a loop of its own, so that a thousand Ingresses delay no Gateway. It watches nothing while there
//! is neither a virtual Gateway nor anything to clean up.

mod cache;
mod controller;
mod gateway;
mod manifests;
mod reconciler;
mod resource;
mod routing;
mod status;
mod sync;
#[cfg(test)]
mod tests;

pub(crate) use self::controller::{Channels, task};
pub(crate) use self::gateway::{DesiredGateways, VirtualGateway};
pub use self::manifests::DELEGATED_BY;
