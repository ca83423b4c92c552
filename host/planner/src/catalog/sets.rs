//! The catalog's ListenerSets, and which of them their Gateways let in.

use std::collections::BTreeMap;
use std::sync::Arc;

use pilotage_crds::{Key, Kind};
use serde_json::Value;

use super::changes::{Change, Scope};
use super::edits::reuse;
use super::index::Index;
use super::{Catalog, Ownership, Stored};
use crate::gateway::{Applicant, Domains, Gateway, ListenerSet, admits};

#[derive(Default)]
pub(super) struct Sets {
    pub(super) by_key: BTreeMap<Key, Stored<Arc<ListenerSet>>>,
    by_parent: Index<Key>,
    pub(super) by_host: Index<String>,
}

/// How a ListenerSet stands with its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// The Gateway is ours, and lets it in.
    Allowed,
    /// The Gateway is ours, and does not.
    NotAllowed,
    /// No controller has the Gateway.
    Orphaned,
    /// Another controller has it.
    Foreign,
}

impl Catalog {
    /// Every ListenerSet.
    pub fn listener_sets(&self) -> &BTreeMap<Key, Stored<Arc<ListenerSet>>> {
        &self.sets.by_key
    }

    /// How a set stands with its parent.
    pub fn admission(&self, set: &ListenerSet) -> Admission {
        match self.ownership(&set.parent) {
            Ownership::Ours if self.host_of(set).is_some() => Admission::Allowed,
            Ownership::Ours => Admission::NotAllowed,
            Ownership::Foreign(_) => Admission::Foreign,
            Ownership::Nobody => Admission::Orphaned,
        }
    }

    pub(super) fn set_listener_set(&mut self, key: &Key, object: Option<&Value>, change: &mut Change) {
        let old = self.sets.by_key.remove(key).map(|stored| stored.item);
        let object = object.filter(|object| object["metadata"]["deletionTimestamp"].is_null());
        let new = object.map(|object| Stored::new(object, reuse(old.clone(), ListenerSet::of(object))));
        if let Some(old) = &old {
            self.sets.by_parent.remove(&old.parent, key);
            old.object.hosts().for_each(|host| self.sets.by_host.remove(&host.to_owned(), key));
        }
        if let Some(Stored { item: new, .. }) = &new {
            self.sets.by_parent.insert(new.parent.clone(), key);
            new.object.hosts().for_each(|host| self.sets.by_host.insert(host.to_owned(), key));
        }
        // One that is not let in costs its Gateway nothing.
        for set in old.iter().chain(new.as_ref().map(|stored| &stored.item)).filter(|set| self.host_of(set).is_some()) {
            change.object(Kind::Gateway, &set.parent);
            change.push(Scope::Set(set.clone()));
        }
        change.object(Kind::ListenerSet, key);
        self.sets.by_key.extend(new.map(|stored| (key.clone(), stored)));
    }

    /// The Gateway of a set, if that lets it in.
    pub(super) fn host_of(&self, set: &ListenerSet) -> Option<&Gateway> {
        let (gateway, namespace) = (&*self.gateways.get(&set.parent)?.item, &set.object.key().namespace);
        let allowed = &gateway.spec()["allowedListeners"]["namespaces"];
        admits(allowed, &set.parent.namespace, namespace, || self.namespace_labels(namespace)).then_some(gateway)
    }

    /// The sets that name a gateway, whether or not it lets them in.
    pub(super) fn sets_of(&self, gateway: &Key) -> impl Iterator<Item = &Arc<ListenerSet>> + use<'_> {
        self.sets.by_parent.get(gateway).filter_map(|key| Some(&self.sets.by_key.get(key)?.item))
    }

    /// By precedence. On a hub, those that are not let in are told so apart from the plan, so that no
    /// stranger can have a gateway planned again.
    pub(super) fn applicants(&self, gateway: &Key) -> Vec<Applicant> {
        let applicant = |set: &Arc<ListenerSet>| Applicant {
            is_allowed: self.host_of(set).is_some(),
            grants: self.grants_to(&set.object.id),
            set: set.clone(),
        };
        let applicants = self.sets_of(gateway).map(applicant).filter(|it| it.is_allowed || self.settings.offline);
        let mut applicants: Vec<_> = applicants.collect();
        applicants.sort_by(|a, b| a.set.precedence().cmp(&b.set.precedence()));
        applicants
    }

    /// The gateways with a set that may claim this host.
    pub(super) fn claimants_by_set(&self, host: &String) -> Vec<&Key> {
        let may_claim = |set: &&Arc<ListenerSet>| {
            let domains = self.host_of(set).map(|gateway| Domains::of(gateway).unwrap_or_default());
            domains.is_some_and(|domains| domains.refuses(&set.object.key().namespace, Some(host)).is_none())
        };
        let sets = self.sets.by_host.get(host).filter_map(|key| Some(&self.sets.by_key.get(key)?.item));
        sets.filter(may_claim).map(|set| &set.parent).collect()
    }
}
