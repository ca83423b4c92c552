//! The clusters that one tenant can use, readable by row or by column.
//!
//! A [`Fleet`] is immutable. A change to any cluster makes a new one, so its cached columns never go stale.

mod reads;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use parking_lot::{Mutex, MutexGuard, RwLock};
use pilotage_crds::names;
use serde_json::{Value, json};

pub(crate) use self::reads::Reads;
use crate::taint::Taint;

/// Further columns are built on each use, so that tenant code cannot grow the cache without bound.
const MAX_CACHED_COLUMNS: usize = 256;

/// A registered cluster: the metadata of its Secret, and whether its agent is alive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cluster {
    /// The Secret's name.
    pub name: String,
    /// The Secret's labels.
    pub labels: BTreeMap<String, String>,
    /// The Secret's annotations, without those that hold a copy of the whole object.
    pub annotations: BTreeMap<String, String>,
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

    /// The `cluster` variable.
    pub(crate) fn variable(&self, placed: bool) -> Value {
        json!({
            "name": self.name,
            "labels": self.labels,
            "annotations": self.annotations,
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
}

impl PartialEq for Fleet {
    fn eq(&self, other: &Self) -> bool {
        self.clusters == other.clusters
    }
}

impl Eq for Fleet {}

/// Columns by key, with one map for each variant of [`Field`] that the fleet itself knows.
type ColumnCache = [HashMap<String, Arc<Column>>; 5];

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

/// A fleet as one gateway sees it, together with the clusters that it was placed on last time. The view records which
/// fields are read through it.
#[derive(Clone, Debug)]
pub struct FleetView {
    fleet: Arc<Fleet>,
    placed: Arc<[bool]>,
    reads: Arc<Mutex<Reads>>,
}

impl FleetView {
    /// A view in which the clusters with these indices are placed.
    pub fn new(fleet: Arc<Fleet>, placed: impl IntoIterator<Item = u32>) -> Self {
        let mut flags = vec![false; fleet.clusters.len()];
        for index in placed {
            if let Some(flag) = flags.get_mut(index as usize) {
                *flag = true;
            }
        }
        Self { fleet, placed: flags.into(), reads: Arc::default() }
    }

    /// The fleet itself. Reads through it are not recorded.
    pub fn fleet(&self) -> &Fleet {
        &self.fleet
    }

    /// Whether the gateway was placed on this cluster last time.
    pub fn is_placed(&self, cluster: u32) -> bool {
        self.placed.get(cluster as usize).is_some_and(|placed| *placed)
    }

    /// Every label key that some cluster has, sorted.
    pub fn label_keys(&self) -> &[String] {
        self.reads().label_keys();
        self.fleet.label_keys()
    }

    /// One field of one cluster; `None` if either is absent.
    pub fn value(&self, cluster: u32, field: Field<'_>) -> Option<&str> {
        self.reads().field(field);
        self.cell(cluster, field)
    }

    pub(crate) fn reads(&self) -> MutexGuard<'_, Reads> {
        self.reads.lock()
    }

    fn cell(&self, cluster: u32, field: Field<'_>) -> Option<&str> {
        let row = self.fleet.clusters.get(cluster as usize)?;
        let flag = |set: bool| Some(if set { "true" } else { "false" });
        match field {
            Field::Label(key) => row.labels.get(key).map(String::as_str),
            Field::Annotation(key) => row.annotations.get(key).map(String::as_str),
            Field::Name => Some(&row.name),
            Field::Shared => flag(row.shared),
            Field::Placed => flag(self.is_placed(cluster)),
            Field::Ready => flag(row.ready),
        }
    }

    /// One field of every cluster. All but [`Field::Placed`] are built once per fleet.
    pub fn column(&self, field: Field<'_>) -> Arc<Column> {
        self.reads().field(field);
        let (slot, key) = match field {
            Field::Label(key) => (0, key),
            Field::Annotation(key) => (1, key),
            Field::Name => (2, ""),
            Field::Shared => (3, ""),
            Field::Ready => (4, ""),
            Field::Placed => {
                let codes = self.placed.iter().map(|placed| 1 + u32::from(*placed)).collect();
                return Arc::new(Column { values: vec!["false".into(), "true".into()], codes });
            }
        };
        if let Some(column) = self.fleet.columns.read()[slot].get(key) {
            return column.clone();
        }
        let cells = (0..self.placed.len() as u32).map(|cluster| self.cell(cluster, field));
        let column = Arc::new(Column::build(cells));
        // A key that no cluster has was made up by the tenant and could be of any length, so it is not cached.
        if !column.values.is_empty() {
            let cached = &mut self.fleet.columns.write()[slot];
            if cached.len() < MAX_CACHED_COLUMNS {
                cached.insert(key.to_owned(), column.clone());
            }
        }
        column
    }

    /// The `cluster` variable for this index, which must be in the fleet.
    pub fn variable(&self, cluster: u32) -> Value {
        self.reads().row(cluster);
        self.fleet.cluster(cluster).variable(self.is_placed(cluster))
    }
}

/// FNV-1a. It breaks ties between clusters, so changing it would move gateways.
pub(crate) fn stable_hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
