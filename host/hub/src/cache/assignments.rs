//! An index of what the hub has asked agents to do besides Deliveries: to serve a zone, or to probe a gateway.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use pilotage_crds::{AgentVerdict, Key, ProbeSet, ProbeSetSpec, names};
use pilotage_model::ManifestExt;
use serde::Deserialize;
use serde_json::Value;

/// The objects of one kind in the mailboxes. Each belongs to one zone or gateway, and a mailbox has one for each.
pub(crate) struct Assignments<T> {
    by_owner: HashMap<Key, BTreeMap<String, Arc<T>>>,
    owner_of: HashMap<Key, Key>,
}

impl<T> Default for Assignments<T> {
    fn default() -> Self {
        Self { by_owner: HashMap::new(), owner_of: HashMap::new() }
    }
}

impl<T> Assignments<T> {
    /// An owner's objects, by mailbox.
    pub(crate) fn of(&self, owner: &Key) -> BTreeMap<String, Arc<T>> {
        self.by_owner.get(owner).cloned().unwrap_or_default()
    }

    /// Stores or removes an object, and returns the owners that the change affects.
    pub(super) fn set(&mut self, key: &Key, new: Option<(Key, T)>) -> Vec<Key> {
        let old = self.owner_of.remove(key);
        if let Some(owner) = &old
            && self.by_owner.get_mut(owner).is_some_and(|all| all.remove(&key.namespace).is_some() && all.is_empty())
        {
            self.by_owner.remove(owner);
        }
        let new = new.filter(|(owner, _)| names::is_mailbox(&key.namespace) && key.name == names::delivery(owner));
        let new = new.map(|(owner, item)| {
            self.owner_of.insert(key.clone(), owner.clone());
            self.by_owner.entry(owner.clone()).or_default().insert(key.namespace.clone(), Arc::new(item));
            owner
        });
        old.into_iter().chain(new).collect()
    }
}

/// What the hub keeps of a ZoneCopy.
pub(crate) struct StoredCopy {
    pub(crate) metadata: Value,
    /// A digest of the content, if the copy has any.
    pub(crate) digest: Option<String>,
    /// Whether the agent has served this or an earlier generation.
    pub(crate) was_served: bool,
    /// Whether the agent serves this generation.
    pub(crate) is_served: bool,
}

impl StoredCopy {
    /// Returns the copy with the key of its ManagedZone.
    pub(super) fn of(object: &Value) -> Option<(Key, Self)> {
        let served = &object.status()["observedGeneration"];
        let copy = Self {
            metadata: object.metadata().clone(),
            digest: object.spec()["content"].as_str().map(|content| names::digest([content])),
            was_served: served.is_number(),
            is_served: served.is_number() && *served == object.metadata()["generation"],
        };
        Some((object.source()?, copy))
    }
}

/// What the hub keeps of a ProbeSet.
pub(crate) struct StoredProbes {
    pub(crate) metadata: Value,
    pub(crate) spec: ProbeSetSpec,
    /// The agent's verdicts, by the probe's id. Those that nobody asked for are dropped, since a tenant may run the agent.
    pub(crate) verdicts: HashMap<String, AgentVerdict>,
}

impl StoredProbes {
    /// Returns the probes with the key of their Gateway. A status that cannot be read counts as none.
    pub(super) fn of(object: &Value) -> Option<(Key, Self)> {
        let spec = ProbeSetSpec::deserialize(object.spec()).ok()?;
        let asked: HashSet<_> = spec.probes.iter().map(|probe| &probe.id).collect();
        let reported = ProbeSet::deserialize(object).ok().and_then(|set| set.status).unwrap_or_default().verdicts;
        let verdicts = reported.into_iter().filter(|it| asked.contains(&it.id)).map(|it| (it.id.clone(), it)).collect();
        Some((Key::parse(&spec.gateway)?, Self { metadata: object.metadata().clone(), spec, verdicts }))
    }
}
