//! What differs between two versions of a fleet. All the gateways of the fleet ask, so it is worked out once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Cluster, Fleet, stable_hash};

/// The changes to clusters that a plan may or may not have read. Keys are hashed as in [`Reads`](super::Reads).
#[derive(Debug, Default)]
pub(super) struct Changes {
    /// The keys of the labels and annotations that differ.
    pub(super) keys: BTreeSet<u64>,
    /// The clusters whose labels or annotations differ.
    pub(super) rows: BTreeSet<u32>,
    pub(super) properties: BTreeSet<u64>,
    pub(super) property_rows: BTreeSet<u32>,
    /// Whether some agent has begun or ceased to report properties.
    pub(super) awaits_properties: bool,
}

impl Changes {
    fn between(old: &Fleet, new: &Fleet) -> Option<Self> {
        if old.clusters.len() != new.clusters.len() {
            return None;
        }
        let mut changes = Self::default();
        for (index, (old, new)) in
            (0..).zip(old.clusters.iter().zip(&new.clusters)).filter(|(_, (old, new))| old != new)
        {
            let Cluster {
                name,
                labels,
                annotations,
                properties,
                awaits_properties,
                shared,
                ready,
                taints,
                mailbox,
                absence,
            } = &**old;
            if (name, shared, ready, taints, mailbox, absence)
                != (&new.name, &new.shared, &new.ready, &new.taints, &new.mailbox, &new.absence)
            {
                return None;
            }
            for key in changed_keys(labels, &new.labels).chain(changed_keys(annotations, &new.annotations)) {
                changes.keys.insert(key);
                changes.rows.insert(index);
            }
            for key in changed_keys(properties, &new.properties) {
                changes.properties.insert(key);
                changes.property_rows.insert(index);
            }
            changes.awaits_properties |= *awaits_properties != new.awaits_properties;
        }
        Some(changes)
    }
}

impl Fleet {
    /// What has changed since an earlier version, or `None` if that includes something that every plan reads.
    pub(super) fn changes_since(&self, old: &Arc<Self>) -> Option<Arc<Changes>> {
        let mut known = self.changes.lock();
        known.retain(|(version, _)| version.strong_count() > 0);
        if let Some((_, changes)) = known.iter().find(|(version, _)| version.as_ptr() == Arc::as_ptr(old)) {
            return changes.clone();
        }
        let changes = Changes::between(old, self).map(Arc::new);
        known.push((Arc::downgrade(old), changes.clone()));
        changes
    }
}

fn changed_keys<'a>(old: &'a BTreeMap<String, String>, new: &'a BTreeMap<String, String>) -> impl Iterator<Item = u64> {
    old.keys().chain(new.keys()).filter(|key| old.get(*key) != new.get(*key)).map(|key| stable_hash(key))
}
