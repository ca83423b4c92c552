//! The Delivery reconciler, which keeps the cluster's objects as the mailbox's Deliveries describe them.
//!
//! It reads the Deliveries and the cluster's objects from a [`Cache`], and never talks to the hub. It does not write or
//! delete an object that it did not make, unless an annotation hands that object over. Virtual Gateways are left to
//! the `ingress` module.

mod apply;
mod apply_pass;
mod backends;
mod cache;
mod claims;
mod limitador;
mod live_object;
mod namespaces;
mod observed_status;
mod orphans;
mod ownership;
mod parsed;
mod prune;
mod retention;
mod route_report;
mod status;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use jiff::Timestamp;
use pilotage_client::Error;
use pilotage_crds::{DeliveryStatus, Key, Kind, ObjectId};

use self::apply::Applier;
pub(crate) use self::apply_pass::ApplyResults;
use self::backends::Backends;
pub(crate) use self::cache::{Cache, Watch};
use self::live_object::LiveObject;
pub(crate) use self::observed_status::ObservedStatus;
use self::orphans::OrphanReporter;
pub(crate) use self::orphans::{ORPHAN_MESSAGE, ORPHAN_REASON};
pub(crate) use self::ownership::Marks;
pub(crate) use self::parsed::ParsedDelivery;
pub(crate) use self::status::delivery_status;
use crate::apply_result::ApplyResult;
use crate::cluster_api::ClusterApi;
use crate::withdrawals::Withdrawn;

pub(crate) struct DeliveryReconciler<C> {
    /// Writes as the hub's field manager.
    cluster: C,
    pub(crate) marks: Marks,
    pub(crate) cache: Cache,
    applier: Applier<C>,
    backends: Backends,
    orphans: OrphanReporter,
}

impl<C: ClusterApi> DeliveryReconciler<C> {
    /// `kinds` are the kinds to apply, in order.
    pub(crate) fn new(cluster: &C, marks: Marks, kinds: Vec<Kind>) -> Self {
        let manager = marks.instance.field_manager();
        Self {
            cluster: cluster.managed_by(&manager),
            marks,
            cache: Cache::new(kinds),
            applier: Applier::new(cluster.managed_by(&manager)),
            backends: Backends::default(),
            orphans: OrphanReporter::default(),
        }
    }

    /// Applies every object that is missing or has drifted.
    pub(crate) async fn apply(&mut self) -> ApplyResults {
        let entries = self.cache.deliveries.values().flat_map(|delivery| &delivery.entries);
        self.backends.refresh(&self.cluster, entries.flat_map(|entry| &entry.services).collect()).await;
        apply_pass::apply_all(&mut self.cache, &mut self.applier, &self.marks, &self.backends).await
    }

    /// Whether some route's application is awaited, which no watch would announce.
    pub(crate) fn awaits_backends(&self) -> bool {
        self.backends.awaits_any()
    }

    /// Builds the status of a Delivery from the `results` of its objects.
    pub(crate) fn status(
        &self,
        delivery: &ParsedDelivery,
        results: Vec<ApplyResult>,
        now: Timestamp,
    ) -> DeliveryStatus {
        let observe = |index| self.cache.applied_object(&self.marks, delivery, index).map(LiveObject::status);
        let routes = route_report::report(delivery, &results, observe, &self.backends);
        DeliveryStatus { routes, ..delivery_status(delivery, results, observe, now) }
    }

    /// Returns the objects that must outlast their Delivery's edit, because a part of that edit is not applied yet.
    pub(crate) fn still_in_use(&self, results: &ApplyResults) -> BTreeSet<ObjectId> {
        retention::used_by_previous_versions(&self.cache, results)
    }

    /// Returns the hub's keys of the gateways that this mailbox applied, and that have no Delivery.
    pub(crate) fn undelivered_gateways(&self) -> BTreeSet<Key> {
        prune::undelivered_gateways(&self.cache, &self.marks, &[]).into_values().collect()
    }

    /// Whether [`Self::prune`] would have anything to remove, going by the cache alone.
    pub(crate) fn has_unwanted_objects(&self, still_in_use: &BTreeSet<ObjectId>, withdrawn: &Withdrawn) -> bool {
        !prune::unwanted_objects(&self.cache, &self.marks, &[], still_in_use, withdrawn).is_empty()
    }

    /// Removes the objects that neither the cached Deliveries nor the freshly `listed` ones ask for.
    pub(crate) async fn prune(
        &mut self,
        listed: &[ParsedDelivery],
        still_in_use: &BTreeSet<ObjectId>,
        withdrawn: &Withdrawn,
    ) -> Result<(), Error> {
        let unwanted = prune::unwanted_objects(&self.cache, &self.marks, listed, still_in_use, withdrawn);
        prune::remove_all(&self.cluster, &mut self.cache, &self.marks, unwanted).await
    }

    /// Records an Event on each Gateway that another mailbox has left behind.
    pub(crate) async fn report_orphans(&mut self) -> Result<(), Error> {
        self.orphans.report(&self.cluster, &self.cache, &self.marks).await
    }

    /// Whether the cluster has anything that this mailbox applied.
    pub(crate) fn has_objects(&self) -> bool {
        self.cache.objects.iter().any(|(id, live)| match id.kind {
            Kind::Limitador => limitador::has_our_storage(live, &self.marks.agent_manager),
            _ => self.marks.owns(live),
        })
    }
}
