//! One cluster's share of a plan.

use std::sync::Arc;

use pilotage_crds::{DeliveryGateway, DeliverySpec, ObjectId};

use crate::fleet::Cluster;
use crate::gateway::{Gateway, Listener};
use crate::hold::Stop;
use crate::render::{Delivered, Parcel, Step};

/// A cluster that has, or is to get, the gateway.
#[non_exhaustive]
pub struct Target {
    /// The cluster.
    pub cluster: Arc<Cluster>,
    /// Its score.
    pub score: f64,
    /// Its share of DNS answers.
    pub weight: u8,
    /// What it gets. `None` when a transform fails and there is no last good Delivery.
    pub parcel: Option<Arc<Parcel>>,
    /// The transform hook, step by step, under [`Detail::Explain`].
    pub steps: Vec<Step>,
    pub(crate) index: u32,
    pub(crate) was_placed: bool,
    /// Whether it is a shared cluster on which none of the gateway's listeners may be.
    pub(crate) is_barred: bool,
    /// Why the parcel is the last good one rather than a new one.
    pub(crate) stop: Option<Stop>,
}

impl Target {
    /// The spec of its Delivery.
    pub fn delivery(&self, gateway: &Gateway) -> Option<DeliverySpec> {
        let (parcel, key) = (self.parcel.as_ref()?, gateway.key());
        Some(DeliverySpec {
            gateway: DeliveryGateway {
                namespace: key.namespace.clone(),
                name: key.name.clone(),
                generation: parcel.generation,
            },
            cluster: self.cluster.name.clone(),
            objects: parcel.objects.clone(),
            names: parcel.names.clone(),
            delivered_secrets_only: parcel.delivered_secrets_only,
            transformed_by: parcel.transformed_by.clone(),
            delegation: parcel.delegation.clone(),
        })
    }

    /// Whether this Delivery already says what [`Self::delivery`] would.
    pub fn is_delivered_by(&self, delivery: &DeliverySpec) -> bool {
        self.parcel.as_ref().is_some_and(|parcel| {
            (parcel.generation, &self.cluster.name, &parcel.transformed_by, &parcel.delegation)
                == (delivery.gateway.generation, &delivery.cluster, &delivery.transformed_by, &delivery.delegation)
                && (&parcel.objects, &parcel.names, parcel.delivered_secrets_only)
                    == (&delivery.objects, &delivery.names, delivery.delivered_secrets_only)
        })
    }

    /// The listeners with this hostname in what it gets.
    pub(crate) fn listeners_of(&self, host: Option<&str>) -> &[Delivered] {
        self.parcel.as_ref().map_or(&[], |parcel| parcel.listeners_of(host))
    }

    /// Whether a failure keeps its copy of a set or an attached policy as it was.
    pub(crate) fn holds(&self, follower: &ObjectId) -> bool {
        self.is_held() || self.parcel.as_ref().is_some_and(|parcel| parcel.held.contains(follower))
    }

    pub(crate) fn has_listener(&self, listener: &Listener) -> bool {
        self.listeners_of(listener.hostname.as_deref()).iter().any(|delivered| delivered.name == listener.name)
    }

    /// Whether a failure keeps it at its last good Delivery, or without one.
    pub fn is_held(&self) -> bool {
        matches!(self.stop, Some(Stop::Held(_)))
    }
}
