//! Reserves what gateways compete for: names on the shared clusters, bytes within a tenant's quotas, and the places
//! that later gateways see as taken.
//!
//! Plans are made in parallel, so each plan records what it asked for and the answers that it got. The plan counts only
//! once [`Catalog::reserve`] has found that those answers are still true.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use jiff::Timestamp;
use parking_lot::RwLock;
use pilotage_crds::{DeliverySpec, Key, Kind, names};

use super::Catalog;
use super::changes::Change;
use crate::gateway::DeliveredListener;
use crate::hostnames::{ClaimRequest, ClaimState, Claims, Denial, DomainOwners};
use crate::neighbours::{Neighbourhood, Neighbours, Resident};
use crate::settings::Settings;
use crate::usage::{ExceededQuota, QuotaRequest, Usage, delivery_bytes};

#[derive(Default)]
pub(super) struct ReservationTable {
    pub(super) claims: Claims,
    usage: Usage,
    neighbourhood: Neighbourhood,
    /// The names that each gateway's plan has reserved.
    reserved: HashMap<Key, Vec<String>>,
    /// The names in each Delivery to a shared cluster.
    delivered: HashMap<Key, Vec<String>>,
    /// The gateways that were refused a name or bytes, and are planned again when some are freed.
    waiting: BTreeSet<Key>,
}

impl ReservationTable {
    fn replace_names(&mut self, gateway: &Key, state: ClaimState, old: &[String], new: &[String], change: &mut Change) {
        let (competitors, has_released) = self.claims.replace(gateway, state, old, new);
        let waiting = if has_released { &self.waiting } else { &BTreeSet::new() };
        for other in competitors.iter().chain(waiting).filter(|other| *other != gateway) {
            change.object(Kind::Gateway, other);
        }
    }

    fn requeue_waiting(&self, gateway: &Key, change: &mut Change) {
        let siblings = self.waiting.range(Key::new(&gateway.namespace, "")..);
        let siblings = siblings.take_while(|other| other.namespace == gateway.namespace);
        for other in siblings.filter(|other| *other != gateway) {
            change.object(Kind::Gateway, other);
        }
    }
}

/// A plan's handle on the reservations. They change while the plan is made, so they are ignored when inputs are
/// compared.
#[derive(Clone)]
pub(crate) struct Reservations {
    owners: Arc<DomainOwners>,
    table: Arc<RwLock<ReservationTable>>,
}

impl PartialEq for Reservations {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The names and bytes that a plan asked for, with the answers.
#[derive(Default)]
pub(crate) struct ReservationRequests {
    pub(crate) names: BTreeMap<ClaimRequest, Option<Denial>>,
    pub(crate) quota_requests: Vec<QuotaRequest>,
    pub(crate) exceeded: BTreeMap<String, ExceededQuota>,
}

impl Reservations {
    pub(crate) fn deny(&self, gateway: &Key, request: &ClaimRequest) -> Option<Denial> {
        self.table.read().claims.deny(&self.owners, &gateway.namespace, request)
    }

    pub(crate) fn check_quota(
        &self,
        settings: &Settings,
        gateway: &Key,
        quota_requests: &[QuotaRequest],
    ) -> BTreeMap<String, ExceededQuota> {
        self.table.read().usage.check_quota(settings, gateway, quota_requests)
    }

    pub(crate) fn neighbours(&self, gateway: &Key) -> Neighbours {
        self.table.read().neighbourhood.seen_by(gateway)
    }

    /// Whether a gateway still has the neighbours with this digest, if it has read any.
    pub(crate) fn confirms_neighbours(&self, gateway: &Key, digest: Option<u64>) -> bool {
        digest.is_none_or(|digest| self.neighbours(gateway).digest() == digest)
    }

    /// Whether these requests would still get the same answers.
    pub(crate) fn confirms(&self, settings: &Settings, gateway: &Key, requests: &ReservationRequests) -> bool {
        let ReservationRequests { names, quota_requests, exceeded } = requests;
        names.iter().all(|(request, answer)| self.deny(gateway, request) == *answer)
            && self.check_quota(settings, gateway, quota_requests) == *exceeded
    }
}

impl Catalog {
    pub(crate) fn reservations(&self) -> Reservations {
        Reservations { owners: self.accepted_zones().owners.clone(), table: self.reservation_table.clone() }
    }

    /// Reserves a plan's names and bytes. Returns `None` if another plan has changed the answers in the meantime.
    pub(crate) fn reserve(
        &self,
        gateway: &Key,
        requests: &ReservationRequests,
        claimed: Vec<String>,
    ) -> Option<Change> {
        if !self.reservations().confirms(&self.settings, gateway, requests) {
            return None;
        }
        let ReservationRequests { names, quota_requests, exceeded } = requests;
        let granted = quota_requests.iter().filter(|request| !exceeded.contains_key(&request.cluster.mailbox));
        let granted = granted.map(|request| (&request.cluster.mailbox, request.bytes)).collect();
        let waits = !exceeded.is_empty() || names.values().any(Option::is_some);
        Some(self.set_reservation(gateway, claimed, &granted, waits))
    }

    /// Shows a plan's clusters to later gateways, or with `None` those of the stored decision. `is_reader` says whether
    /// the plan has read the earlier ones.
    pub(crate) fn announce(&self, gateway: &Key, clusters: Option<Vec<String>>, is_reader: bool) -> Change {
        let mut change = Change::default();
        self.edit_resident(gateway, &mut change, |resident| resident.planned = clusters);
        self.reservation_table.write().neighbourhood.set_reader(gateway, is_reader);
        change
    }

    pub(super) fn edit_resident(&self, gateway: &Key, change: &mut Change, edit: impl FnOnce(&mut Resident)) {
        for reader in self.reservation_table.write().neighbourhood.edit(gateway, edit) {
            change.object(Kind::Gateway, &reader);
        }
    }

    /// The earlier gateways that this one sees, each with its clusters.
    pub fn neighbours(&self, gateway: &Key) -> BTreeMap<String, Vec<String>> {
        let table = self.reservation_table.read();
        let placed = table.neighbourhood.before(gateway).filter(|(_, clusters)| !clusters.is_empty());
        placed.map(|(name, clusters)| (name.clone(), clusters.to_vec())).collect()
    }

    /// Supposes that a gateway is on these clusters and is older than any other, whether or not it exists.
    pub fn suppose_neighbour(&self, gateway: &Key, clusters: Vec<String>) {
        self.edit_resident(gateway, &mut Change::default(), |resident| {
            (resident.created, resident.planned) = (Some(Timestamp::MIN), Some(clusters));
        });
    }

    /// The gateways whose placement this one can read.
    pub fn predecessors(&self, gateway: &Key) -> Vec<Key> {
        let table = self.reservation_table.read();
        table.neighbourhood.before(gateway).map(|(name, _)| Key::new(&gateway.namespace, name)).collect()
    }

    /// Releases what a gateway's plan has reserved.
    pub fn unreserve(&self, gateway: &Key) -> Change {
        let released = self.set_reservation(gateway, Vec::new(), &HashMap::new(), false);
        [released, self.announce(gateway, None, false)].into_iter().collect()
    }

    /// Releases what all plans have reserved.
    pub fn unreserve_all(&self) {
        let table = self.reservation_table.read();
        let gateways: Vec<Key> = self.gateways.keys().chain(table.reserved.keys()).cloned().collect();
        drop(table);
        for gateway in &gateways {
            self.unreserve(gateway);
        }
    }

    fn set_reservation(
        &self,
        gateway: &Key,
        names: Vec<String>,
        bytes: &HashMap<&String, usize>,
        waits: bool,
    ) -> Change {
        let (mut table, mut change) = (self.reservation_table.write(), Change::default());
        let old = table.reserved.remove(gateway).unwrap_or_default();
        table.replace_names(gateway, ClaimState::Decided, &old, &names, &mut change);
        if !names.is_empty() {
            table.reserved.insert(gateway.clone(), names);
        }
        if table.usage.reserve(gateway, bytes) {
            table.requeue_waiting(gateway, &mut change);
        }
        if waits {
            table.waiting.insert(gateway.clone());
        } else {
            table.waiting.remove(gateway);
        }
        change
    }

    pub(super) fn record_placement(&self, gateway: &Key, old: &[String], new: &[String], change: &mut Change) {
        self.reservation_table.write().replace_names(gateway, ClaimState::Decided, old, new, change);
    }

    /// Records the names and the size of a gateway's current Delivery in this mailbox.
    pub(super) fn record_delivery(&self, gateway: &Key, mailbox: &str, change: &mut Change) {
        let spec = self.deliveries.get(gateway).and_then(|all| all.get(mailbox)).map(|delivery| &delivery.spec);
        let is_shared = || {
            self.clusters
                .of_mailbox(mailbox)
                .is_some_and(|key| key.namespace == self.settings.shared_cluster_namespace())
        };
        let names = match spec {
            Some(DeliverySpec { names: Some(names), .. }) => names.clone(),
            // A Delivery that was stored without a list of names claims the hostnames of its listeners.
            Some(spec) if is_shared() => spec
                .objects
                .iter()
                .flat_map(DeliveredListener::all_in)
                .map(|(host, _)| host)
                .filter(|host| !host.is_empty())
                .collect(),
            _ => Vec::new(),
        };
        let (mut table, key) = (self.reservation_table.write(), Key::new(mailbox, names::delivery(gateway)));
        let old = table.delivered.remove(&key).unwrap_or_default();
        table.replace_names(gateway, ClaimState::Delivered, &old, &names, change);
        if !names.is_empty() {
            table.delivered.insert(key, names);
        }
        let bytes = spec.map_or(0, |spec| delivery_bytes(&spec.objects, spec.names.as_ref()));
        if table.usage.set_delivered(gateway, mailbox, bytes) {
            table.requeue_waiting(gateway, change);
        }
    }
}
