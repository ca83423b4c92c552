//! Records what a plan has read of its fleet, so that a change to anything else needs no new plan.
//!
//! Labels, annotations and properties are tracked by key, and a gateway's states and neighbours each as a whole.
//! Everything else about a cluster always counts as read.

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
    pub(crate) fn agree(&self, one: &Arc<Fleet>, other: &Arc<Fleet>) -> bool {
        let mut pairs = (0..).zip(one.clusters.iter().zip(&other.clusters));
        Arc::ptr_eq(one, other)
            || (one.clusters.len() == other.clusters.len()
                && pairs.all(|(index, (one, other))| one == other || self.look_alike(index, one, other))
                && (!self.label_keys || one.label_keys() == other.label_keys()))
    }

    fn look_alike(&self, index: u32, one: &Cluster, other: &Cluster) -> bool {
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
        } = one;
        let is_whole = self.everything || self.rows.contains(&index);
        let mut read_properties =
            properties.keys().chain(other.properties.keys()).filter(|key| self.has_property(index, key));
        (name, shared, ready, taints, mailbox, absence)
            == (&other.name, &other.shared, &other.ready, &other.taints, &other.mailbox, &other.absence)
            && (!is_whole || (labels, annotations) == (&other.labels, &other.annotations))
            && self.differ_unread(labels, &other.labels)
            && self.differ_unread(annotations, &other.annotations)
            && read_properties.all(|key| properties.get(key) == other.properties.get(key))
            && (*awaits_properties == other.awaits_properties || !self.has_any_property())
    }

    fn differ_unread(&self, one: &BTreeMap<String, String>, other: &BTreeMap<String, String>) -> bool {
        let mut read = one.keys().chain(other.keys()).filter(|key| self.keys.contains(&stable_hash(key)));
        read.all(|key| one.get(key) == other.get(key))
    }
}
