//! What a plan gives one cluster.

use std::sync::Arc;

use pilotage_crds::{Baseline, DeliveryGateway, DeliverySpec, ObjectId, PreviousRevision};

use crate::fleet::Cluster;
use crate::gateway::{DeliveredListener, Gateway};
use crate::hold::Blocker;
use crate::stages::listeners::CheckedListener;
use crate::stages::render::{RenderedDelivery, Steps};

/// The DNS weight of a cluster whose policy gives it none.
pub(crate) const DEFAULT_WEIGHT: u8 = 100;

/// A cluster that has, or is to get, the gateway.
pub struct Target {
    /// The cluster.
    pub cluster: Arc<Cluster>,
    /// The cluster's placement score.
    pub score: f64,
    /// The cluster's DNS weight.
    pub weight: u8,
    /// What the cluster gets. This is `None` if it is denied, or if a failure, a guardrail or a rollout keeps back
    /// its first Delivery.
    pub rendered: Option<Arc<RenderedDelivery>>,
    /// The transform hook, step by step, under [`Detail::Explain`].
    pub steps: Steps,
    pub(crate) index: u32,
    pub(crate) was_placed: bool,
    /// Whether this is a shared cluster on which the tenant may have none of the gateway's listeners.
    pub(crate) is_denied: bool,
    /// Why the cluster keeps its last good Delivery instead of getting a new one.
    pub(crate) blocker: Option<Blocker>,
    /// The revision that the cluster is to end with, if its Delivery had another when the plan was made.
    pub(crate) update: Option<Update>,
    /// Why a rollout keeps the cluster at an earlier revision.
    pub(crate) kept: Option<Kept>,
    pub(crate) previous: Option<Box<PreviousRevision>>,
    pub(crate) baseline: Option<Box<Baseline>>,
}

/// A change from one revision to another, in one cluster.
pub(crate) struct Update {
    pub(crate) revision: String,
    pub(crate) impact: Impact,
}

/// What a new revision can do to the requests that a cluster serves, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Impact {
    /// It only adds listeners or routes.
    OnlyAdds,
    ChangesMetadata,
    ChangesSpec,
    /// A new class or namespace, for which the data plane is made anew.
    ReplacesDataPlane,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kept {
    /// The cluster's stage has not come.
    Waiting,
    /// The rollout has failed, or was undone.
    Held,
}

impl Target {
    /// The spec of the cluster's Delivery.
    pub fn delivery(&self, gateway: &Gateway) -> Option<DeliverySpec> {
        let (rendered, key) = (self.rendered.as_ref()?, gateway.key());
        Some(DeliverySpec {
            gateway: DeliveryGateway {
                namespace: key.namespace.clone(),
                name: key.name.clone(),
                generation: rendered.generation,
            },
            cluster: self.cluster.name.clone(),
            objects: rendered.objects.clone(),
            parts: Vec::new(),
            names: rendered.names.clone(),
            delivered_secrets_only: rendered.delivered_secrets_only,
            transformed_by: rendered.transformed_by.clone(),
            delegation: rendered.delegation.clone(),
            revision: rendered.revision.clone(),
            shared_transforms: rendered.shared_transforms.clone(),
            merged_sets: rendered.merged_sets.clone(),
            route_selectors: rendered.route_selectors.clone(),
            previous: self.previous.clone(),
            baseline: self.baseline.clone(),
        })
    }

    /// Whether a stored Delivery already equals what [`Self::delivery`] would return.
    pub fn is_delivered_by(&self, delivery: &DeliverySpec) -> bool {
        self.rendered.as_ref().is_some_and(|rendered| {
            (rendered.generation, &self.cluster.name, &rendered.transformed_by, &rendered.delegation)
                == (delivery.gateway.generation, &delivery.cluster, &delivery.transformed_by, &delivery.delegation)
                && (&rendered.objects, &rendered.names, rendered.delivered_secrets_only)
                    == (&delivery.objects, &delivery.names, delivery.delivered_secrets_only)
                && (&rendered.revision, &rendered.shared_transforms, &rendered.merged_sets)
                    == (&delivery.revision, &delivery.shared_transforms, &delivery.merged_sets)
                && rendered.route_selectors == delivery.route_selectors
                && (&self.previous, &self.baseline) == (&delivery.previous, &delivery.baseline)
                && delivery.parts.is_empty()
        })
    }

    /// Whether what the cluster is to get may be written over its stored Delivery. If parts of that are missing, anything
    /// that was made from it lacks routes which the cluster still serves.
    pub fn may_replace(&self, stored: &DeliverySpec) -> bool {
        stored.parts.is_empty() || (self.blocker.is_none() && self.kept.is_none())
    }

    /// The cluster's listeners that have this hostname.
    pub(crate) fn listeners_of(&self, host: Option<&str>) -> &[DeliveredListener] {
        self.rendered.as_ref().map_or(&[], |rendered| rendered.listeners_of(host))
    }

    /// Whether a failure keeps the cluster's copy of this set or attached policy as it was.
    pub(crate) fn keeps_old_copy(&self, id: &ObjectId) -> bool {
        self.is_held() || self.rendered.as_ref().is_some_and(|rendered| rendered.old_copies.contains(id))
    }

    /// Whether nothing is known of what the cluster serves, because it is held and its Delivery is missing.
    pub(crate) fn is_unknown(&self) -> bool {
        self.rendered.is_none() && !self.is_denied
    }

    pub(crate) fn has_listener(&self, listener: &CheckedListener) -> bool {
        self.listeners_of(listener.hostname.as_deref()).iter().any(|delivered| delivered.name == listener.name)
    }

    /// Whether a failure keeps the cluster at its last good Delivery, or without any.
    pub fn is_held(&self) -> bool {
        matches!(self.blocker, Some(Blocker::Held(_))) || self.kept == Some(Kept::Held)
    }

    /// The revision that the cluster is to end with, or `None` if it has no rendering of its own to get.
    pub(crate) fn wanted_revision(&self) -> Option<&String> {
        match &self.update {
            Some(update) => Some(&update.revision),
            None if self.blocker.is_some() => None,
            None => self.rendered.as_ref().map(|rendered| &rendered.revision),
        }
    }
}
