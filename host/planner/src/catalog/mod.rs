//! Everything that is known of the hub, indexed. The hub fills it from watches, the CLI from files.

mod attached;
mod changes;
mod clusters;
mod commons;
mod dns;
mod edits;
mod index;
mod inputs;
mod observed;
mod ownership;
mod policies;
mod proposal;
mod quota;
mod sets;
mod settings;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use parking_lot::RwLock;
use pilotage_crds::{Delivery, GatewayPlacement, Key, Kind, ObjectId};
use serde_json::Value;

use self::attached::Attachments;
pub use self::attached::Reach;
pub use self::changes::Change;
use self::clusters::Clusters;
pub(crate) use self::commons::{Asked, Commons};
use self::dns::Dns;
pub use self::dns::ZoneContent;
pub use self::inputs::Inputs;
pub use self::observed::Observed;
pub use self::ownership::Ownership;
use self::policies::Policies;
pub use self::sets::Admission;
use self::sets::Sets;
pub use self::settings::Settings;
use crate::class::Class;
use crate::evaluator::PluginState;
use crate::fleet::Fleet;
use crate::gateway::{Gateway, Grant};
use crate::meta::{Meta, NAME_LABEL};
use crate::policy::{PluginDefinition, Policy};
use crate::problem::Problem;
use crate::quota::Ledger;
use crate::registration::Registration;

/// An object: what bears on decisions, and what the hub needs in order to write to it.
#[derive(Clone)]
#[non_exhaustive]
pub struct Stored<T> {
    /// Its metadata.
    pub meta: Meta,
    /// Its status.
    pub status: Value,
    /// The rest.
    pub item: T,
}

impl<T> Stored<T> {
    fn new(object: &Value, item: T) -> Self {
        Self { meta: Meta::of(object), status: object["status"].clone(), item }
    }
}

/// The hub's objects.
#[derive(Default)]
pub struct Catalog {
    settings: Arc<Settings>,
    namespaces: HashMap<String, Meta>,
    dns: Dns,
    classes: BTreeMap<String, Stored<Arc<Class>>>,
    gateways: BTreeMap<Key, Stored<Arc<Gateway>>>,
    /// The gateways that wait for policies by name.
    requiring: BTreeSet<Key>,
    sets: Sets,
    attachments: Attachments,
    clusters: Clusters,
    policies: Policies,
    plugins: BTreeMap<Key, Stored<Result<PluginDefinition, Problem>>>,
    plugin_states: BTreeMap<Key, PluginState>,
    grants: BTreeMap<Key, Vec<Grant>>,
    placements: BTreeMap<Key, Arc<GatewayPlacement>>,
    /// By gateway, then by mailbox.
    deliveries: BTreeMap<Key, BTreeMap<String, Arc<Delivery>>>,
    delivered_gateways: BTreeMap<Key, Key>,
    mailbox_uids: HashSet<String>,
    book: Arc<RwLock<commons::Book>>,
    ledger: Ledger,
    over_quota: BTreeMap<ObjectId, Problem>,
    /// The stubs of objects that fit their quota again.
    unread: HashSet<ObjectId>,
}

impl Catalog {
    /// An empty catalog.
    pub fn new(settings: Settings) -> Self {
        Self { settings: Arc::new(settings), ..Self::default() }
    }

    /// The settings that it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Every Gateway, ours or not.
    pub fn gateways(&self) -> &BTreeMap<Key, Stored<Arc<Gateway>>> {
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

    /// Every cluster, by the key of its Secret. That may be missing.
    pub fn registrations(&self) -> &BTreeMap<Key, Registration> {
        &self.clusters.registrations
    }

    /// The cluster Secret that this mailbox belongs to, while that is registered.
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

    /// What a tenant's policy names in `targetRefs` that does not exist.
    pub fn missing_targets(&self, policy: &Policy) -> Vec<Key> {
        let is_ours = !policy.shared && self.answers_for(&policy.id.key.namespace);
        let named = policy.targets.names().filter(|_| is_ours).into_iter().flatten();
        let named = named.map(|name| Key::new(&policy.id.key.namespace, name));
        named.filter(|gateway| !self.gateways.contains_key(gateway)).collect()
    }

    /// The Gateways that a tenant's policy targets, and that are not ours, each with why.
    pub fn foreign_targets(&self, policy: &Policy) -> Vec<(Key, String)> {
        if policy.shared {
            return Vec::new();
        }
        let found = self.reach(policy).filter(|gateway| self.applies(policy, gateway));
        found.filter_map(|key| Some((key.clone(), self.why_not_ours(key)?))).collect()
    }

    fn grants_to(&self, user: &ObjectId) -> Vec<Grant> {
        let is_meant = |grant: &&Grant| grant.from_kind == user.kind && grant.from == user.key.namespace;
        self.grants.values().flatten().filter(is_meant).cloned().collect()
    }

    fn is_selected(&self, namespace: &str) -> bool {
        let selector = &self.settings.namespace_selector;
        selector.requirements().is_empty() || selector.matches(&self.namespace_labels(namespace))
    }

    fn namespace_labels(&self, namespace: &str) -> BTreeMap<String, String> {
        // A Namespace always has this label, also one that is not among the files.
        let mut labels = self.namespaces.get(namespace).map(|meta| meta.labels.clone()).unwrap_or_default();
        labels.insert(NAME_LABEL.into(), namespace.to_owned());
        labels
    }

    fn is_tenant(&self, namespace: &str) -> bool {
        self.entitlement(namespace).is_tenant()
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

    /// Whether a policy applies to a gateway within its reach.
    fn applies(&self, policy: &Policy, gateway: &Key) -> bool {
        let Some(stored) = self.gateways.get(gateway) else { return false };
        let namespace_labels = self.namespace_labels(&gateway.namespace);
        policy.targets.include(&gateway.name, &stored.item.labels, &namespace_labels).unwrap_or_else(|| {
            let key = &policy.id.key;
            let last = self.placements.get(gateway).map(|last| &last.spec);
            match policy.id.kind {
                // These bind tenants, so one that may apply admits nothing new.
                Kind::PlacementPolicy | Kind::TransformPolicy if policy.shared => true,
                Kind::PlacementPolicy => {
                    last.and_then(|last| last.decided_by.as_ref()).is_some_and(|by| by.policy == key.name)
                }
                Kind::TransformPolicy => {
                    let mut deliveries = self.deliveries.get(gateway).into_iter().flat_map(BTreeMap::values);
                    deliveries.any(|delivery| delivery.spec.transformed_by.contains(&key.to_string()))
                }
                _ => last.is_some_and(|last| last.followed.contains(&policy.id.to_string())),
            }
        })
    }
}

fn in_namespace<'a, T>(map: &'a BTreeMap<Key, T>, namespace: &'a str) -> impl Iterator<Item = (&'a Key, &'a T)> {
    map.range(Key::new(namespace, "")..).take_while(move |(key, _)| key.namespace == namespace)
}
