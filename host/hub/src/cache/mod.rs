//! The hub's copy of the API server's objects: the planner's catalog, and a few indexes for what the planner does not
//! read. It is filled from the watches and from the answers to our own writes, and rebuilt on every start.
//!
//! One lock covers the catalog and the indexes, so a reader never sees an update in one and not in another. It must be
//! a mutex and not a read-write lock: `Catalog::reserve` takes `&self`, but checks and claims in two steps.

mod assignments;
mod burst;
mod certificates;
mod decisions;
mod mailboxes;
mod secret_copies;
mod unsynced;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use pilotage_client::{Update, Versions};
use pilotage_crds::names::{self, Instance};
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Catalog, Change, ObjectData, Observed, Settings};
use serde_json::Value;

use self::assignments::Assignments;
pub(crate) use self::assignments::{StoredCopy, StoredProbes};
use self::burst::Burst;
use self::certificates::Certificates;
pub(crate) use self::certificates::{authority_key, installation_id};
use self::decisions::Decisions;
use self::mailboxes::Mailboxes;
pub(crate) use self::mailboxes::{AgentLease, Mailbox, NamespacePhase, registration_digest};
use self::secret_copies::SecretCopies;
use self::unsynced::UnsyncedDeliveries;
use crate::kinds::{self, WatchedKind};
use crate::plans::Plans;
use crate::queue::Queues;
use crate::sources::Sources;
use crate::work::Work;

pub(crate) struct Cache {
    contents: Mutex<Contents>,
    instance: Instance,
    /// The key of the embedded CA's Secret.
    authority: Key,
    sources: Arc<Sources>,
    plans: Arc<Plans>,
    queues: Arc<Queues>,
}

pub(crate) struct Contents {
    pub(crate) catalog: Catalog,
    pub(crate) mailboxes: Mailboxes,
    pub(crate) secret_copies: SecretCopies,
    pub(crate) certificates: Certificates,
    pub(crate) decisions: Decisions,
    pub(crate) zone_copies: Assignments<StoredCopy>,
    pub(crate) probe_sets: Assignments<StoredProbes>,
    pub(crate) unsynced: UnsyncedDeliveries,
    pub(crate) burst: Burst,
    versions: HashMap<Kind, Versions>,
    /// `Some` while lists are coming in, at the start of the process and of each term.
    listing: Option<Listing>,
    /// When the last listing ended. No work of a term starts before that.
    listed_at: Timestamp,
}

/// Keeps all work back until every kind is listed. Unknown is not empty: a gateway that was planned before the clusters
/// are listed would lose them all.
#[derive(Default)]
struct Listing {
    awaited: BTreeSet<Kind>,
    changes: Vec<Change>,
    work: BTreeSet<Work>,
}

/// What an update from a watch has led to.
pub(crate) struct Applied {
    /// What the caller has to queue.
    pub(crate) work: BTreeSet<Work>,
    pub(crate) is_listing: bool,
    /// Whether this update completed the first list of the last kind.
    pub(crate) completed_first_lists: bool,
}

impl Contents {
    /// Whether every kind has been listed once. Until then, the absence of an object means nothing.
    pub(crate) fn is_listed(&self) -> bool {
        self.versions.values().all(Versions::is_listed)
    }

    /// Whether lists are awaited, after which everything is reconciled.
    pub(crate) fn is_listing(&self) -> bool {
        self.listing.is_some()
    }

    /// Whether the watch of this kind is connected right now.
    pub(crate) fn is_watching(&self, kind: Kind) -> bool {
        self.versions.get(&kind).is_some_and(Versions::is_live)
    }

    /// Whether the CRD of an optional kind is installed.
    pub(crate) fn is_installed(&self, kind: Kind) -> bool {
        self.versions.get(&kind).is_some_and(Versions::is_installed)
    }

    /// The cluster and the Lease of a mailbox whose agent is one of the zones' name servers. A tenant's own cluster never
    /// is, whatever its agent says, because the zones have every tenant's hosts.
    pub(crate) fn name_server(&self, mailbox: &str) -> Option<(&Key, &AgentLease)> {
        let (cluster, lease) =
            (self.catalog.cluster_of_mailbox(mailbox)?, self.mailboxes.get(mailbox)?.lease.as_ref()?);
        let is_shared = cluster.namespace == self.catalog.settings().shared_cluster_namespace();
        (is_shared && lease.name_server.is_some() && !lease.is_closing).then_some((cluster, lease))
    }

    pub(crate) fn lost_watches(&self) -> usize {
        self.versions.values().filter(|versions| !versions.is_live()).count()
    }

    fn forget_version(&mut self, id: &ObjectId) {
        if let Some(versions) = self.versions.get_mut(&id.kind) {
            versions.forget(&id.key);
        }
    }
}

impl Cache {
    pub(crate) fn new(settings: Settings, sources: Arc<Sources>, plans: Arc<Plans>, queues: Arc<Queues>) -> Self {
        let (instance, authority) = (settings.instance(), authority_key(&settings));
        let kinds: BTreeSet<Kind> = kinds::watches(&settings).into_iter().map(|(kind, _)| kind).collect();
        let contents = Contents {
            catalog: Catalog::new(settings),
            mailboxes: Mailboxes::default(),
            secret_copies: SecretCopies::default(),
            certificates: Certificates::default(),
            decisions: Decisions::default(),
            zone_copies: Assignments::default(),
            probe_sets: Assignments::default(),
            unsynced: UnsyncedDeliveries::default(),
            burst: Burst::default(),
            versions: kinds.iter().map(|kind| (*kind, Versions::default())).collect(),
            listing: Some(Listing { awaited: kinds, ..Listing::default() }),
            listed_at: Timestamp::UNIX_EPOCH,
        };
        Self { contents: Mutex::new(contents), instance, authority, sources, plans, queues }
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock()
    }

    /// Locks the cache, for a caller that needs only the catalog.
    pub(crate) fn catalog(&self) -> MappedMutexGuard<'_, Catalog> {
        MutexGuard::map(self.lock(), |contents| &mut contents.catalog)
    }

    /// What the hub and the agents have stored about a gateway, as of now.
    pub(crate) fn observed(&self, gateway: &Key) -> Observed {
        let contents = self.lock();
        let mut observed = contents.catalog.observed(gateway);
        observed.failed_issuances = contents.certificates.failures_in(&gateway.namespace);
        (observed.now, observed.leading_since) = (Timestamp::now(), contents.listed_at);
        observed
    }

    /// Makes the cache wait for a new list of every kind. When the lists are in, everything is reconciled.
    pub(crate) fn await_new_lists(&self) {
        let contents = &mut *self.lock();
        for versions in contents.versions.values_mut() {
            versions.invalidate();
        }
        contents.listing.get_or_insert_default().awaited.extend(contents.versions.keys());
    }

    pub(crate) fn apply_watch_update(&self, kind: Kind, update: Update) -> Applied {
        let contents = &mut *self.lock();
        let awaited_first_lists = matches!(update, Update::Listed(_)) && !contents.is_listed();
        let work = self.apply(contents, kind, update);
        Applied {
            work,
            is_listing: contents.is_listing(),
            completed_first_lists: awaited_first_lists && contents.is_listed(),
        }
    }

    /// Stores the API server's answer to our own write, and queues what that affects.
    pub(crate) fn record_write(&self, kind: Kind, object: Value) {
        let work = self.apply(&mut self.lock(), kind, Update::Written(object));
        self.queues.add_all(work);
    }

    /// Removes an object that we have deleted, and queues what that affects.
    pub(crate) fn record_deletion(&self, id: &ObjectId) {
        let work = {
            let contents = &mut *self.lock();
            contents.forget_version(id);
            self.store(contents, id, None)
        };
        self.queues.add_all(work);
    }

    /// Stores an object in place of its stub, unless the watch has delivered the object meanwhile.
    pub(crate) fn replace_stub(&self, id: &ObjectId, object: Value) {
        let work = {
            let contents = &mut *self.lock();
            if !contents.catalog.is_unread(id) {
                return;
            }
            contents.forget_version(id);
            self.apply(contents, id.kind, Update::Found(object))
        };
        self.queues.add_all(work);
    }

    fn apply(&self, contents: &mut Contents, kind: Kind, update: Update) -> BTreeSet<Work> {
        let mut work = BTreeSet::new();
        if let Update::Listed(keys) = &update {
            if let Some(listing) = &mut contents.listing {
                listing.awaited.remove(&kind);
            }
            work.extend(self.sources.invalidate_unless_listed(kind, keys));
            if kind == Kind::Lease && !contents.is_watching(kind) {
                contents.mailboxes.restart_silence_timers();
            }
        }
        let was_installed = contents.is_installed(kind);
        let changes = contents.versions.get_mut(&kind).map(|versions| versions.admit(update)).unwrap_or_default();
        if WatchedKind::of(kind) == Some(WatchedKind::Decision) && !was_installed && contents.is_installed(kind) {
            work.extend(contents.catalog.gateways().keys().cloned().map(Work::Gateway));
        }
        for (key, object) in changes {
            work.extend(self.store(contents, &ObjectId::new(kind, key), object));
        }
        if let Some(listing) = contents.listing.take_if(|listing| listing.awaited.is_empty()) {
            contents.listed_at = Timestamp::now();
            work.extend(self.work_after_listing(&contents.catalog, listing));
        }
        if let Some(listing) = &mut contents.listing {
            listing.work.append(&mut work);
        }
        work
    }

    fn work_after_listing(&self, catalog: &Catalog, listing: Listing) -> BTreeSet<Work> {
        tracing::info!(gateways = catalog.gateways().len(), "every kind is listed");
        let mut work = listing.work;
        work.extend(Work::for_objects(catalog.affected(&listing.changes.into_iter().collect())));
        work.insert(Work::Authority(self.authority.clone()));
        // The catalog reports no change for a cluster that is listed again as it was.
        for (key, registration) in catalog.registrations() {
            work.insert(Work::Registration(key.clone()));
            if let Some(cluster) = &registration.cluster {
                work.insert(Work::Mailbox(cluster.mailbox.clone()));
            }
        }
        work
    }

    /// Adds, replaces or removes one object, and returns the work that the change causes.
    fn store(&self, contents: &mut Contents, id: &ObjectId, mut object: Option<Value>) -> BTreeSet<Work> {
        if let Some(metadata) = object.as_mut().and_then(|object| object["metadata"].as_object_mut()) {
            metadata.remove("managedFields");
        }
        let mut work: BTreeSet<Work> = self.sources.invalidate(id).into_iter().collect();
        work.extend(self.update_indexes(contents, id, object.as_ref()));
        let mut change = contents.catalog.set(id, object.as_ref());
        if let Some(listing) = &mut contents.listing {
            listing.changes.push(change);
        } else {
            if let Some(fleet_change) = change.take_fleets() {
                contents.burst.add(fleet_change);
            }
            work.extend(Work::for_objects(contents.catalog.affected(&change)));
        }
        work
    }

    fn update_indexes(&self, contents: &mut Contents, id: &ObjectId, object: Option<&Value>) -> Vec<Work> {
        let Some(kind) = WatchedKind::of(id.kind) else { return Vec::new() };
        let key = &id.key;
        let ours = object.filter(|object| object["metadata"]["labels"][names::INSTANCE] == self.instance.id());
        let mut work = Vec::new();
        match kind {
            WatchedKind::Namespace => {
                if key.name == self.authority.namespace {
                    contents.certificates.set_hub_namespace(object);
                    work.push(Work::Authority(self.authority.clone()));
                }
                work.extend(contents.mailboxes.set_namespace(&key.name, ours));
            }
            WatchedKind::RoleBinding => work.extend(contents.mailboxes.set_role_binding(key, ours)),
            WatchedKind::Lease => {
                let name_server = |contents: &Contents| {
                    contents.name_server(&key.namespace).map(|(_, lease)| (lease.name_server.clone(), lease.is_silent))
                };
                let before = name_server(contents);
                work.extend(contents.mailboxes.set_lease(key, ours));
                if name_server(contents) != before {
                    work.extend(contents.catalog.zones().keys().cloned().map(Work::Zone));
                }
            }
            WatchedKind::ZoneCopy => {
                work.extend(contents.zone_copies.set(key, ours.and_then(StoredCopy::of)).into_iter().map(Work::Zone));
            }
            WatchedKind::ProbeSet => {
                let gateways = contents.probe_sets.set(key, ours.and_then(StoredProbes::of));
                work.extend(gateways.into_iter().map(Work::Gateway));
            }
            WatchedKind::Certificate => {
                let has_new_failure_state = contents.certificates.set_certificate(key, ours);
                if has_new_failure_state {
                    work.extend(self.plans.gateways_using(key).into_iter().map(Work::Gateway));
                }
                work.push(Work::Certificate(key.clone()));
            }
            WatchedKind::Secret => {
                work.extend(self.sources.invalidate(&ObjectData::all_tls_in(&key.namespace)));
                contents.certificates.set_secret(key, ours);
                if ours.is_some_and(|secret| secret["metadata"]["labels"][names::ISSUED].is_string()) {
                    work.push(Work::Certificate(key.clone()));
                }
                if *key == self.authority {
                    contents.certificates.set_authority(object);
                    work.push(Work::Authority(key.clone()));
                    // This Secret has the installation's id, which zones put in their ownership records.
                    work.extend(contents.catalog.zones().keys().cloned().map(Work::Zone));
                }
                work.extend(contents.secret_copies.set(key, ours).into_iter().map(Work::Gateway));
            }
            WatchedKind::Delivery => contents.unsynced.set(key, object),
            WatchedKind::Decision => {
                work.extend(
                    contents.decisions.set(id, ours, contents.catalog.settings()).into_iter().map(Work::Gateway),
                );
            }
            WatchedKind::TenantView => work.extend(object.map(|_| Work::TenantView(key.clone()))),
            WatchedKind::ConfigMap
            | WatchedKind::GatewayClass
            | WatchedKind::Gateway
            | WatchedKind::ListenerSet
            | WatchedKind::Route
            | WatchedKind::ClusterProfile
            | WatchedKind::DeliveryPart
            | WatchedKind::ReferenceGrant
            | WatchedKind::Policy(_)
            | WatchedKind::AttachedPolicy
            | WatchedKind::Plugin
            | WatchedKind::ManagedZone
            | WatchedKind::DNSRecord
            | WatchedKind::GatewayPlacement => {}
        }
        work
    }

    /// Queues the gateways that each burst of changes to clusters affects, once the burst is over. This never returns.
    pub(crate) async fn flush_bursts(&self) {
        let timer = self.lock().burst.timer();
        loop {
            timer.until_burst_ends().await;
            self.queues.add_all(self.end_burst());
        }
    }

    /// Returns the gateways whose plans have read something that the burst has changed.
    fn end_burst(&self) -> Vec<Work> {
        let affected = {
            let contents = &mut *self.lock();
            let change = contents.burst.take();
            contents.catalog.affected(&change)
        };
        Work::for_objects(affected).filter(|work| !self.has_current_plan(work)).collect()
    }

    fn has_current_plan(&self, work: &Work) -> bool {
        let Work::Gateway(gateway) = work else { return false };
        let catalog = self.catalog();
        // A reconcile that is under way may be about to store a plan of the clusters as they were.
        !self.queues.is_active(work)
            && self.plans.get(gateway).zip(catalog.inputs(gateway)).is_some_and(|(old, inputs)| old.revalidate(&inputs))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{TestHub, cluster_secret};

    #[tokio::test]
    async fn a_burst_queues_a_gateway_only_if_its_plan_has_read_what_changed() {
        let hub = TestHub::leader();
        hub.add_cluster("eu").await;
        let (work, context) = (hub.add_gateway(), &hub.hub.context);
        hub.settle(&work).await;
        let label = |key: &str| {
            context.queues.main.clear();
            hub.apply(&cluster_secret("eu"), json!({"metadata": {"labels": {key: "cluster"}}}));
            context.queues.add_all(context.cache.end_burst());
            context.queues.is_pending(&work)
        };
        assert!(!label("owner"));
        // No plan reads this label, but the first cluster that has it gives the gateway a ClusterDecision.
        assert!(label(names::ARGO_SECRET_TYPE));
        assert!(label("name"));
    }
}
