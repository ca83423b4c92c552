//! The catalog's ListenerSets, and which of them their Gateways allow.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Key, Kind};
use pilotage_model::ManifestExt;
use serde_json::Value;

use super::Catalog;
use super::changes::{Change, Scope};
use super::edits::reuse;
use super::index::Index;
use super::ownership::Ownership;
use crate::gateway::{AllowedDomains, CandidateSet, Gateway, ListenerSet};
use crate::stored::Stored;

#[derive(Default)]
pub(super) struct Sets {
    pub(super) by_key: BTreeMap<Key, Stored<Arc<ListenerSet>>>,
    by_parent: Index<Key>,
    pub(super) by_host: Index<String>,
}

/// Whether a ListenerSet's parent allows it to join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// The Gateway is ours, and allows the set.
    Allowed,
    /// The Gateway is ours, and does not allow the set.
    NotAllowed,
    /// No controller manages the Gateway.
    Orphaned,
    /// Another controller manages the Gateway.
    Foreign,
}

impl Catalog {
    /// Every ListenerSet.
    pub fn listener_sets(&self) -> &BTreeMap<Key, Stored<Arc<ListenerSet>>> {
        &self.sets.by_key
    }

    /// Decides whether a set's parent allows it to join.
    pub fn admission(&self, set: &ListenerSet) -> Admission {
        match self.ownership(&set.parent) {
            Ownership::Ours if self.parent_allowing(set).is_some() => Admission::Allowed,
            Ownership::Ours => Admission::NotAllowed,
            Ownership::Foreign(_) => Admission::Foreign,
            Ownership::Nobody => Admission::Orphaned,
        }
    }

    pub(super) fn set_listener_set(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let old = self.sets.by_key.remove(key).map(|stored| stored.item);
        let object = object.filter(|object| !object.is_deleting());
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), ListenerSet::of(object))));
        if let Some(old) = &old {
            self.sets.by_parent.remove(&old.parent, key);
            for host in old.object.hosts() {
                self.sets.by_host.remove(&host.to_owned(), key);
            }
        }
        if let Some(Stored { item: new, .. }) = &new {
            self.sets.by_parent.insert(new.parent.clone(), key);
            for host in new.object.hosts() {
                self.sets.by_host.insert(host.to_owned(), key);
            }
        }
        // A set that is not allowed must not cause any work for the Gateway.
        for set in
            old.iter().chain(new.as_ref().map(|stored| &stored.item)).filter(|set| self.parent_allowing(set).is_some())
        {
            change.object(Kind::Gateway, &set.parent);
            change.push(Scope::Set(set.clone()));
        }
        change.object(Kind::ListenerSet, key);
        self.sets.by_key.extend(new.map(|stored| (key.clone(), stored)));
    }

    /// The Gateway that a set names, if that Gateway allows it.
    pub(super) fn parent_allowing(&self, set: &ListenerSet) -> Option<&Gateway> {
        let (gateway, namespace) = (self.gateways.get(&set.parent)?.item.keep_unpacked(), &set.object.key().namespace);
        let allowed = gateway.spec().listener_set_namespaces();
        allowed.allows(&set.parent.namespace, namespace, || self.namespace_labels(namespace)).then_some(gateway)
    }

    /// The sets that name a gateway, whether or not it allows them.
    pub(super) fn sets_of(&self, gateway: &Key) -> impl Iterator<Item = &Arc<ListenerSet>> + use<'_> {
        self.sets.by_parent.get(gateway).filter_map(|key| Some(&self.sets.by_key.get(key)?.item))
    }

    /// The sets that name a gateway, in order of precedence.
    pub(super) fn candidate_sets(&self, gateway: &Key, includes: impl Fn(&CandidateSet) -> bool) -> Vec<CandidateSet> {
        let candidate = |set: &Arc<ListenerSet>| CandidateSet {
            is_allowed: self.parent_allowing(set).is_some(),
            grants: self.grants_to(&set.object.id),
            set: set.clone(),
        };
        let mut candidates: Vec<_> = self.sets_of(gateway).map(candidate).filter(includes).collect();
        candidates.sort_by(|a, b| a.set.precedence().cmp(&b.set.precedence()));
        candidates
    }

    /// The gateways with a set that may claim this host.
    pub(super) fn claimants_by_set(&self, host: &String) -> Vec<&Key> {
        let may_claim = |set: &&Arc<ListenerSet>| {
            let domains = self.parent_allowing(set).map(|gateway| AllowedDomains::of(gateway).unwrap_or_default());
            domains.is_some_and(|domains| domains.check(&set.object.key().namespace, Some(host)).is_ok())
        };
        let sets = self.sets.by_host.get(host).filter_map(|key| Some(&self.sets.by_key.get(key)?.item));
        sets.filter(may_claim).map(|set| &set.parent).collect()
    }
}
