//! Records what a plan has read of its fleet, so that a change to anything else needs no new plan.
//!
//! Labels, annotations and properties are tracked by key, and a gateway's states and neighbours each as a whole.
//! Everything else about a cluster always counts as read.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Changes, Cluster, Field, Fleet, stable_hash};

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
    /// Whether every label and annotation counts as read.
    everything: bool,
    /// The hashes of the properties' keys.
    properties: BTreeSet<u64>,
    /// The clusters of which tenants' code could read every property.
    property_rows: BTreeSet<u32>,
    all_properties: bool,
    /// Whether the gateway's state in some cluster was read.
    pub(crate) standings: bool,
    /// The digest of the gateway's neighbours, if they were read.
    pub(crate) neighbours: Option<u64>,
}

impl Reads {
    pub(crate) fn field(&mut self, field: Field<'_>) {
        let (keys, all, key) = match field {
            Field::Label(key) | Field::Annotation(key) => (&mut self.keys, &mut self.everything, key),
            Field::Property(key) => (&mut self.properties, &mut self.all_properties, key),
            Field::State | Field::Since => return self.standings = true,
            Field::Name | Field::Shared | Field::Placed | Field::Ready | Field::Gateways => return,
        };
        *all |= keys.len() >= MAX_KEYS;
        if !*all {
            keys.insert(stable_hash(key));
        }
    }

    pub(crate) fn property_row(&mut self, cluster: u32) {
        self.property_rows.insert(cluster);
    }

    pub(crate) fn all_properties(&mut self) {
        self.all_properties = true;
    }

    /// Whether this property of this cluster may have been read.
    pub(crate) fn has_property(&self, cluster: u32, key: &str) -> bool {
        self.all_properties || self.property_rows.contains(&cluster) || self.properties.contains(&stable_hash(key))
    }

    /// Whether a property was read that this cluster may lack only because its agent has yet to report.
    pub(crate) fn misses_report(&self, index: u32, cluster: &Cluster) -> bool {
        let known = || cluster.properties.keys().filter(|key| self.properties.contains(&stable_hash(key))).count();
        cluster.awaits_properties
            && (self.all_properties || self.property_rows.contains(&index) || known() < self.properties.len())
    }

    /// Whether something was read that changes without anybody's edit.
    pub(crate) fn is_volatile(&self) -> bool {
        self.standings || self.has_any_property()
    }

    pub(super) fn has_any_property(&self) -> bool {
        self.all_properties || !self.properties.is_empty() || !self.property_rows.is_empty()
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
        self.properties.extend(&other.properties);
        self.property_rows.extend(&other.property_rows);
        self.all_properties |= other.all_properties;
        self.standings |= other.standings;
        self.neighbours = self.neighbours.or(other.neighbours);
    }

    /// Whether two fleets agree in everything that was read.
    pub(crate) fn agree(&self, old: &Arc<Fleet>, new: &Arc<Fleet>) -> bool {
        Arc::ptr_eq(old, new)
            || (new.changes_since(old).is_some_and(|changes| !self.has_any_of(&changes))
                && (!self.label_keys || old.label_keys() == new.label_keys()))
    }

    fn has_any_of(&self, changes: &Changes) -> bool {
        (self.everything && !changes.rows.is_empty())
            || !self.rows.is_disjoint(&changes.rows)
            || !self.keys.is_disjoint(&changes.keys)
            || (self.all_properties && !changes.property_rows.is_empty())
            || !self.property_rows.is_disjoint(&changes.property_rows)
            || !self.properties.is_disjoint(&changes.properties)
            || (changes.awaits_properties && self.has_any_property())
    }
}
