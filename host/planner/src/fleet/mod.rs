//! The clusters that one tenant can use, readable by row or by column.
//!
//! A [`Fleet`] is immutable. A change to any cluster makes a new one, so its cached columns never go stale.

mod changes;
mod reads;
mod view;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::{Mutex, RwLock};
use pilotage_crds::names;
use pilotage_model::properties::Properties;
use serde_json::{Value, json};

use self::changes::Changes;
pub(crate) use self::reads::Reads;
pub use self::view::{FleetView, VolatileReads};
use crate::taint::Taint;

/// A registered cluster: the metadata of its Secret, and what its agent says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cluster {
    /// The Secret's name.
    pub name: String,
    /// The Secret's labels.
    pub labels: BTreeMap<String, String>,
    /// The Secret's annotations, without those that hold a copy of the whole object.
    pub annotations: BTreeMap<String, String>,
    /// What the agent has reported, and over that what the Secret's annotations set.
    pub properties: Properties,
    /// Whether the agent has yet to report, so that a property which is absent may still come.
    pub awaits_properties: bool,
    /// Whether the admin offers the cluster to all tenants.
    pub shared: bool,
    /// Whether the cluster's agent is alive.
    pub ready: bool,
    /// The taints that keep gateways off the cluster.
    pub taints: Vec<Taint>,
    /// The namespace on the hub that the cluster's agent reads.
    pub mailbox: String,
    /// Why the cluster takes no new gateways, whatever they tolerate.
    pub absence: Option<Absence>,
}

/// Why a registered cluster cannot be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// The cluster's agent has never called.
    Unseen,
    /// The cluster's Secret has vanished.
    Missing,
}

impl Cluster {
    /// Whether the cluster is to get no traffic, whatever a gateway tolerates.
    pub(crate) fn is_drained(&self) -> bool {
        self.taints.iter().any(|taint| taint.key == names::NO_TRAFFIC)
    }

    /// The `cluster` variable, with only these properties, or with all.
    pub(crate) fn variable(&self, placed: bool, property_keys: Option<&[&str]>) -> Value {
        let is_wanted = |(key, _): &(&String, &String)| property_keys.is_none_or(|keys| keys.contains(&key.as_str()));
        let properties: BTreeMap<&String, &String> = self.properties.iter().filter(is_wanted).collect();
        json!({
            "name": self.name,
            "labels": self.labels,
            "annotations": self.annotations,
            "properties": properties,
            "shared": self.shared,
            "placed": placed,
            "ready": self.ready,
        })
    }
}

/// One thing that can be read of every cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field<'a> {
    /// The label with this key.
    Label(&'a str),
    /// The annotation with this key.
    Annotation(&'a str),
    /// The property with this key.
    Property(&'a str),
    /// The gateway's state in the cluster, which is empty if it is not there.
    State,
    /// When that state began, as RFC 3339 text.
    Since,
    /// The names of the tenant's earlier gateways in the cluster, joined by commas.
    Gateways,
    /// The name.
    Name,
    /// `"true"` or `"false"`.
    Shared,
    /// `"true"` or `"false"`.
    Placed,
    /// `"true"` or `"false"`.
    Ready,
}

/// One field of every cluster, dictionary-coded.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The distinct values, in order of first appearance.
    pub values: Vec<String>,
    /// One code per cluster: 0 is absent, n is `values[n - 1]`.
    pub codes: Vec<u32>,
}

impl Column {
    fn build<'a>(cells: impl Iterator<Item = Option<&'a str>>) -> Self {
        let mut values = Vec::new();
        let mut known: HashMap<&str, u32> = HashMap::new();
        let codes = cells
            .map(|cell| {
                cell.map_or(0, |value| {
                    *known.entry(value).or_insert_with(|| {
                        values.push(value.to_owned());
                        values.len() as u32
                    })
                })
            })
            .collect();
        Self { values, codes }
    }

    /// The value that a code stands for.
    pub fn decode(&self, code: u32) -> Option<&str> {
        self.values.get((code as usize).checked_sub(1)?).map(String::as_str)
    }
}

/// The clusters of one tenant, sorted by name.
#[derive(Debug, Default)]
pub struct Fleet {
    clusters: Vec<Arc<Cluster>>,
    name_hashes: Vec<u64>,
    restricted: Vec<u32>,
    label_keys: OnceLock<Vec<String>>,
    columns: RwLock<ColumnCache>,
    changes: Mutex<ChangesCache>,
}

/// The changes since each earlier version that some plan still has.
type ChangesCache = Vec<(Weak<Fleet>, Option<Arc<Changes>>)>;

impl PartialEq for Fleet {
    fn eq(&self, other: &Self) -> bool {
        self.clusters == other.clusters
    }
}

impl Eq for Fleet {}

/// Columns by key, with one map for each variant of [`Field`] that the fleet itself knows.
type ColumnCache = [HashMap<String, Arc<Column>>; 6];

impl Fleet {
    /// A fleet of these clusters. Where two have one name, the shared one wins.
    pub fn new(clusters: impl IntoIterator<Item = Arc<Cluster>>) -> Self {
        let mut clusters: Vec<_> = clusters.into_iter().collect();
        clusters.sort_by(|a, b| a.name.cmp(&b.name).then(b.shared.cmp(&a.shared)));
        clusters.dedup_by(|a, b| a.name == b.name);
        let name_hashes = clusters.iter().map(|cluster| stable_hash(&cluster.name)).collect();
        let restricted = (0..)
            .zip(&clusters)
            .filter(|(_, cluster)| !cluster.ready || !cluster.taints.is_empty() || cluster.absence.is_some())
            .map(|(index, _)| index)
            .collect();
        Self { clusters, name_hashes, restricted, ..Self::default() }
    }

    /// Every cluster. A cluster's position here is its index everywhere else.
    pub fn clusters(&self) -> &[Arc<Cluster>] {
        &self.clusters
    }

    /// The index of the cluster with this name.
    pub fn index_of(&self, name: &str) -> Option<u32> {
        let found = self.clusters.binary_search_by(|cluster| cluster.name.as_str().cmp(name));
        found.ok().map(|index| index as u32)
    }

    /// Every label key that some cluster has, sorted.
    pub fn label_keys(&self) -> &[String] {
        self.label_keys.get_or_init(|| {
            let keys: BTreeSet<&String> = self.clusters.iter().flat_map(|c| c.labels.keys()).collect();
            keys.into_iter().cloned().collect()
        })
    }

    pub(crate) fn cluster(&self, index: u32) -> &Arc<Cluster> {
        &self.clusters[index as usize]
    }

    pub(crate) fn name_hash(&self, index: u32) -> u64 {
        self.name_hashes[index as usize]
    }

    /// Whether more than half of the agents that have ever called are silent. The fault is then likely the hub's.
    pub(crate) fn is_mostly_silent(&self) -> bool {
        let restricted = || self.restricted.iter().map(|index| self.cluster(*index));
        let unseen = restricted().filter(|cluster| cluster.absence == Some(Absence::Unseen)).count();
        let silent = restricted().filter(|cluster| !cluster.ready && cluster.absence != Some(Absence::Unseen)).count();
        2 * silent > self.clusters.len() - unseen
    }

    /// The clusters that are tainted, not ready or absent.
    pub(crate) fn restricted(&self) -> &[u32] {
        &self.restricted
    }
}

/// FNV-1a. It breaks ties between clusters, so changing it would move gateways.
pub(crate) fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
