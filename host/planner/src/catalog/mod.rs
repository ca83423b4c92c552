//! An index of the hub's objects, from which each gateway's [`Inputs`] and [`Observed`] state are read. The hub fills
//! it from watches, and previews fill it from files.

mod attached;
mod changes;
mod clusters;
mod deliveries;
mod dns;
mod edits;
mod index;
mod inputs;
mod observed;
mod ownership;
mod policies;
mod proposal;
mod quota;
mod reservations;
mod routes;
mod sets;
mod view;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::RwLock;
use pilotage_crds::{Delivery, GatewayPlacement, Key, ObjectId, PolicyKind};
use pilotage_model::{Meta, NAMESPACE_NAME_LABEL};

use self::attached::Attachments;
pub use self::attached::ReachedGateways;
pub use self::changes::Change;
use self::clusters::Clusters;
pub use self::deliveries::StoredParts;
use self::dns::Dns;
pub use self::dns::ZoneContent;
pub use self::inputs::Inputs;
pub use self::observed::Observed;
pub use self::ownership::Ownership;
use self::policies::Policies;
pub(crate) use self::reservations::ReservationRequests;
use self::reservations::ReservationTable;
pub(crate) use self::routes::CandidateRoutes;
use self::routes::Routes;
pub use self::sets::Admission;
use self::sets::Sets;
pub use self::view::ViewItem;
use crate::class::Class;
use crate::evaluator::PluginState;
use crate::fleet::Fleet;
use crate::gateway::{Grant, PackedGateway};
use crate::plugin::PluginDefinition;
use crate::policy::Policy;
use crate::problem::Problem;
use crate::quota::Ledger;
use crate::registration::Registration;
use crate::settings::Settings;
use crate::stored::Stored;

/// The hub's objects.
#[derive(Default)]
pub struct Catalog {
    settings: Arc<Settings>,
    namespaces: HashMap<String, Meta>,
    dns: Dns,
    classes: BTreeMap<String, Stored<Arc<Class>>>,
    gateways: BTreeMap<Key, Stored<Arc<PackedGateway>>>,
    /// The gateways that have the annotation `pilotage.dev/requires`.
    requiring: BTreeSet<Key>,
    sets: Sets,
    routes: Routes,
    attachments: Attachments,
    clusters: Clusters,
    policies: Policies,
    plugins: BTreeMap<Key, Stored<Result<PluginDefinition, Problem>>>,
    plugin_states: BTreeMap<Key, PluginState>,
    grants: BTreeMap<Key, Vec<Grant>>,
    /// The ReferenceGrants, by each namespace that they grant something to.
    grants_by_user: index::Index<String>,
    placements: BTreeMap<Key, Arc<GatewayPlacement>>,
    /// The Deliveries by gateway, and then by mailbox.
    deliveries: BTreeMap<Key, BTreeMap<String, Arc<Delivery>>>,
    delivered_gateways: BTreeMap<Key, Key>,
    /// The parts of the Deliveries by gateway, and then by mailbox.
    parts: BTreeMap<Key, BTreeMap<String, StoredParts>>,
    gateways_of_parts: HashMap<Key, Key>,
    mailbox_uids: HashSet<String>,
    reservation_table: Arc<RwLock<ReservationTable>>,
    ledger: Ledger,
    over_quota: BTreeMap<ObjectId, Problem>,
    /// The objects that fit their quota again, but of which only a stub is stored.
    unread: HashSet<ObjectId>,
}

impl Catalog {
    /// An empty catalog.
    pub fn new(settings: Settings) -> Self {
        Self { settings: Arc::new(settings), ..Self::default() }
    }

    /// The hub's settings.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every Gateway, ours or not.
    pub fn gateways(&self) -> &BTreeMap<Key, Stored<Arc<PackedGateway>>> {
        &self.gateways
    }

    /// Every GatewayClass, by name.
    pub fn classes(&self) -> &BTreeMap<String, Stored<Arc<Class>>> {
        &self.classes
    }

    /// Every policy.
    pub fn policies(&self) -> &BTreeMap<ObjectId, Stored<Arc<Policy>>> {
        &self.policies.by_id
    }

    /// Every Plugin.
    pub fn plugins(&self) -> &BTreeMap<Key, Stored<Result<PluginDefinition, Problem>>> {
        &self.plugins
    }

    /// Every cluster, by the key of its Secret. The Secret itself may have vanished.
    pub fn registrations(&self) -> &BTreeMap<Key, Registration> {
        &self.clusters.registrations
    }

    /// The key of the cluster that this mailbox belongs to, while that cluster is registered.
    pub fn cluster_of_mailbox(&self, mailbox: &str) -> Option<&Key> {
        self.clusters.of_mailbox(mailbox)
    }

    /// A Namespace's metadata.
    pub fn namespace(&self, name: &str) -> Option<&Meta> {
        self.namespaces.get(name)
    }

    /// The clusters that the gateways of this namespace can use.
    pub fn fleet(&self, namespace: &str) -> Arc<Fleet> {
        let shared = self.settings.shared_cluster_namespace();
        if namespace != shared && self.is_tenant(namespace) {
            self.clusters.fleet(&[namespace, shared])
        } else {
            self.clusters.fleet(&[namespace])
        }
    }

    /// Our gateways that a policy applies to.
    pub fn targets(&self, policy: &Policy) -> Vec<Key> {
        let found = self.reach(policy).filter(|gateway| self.applies(policy, gateway));
        found.filter(|gateway| self.is_ours(gateway)).cloned().collect()
    }

    /// The Gateways that a tenant's policy names in `targetRefs` and that do not exist.
    pub fn missing_targets(&self, policy: &Policy) -> Vec<Key> {
        if policy.shared || !self.judges_policies_in(&policy.id.key.namespace) {
            return Vec::new();
        }
        let named = policy.targets.names().into_iter().flatten();
        let named = named.map(|name| Key::new(&policy.id.key.namespace, name));
        named.filter(|gateway| !self.gateways.contains_key(gateway)).collect()
    }

    /// The Gateways that a tenant's policy targets and that are not ours, each with the reason.
    pub fn foreign_targets(&self, policy: &Policy) -> Vec<(Key, String)> {
        if policy.shared {
            return Vec::new();
        }
        let found = self.reach(policy).filter(|gateway| self.applies(policy, gateway));
        found.filter_map(|key| Some((key.clone(), self.why_not_ours(key)?))).collect()
    }

    fn grants_to(&self, user: &ObjectId) -> Vec<Grant> {
        let granted = self.grants_by_user.get(&user.key.namespace).flat_map(|key| &self.grants[key]);
        granted.filter(|grant| grant.is_for(user)).cloned().collect()
    }

    fn is_selected(&self, namespace: &str) -> bool {
        let selector = &self.settings.namespace_selector;
        selector.requirements().is_empty() || selector.matches(&self.namespace_labels(namespace))
    }

    fn namespace_labels(&self, namespace: &str) -> BTreeMap<String, String> {
        // An API server gives every Namespace this label, so a Namespace that is missing from a preview's files has it
        // too.
        let mut labels = self.namespaces.get(namespace).map(|meta| meta.labels.clone()).unwrap_or_default();
        labels.insert(NAMESPACE_NAME_LABEL.into(), namespace.to_owned());
        labels
    }

    fn is_tenant(&self, namespace: &str) -> bool {
        self.rights(namespace).is_tenant()
    }

    /// The gateways that a policy could apply to.
    fn reach<'a>(&'a self, policy: &'a Policy) -> Box<dyn Iterator<Item = &'a Key> + 'a> {
        let namespace = &policy.id.key.namespace;
        match policy.targets.names() {
            _ if policy.shared => Box::new(self.gateways.keys()),
            Some(names) => Box::new(
                names.iter().filter_map(move |name| Some(self.gateways.get_key_value(&Key::new(namespace, name))?.0)),
            ),
            None => Box::new(in_namespace(&self.gateways, namespace).map(|(key, _)| key)),
        }
    }

    /// Whether a policy applies to one of the gateways that it could apply to. If its targets cannot be read, it
    /// applies where it did last time.
    fn applies(&self, policy: &Policy, gateway: &Key) -> bool {
        let Some(stored) = self.gateways.get(gateway) else { return false };
        let namespace_labels = self.namespace_labels(&gateway.namespace);
        policy.targets.include(&gateway.name, stored.item.labels(), &namespace_labels).unwrap_or_else(|| {
            let key = &policy.id.key;
            let last = self.placements.get(gateway).map(|last| &last.spec);
            match policy.kind {
                // Shared policies of these kinds restrict tenants, so a broken one fails closed and applies everywhere.
                PolicyKind::Placement | PolicyKind::Transform if policy.shared => true,
                PolicyKind::Placement => {
                    last.and_then(|last| last.decided_by.as_ref()).is_some_and(|by| by.policy == key.name)
                }
                PolicyKind::Transform => {
                    let mut deliveries = self.deliveries.get(gateway).into_iter().flat_map(BTreeMap::values);
                    deliveries.any(|delivery| delivery.spec.transformed_by.contains(&key.to_string()))
                }
                PolicyKind::Certificate | PolicyKind::Health | PolicyKind::Rollout => {
                    last.is_some_and(|last| last.followed.contains(&policy.id.to_string()))
                }
            }
        })
    }
}

fn in_namespace<'a, T>(map: &'a BTreeMap<Key, T>, namespace: &'a str) -> impl Iterator<Item = (&'a Key, &'a T)> {
    map.range(Key::new(namespace, "")..).take_while(move |(key, _)| key.namespace == namespace)
}
