//! One gateway's view of its fleet.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use parking_lot::{Mutex, MutexGuard};
use pilotage_crds::ClusterReport;
use pilotage_model::properties::Properties;
use serde_json::{Value, json};

use super::{Column, Field, Fleet, Reads};
use crate::neighbours::Neighbours;
use crate::time::EPOCH;

/// Further columns are built on each use, so that tenant code cannot grow the cache without bound.
const MAX_CACHED_COLUMNS: usize = 256;

/// The neighbours with their digest. Finding them takes a pass over the tenant's gateways, so it waits for a reader.
type LazyNeighbours = LazyLock<(Neighbours, u64), Box<dyn FnOnce() -> (Neighbours, u64) + Send>>;

/// A choice among the inputs that change with nobody's edit.
#[derive(Clone, Copy, Debug)]
pub struct VolatileReads {
    properties: bool,
    standings: bool,
    neighbours: bool,
}

fn lazily(find: impl FnOnce() -> Neighbours + Send + 'static) -> Arc<LazyNeighbours> {
    Arc::new(LazyLock::new(Box::new(|| {
        let neighbours = find();
        let digest = neighbours.digest();
        (neighbours, digest)
    })))
}

/// A fleet as one gateway sees it, together with the clusters that it was placed on last time. The view records which
/// fields are read through it.
#[derive(Clone, Debug)]
pub struct FleetView {
    fleet: Arc<Fleet>,
    placed: Arc<[bool]>,
    /// The gateway's state in each cluster that has it, and when that began.
    standings: Arc<HashMap<u32, (String, String)>>,
    neighbours: Arc<LazyNeighbours>,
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
        let neighbours = lazily(Neighbours::default);
        Self { fleet, placed: flags.into(), standings: Arc::default(), neighbours, reads: Arc::default() }
    }

    /// This view with the states in the gateway's status, and a way to find its neighbours.
    pub(crate) fn with(
        self,
        reports: &[ClusterReport],
        neighbours: impl FnOnce() -> Neighbours + Send + 'static,
    ) -> Self {
        let standing = |report: &ClusterReport| {
            let since = report.since.clone().filter(|since| since.parse::<jiff::Timestamp>().is_ok());
            let since = since.unwrap_or_else(|| EPOCH.to_owned());
            Some((self.fleet.index_of(&report.name)?, (format!("{:?}", report.state), since)))
        };
        let standings = Arc::new(reports.iter().filter_map(standing).collect());
        Self { standings, neighbours: lazily(neighbours), ..self }
    }

    /// The same view with a record of its own, which starts empty.
    pub(crate) fn fork(&self) -> Self {
        Self { reads: Arc::default(), ..self.clone() }
    }

    /// Every property of one cluster, which must be in the fleet.
    pub fn properties(&self, cluster: u32) -> &Properties {
        self.reads().property_row(cluster);
        &self.fleet.cluster(cluster).properties
    }

    /// The names of the tenant's earlier gateways in one cluster.
    pub fn neighbours(&self, cluster: u32) -> impl Iterator<Item = &str> {
        self.value(cluster, Field::Gateways).unwrap_or_default().split(',').filter(|name| !name.is_empty())
    }

    /// Records a read of this field of every cluster.
    pub(crate) fn record(&self, field: Field<'_>) {
        if field == Field::Gateways {
            self.reads().neighbours = Some(self.neighbours.1);
        }
        self.reads().field(field);
    }

    /// Records a read of all that can be read.
    pub(crate) fn record_all(&self) {
        self.record(Field::Gateways);
        self.record(Field::State);
        self.reads().everything();
        self.reads().all_properties();
    }

    /// Records a read of one cluster's variable, with these properties or with all.
    pub(crate) fn record_row(&self, cluster: u32, property_keys: Option<&[&str]>) {
        let mut reads = self.reads();
        reads.row(cluster);
        match property_keys {
            Some(keys) => keys.iter().for_each(|key| reads.field(Field::Property(key))),
            None => reads.property_row(cluster),
        }
    }

    /// Hashes what tenants' code can read, without recording it. Of the inputs that change by themselves, only the
    /// `wanted` ones count.
    pub fn hash_contents(&self, wanted: VolatileReads, hasher: &mut impl Hasher) {
        for (index, cluster) in (0..).zip(&self.fleet.clusters) {
            (&cluster.name, &cluster.labels, &cluster.annotations).hash(hasher);
            (cluster.shared, cluster.ready, self.is_placed(index)).hash(hasher);
            wanted.properties.then_some(&cluster.properties).hash(hasher);
            wanted.standings.then(|| self.standings.get(&index)).hash(hasher);
        }
        wanted.neighbours.then(|| self.neighbours.1).hash(hasher);
    }

    /// Which of the inputs that change by themselves have been read through this view so far.
    pub fn volatile_reads(&self) -> VolatileReads {
        let reads = self.reads();
        VolatileReads {
            properties: reads.has_any_property(),
            standings: reads.standings,
            neighbours: reads.neighbours.is_some(),
        }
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
        self.record(field);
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
            Field::Property(key) => row.properties.get(key).map(String::as_str),
            Field::State => Some(self.standings.get(&cluster).map_or("", |(state, _)| state)),
            Field::Since => Some(self.standings.get(&cluster).map_or(EPOCH, |(_, since)| since)),
            Field::Gateways => Some(self.neighbours.0.on(&row.name)),
            Field::Name => Some(&row.name),
            Field::Shared => flag(row.shared),
            Field::Placed => flag(self.is_placed(cluster)),
            Field::Ready => flag(row.ready),
        }
    }

    /// One field of every cluster. Those that are the same for every gateway are built once per fleet.
    pub fn column(&self, field: Field<'_>) -> Arc<Column> {
        self.record(field);
        let build = || Arc::new(Column::build((0..self.placed.len() as u32).map(|cluster| self.cell(cluster, field))));
        let (slot, key) = match field {
            Field::Label(key) => (0, key),
            Field::Annotation(key) => (1, key),
            Field::Name => (2, ""),
            Field::Shared => (3, ""),
            Field::Ready => (4, ""),
            Field::Property(key) => (5, key),
            Field::State | Field::Since | Field::Gateways => return build(),
            Field::Placed => {
                let codes = self.placed.iter().map(|placed| 1 + u32::from(*placed)).collect();
                return Arc::new(Column { values: vec!["false".into(), "true".into()], codes });
            }
        };
        if let Some(column) = self.fleet.columns.read()[slot].get(key) {
            return column.clone();
        }
        let column = build();
        // A key that no cluster has was made up by the tenant and could be of any length, so it is not cached.
        if !column.values.is_empty() {
            let cached = &mut self.fleet.columns.write()[slot];
            if cached.len() < MAX_CACHED_COLUMNS {
                cached.insert(key.to_owned(), column.clone());
            }
        }
        column
    }

    /// The placement hook's `cluster` variable for this index, which must be in the fleet.
    pub fn variable(&self, cluster: u32) -> Value {
        self.record_row(cluster, None);
        let mut variable = self.fleet.cluster(cluster).variable(self.is_placed(cluster), None);
        variable["state"] = json!(self.value(cluster, Field::State));
        variable["since"] = json!(self.value(cluster, Field::Since));
        variable["gateways"] = self.neighbours(cluster).collect();
        variable
    }
}
