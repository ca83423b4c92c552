//! The policies, indexed by what they might target.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pilotage_crds::{Key, ObjectId};

use super::index::Index;
use crate::policy::Policy;
use crate::stored::Stored;

#[derive(Default)]
pub(super) struct Policies {
    pub(super) by_id: BTreeMap<ObjectId, Stored<Arc<Policy>>>,
    /// The policies by their namespace and a target's name. The empty name lists those that could target any gateway.
    by_target: Index<Key, ObjectId>,
}

impl Policies {
    pub(super) fn insert(&mut self, stored: Stored<Arc<Policy>>) {
        let id = &stored.item.id;
        for target in index_keys(&stored.item) {
            self.by_target.insert(target, id);
        }
        self.by_id.insert(id.clone(), stored);
    }

    pub(super) fn remove(&mut self, id: &ObjectId) -> Option<Arc<Policy>> {
        let policy = self.by_id.remove(id)?.item;
        for target in index_keys(&policy) {
            self.by_target.remove(&target, id);
        }
        Some(policy)
    }

    /// The policies that might target this gateway: its tenant's own and the shared ones.
    pub(super) fn possibly_targeting(&self, gateway: &Key, hub_namespace: &str) -> impl Iterator<Item = &Arc<Policy>> {
        let keys = [gateway.namespace.as_str(), hub_namespace]
            .into_iter()
            .flat_map(|namespace| [Key::new(namespace, &gateway.name), Key::new(namespace, "")]);
        let ids: BTreeSet<&ObjectId> = keys.flat_map(|key| self.by_target.get(&key)).collect();
        ids.into_iter().filter_map(|id| Some(&self.by_id.get(id)?.item))
    }
}

fn index_keys(policy: &Policy) -> Vec<Key> {
    let namespace = &policy.id.key.namespace;
    match policy.targets.names() {
        Some(names) => names.iter().map(|name| Key::new(namespace, name)).collect(),
        None => vec![Key::new(namespace, "")],
    }
}
