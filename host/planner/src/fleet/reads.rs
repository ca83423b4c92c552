//! Records what a plan has read of its fleet, so that a change to anything else needs no new plan.
//!
//! Only labels and annotations are tracked one by one. Everything else about a cluster always counts as read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Cluster, Field, Fleet, stable_hash};

/// Tenants' code can ask for any number of keys. Past this many, every key counts as read.
const MAX_KEYS: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// The hashes of the keys, since a key can be of any length. A collision only causes a needless plan.
    keys: BTreeSet<u64>,
    /// Whether the plan depends on which label keys exist.
    label_keys: bool,
    /// The clusters that were passed to tenants' code whole.
    rows: BTreeSet<u32>,
    everything: bool,
}

impl Reads {
    pub(crate) fn field(&mut self, field: Field<'_>) {
        if let Field::Label(key) | Field::Annotation(key) = field {
            self.everything |= self.keys.len() >= MAX_KEYS;
            if !self.everything {
                self.keys.insert(stable_hash(key));
            }
        }
    }

    pub(crate) fn label_keys(&mut self) {
        self.label_keys = true;
    }

    pub(crate) fn row(&mut self, cluster: u32) {
        self.rows.insert(cluster);
    }

    pub(crate) fn everything(&mut self) {
        self.everything = true;
    }

    /// Whether the label or the annotation with this key may have been read.
    pub(crate) fn has_key(&self, key: &str) -> bool {
        self.everything || self.keys.contains(&stable_hash(key))
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.keys.extend(&other.keys);
        self.rows.extend(&other.rows);
        self.label_keys |= other.label_keys;
        self.everything |= other.everything;
    }

    /// Whether two fleets agree in everything that was read.
    pub(crate) fn agree(&self, one: &Arc<Fleet>, other: &Arc<Fleet>) -> bool {
        let mut pairs = (0..).zip(one.clusters.iter().zip(&other.clusters));
        Arc::ptr_eq(one, other)
            || (one.clusters.len() == other.clusters.len()
                && pairs.all(|(index, (one, other))| one == other || self.look_alike(index, one, other))
                && (!self.label_keys || one.label_keys() == other.label_keys()))
    }

    fn look_alike(&self, index: u32, one: &Cluster, other: &Cluster) -> bool {
        let Cluster { name, labels, annotations, shared, ready, taints, mailbox, absence } = one;
        (name, shared, ready, taints, mailbox, absence)
            == (&other.name, &other.shared, &other.ready, &other.taints, &other.mailbox, &other.absence)
            && !self.everything
            && !self.rows.contains(&index)
            && self.differ_unread(labels, &other.labels)
            && self.differ_unread(annotations, &other.annotations)
    }

    fn differ_unread(&self, one: &BTreeMap<String, String>, other: &BTreeMap<String, String>) -> bool {
        let mut read = one.keys().chain(other.keys()).filter(|key| self.keys.contains(&stable_hash(key)));
        read.all(|key| one.get(key) == other.get(key))
    }
}
