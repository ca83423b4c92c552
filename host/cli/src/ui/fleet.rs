//! The data of the page's grid, which has a row for each gateway and a column for each cluster.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pilotage_crds::{ClusterReport, ClusterState, Key};
use pilotage_model::text::some_of;
use pilotage_planner::{Catalog, Detail, status};
use pilotage_preview::{Finding, Preview, Simulation};
use serde::Serialize;

use crate::status::Summary;

/// A gateway's overall state is the first of these that any of its clusters has.
const WORST_FIRST: [&str; 10] =
    ["Unhealthy", "Held", "Failed", "Conflict", "Missing", "Unreachable", "Pending", "Draining", CHOSEN, "Programmed"];

/// The name shown for `Pending` in a preview of files, where nothing is really being delivered.
const CHOSEN: &str = "Chosen";

#[derive(Serialize)]
pub(super) struct Fleet {
    /// Whether the states were reported by the hub, rather than planned by this process.
    pub(super) live: bool,
    source: String,
    pub(super) clusters: Vec<Column>,
    gateways: Vec<Row>,
    policies: Vec<String>,
    pub(super) problems: Vec<Finding>,
}

#[derive(Serialize)]
pub(super) struct Column {
    index: usize,
    id: String,
    pub(super) name: String,
    ready: bool,
    labels: Vec<String>,
    taints: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Row {
    id: String,
    namespace: String,
    name: String,
    pub(super) state: &'static str,
    pub(super) message: String,
    policy: Option<String>,
    /// The indices of the clusters that have this gateway, by their state.
    pub(super) cells: BTreeMap<String, Vec<usize>>,
}

impl Fleet {
    /// Builds the grid. Without files, it shows the status that the hub reports, so nothing has to be planned.
    pub(super) fn of(simulation: &Simulation, paths: &[PathBuf]) -> anyhow::Result<Self> {
        let (catalog, live) = (&simulation.catalog, paths.is_empty());
        let previews = if live { Vec::new() } else { simulation.previews(Detail::Brief)? };
        let summaries: BTreeMap<Key, Summary> = if live {
            simulation
                .gateways()
                .filter(|key| catalog.is_ours(key))
                .map(|key| (key.clone(), reported(catalog, key)))
                .collect()
        } else {
            previews.iter().map(|preview| (preview.plan.gateway.key().clone(), planned(preview))).collect()
        };
        let mut columns = Columns::of(catalog);
        let rows = summaries.into_iter().map(|(key, summary)| Row::new(key, summary, live, &mut columns));
        let gateways = rows.collect();
        let mut policies: Vec<_> = catalog.policies().keys().collect();
        policies.sort_by_key(|id| id.kind);
        let server = simulation.hub_queries().map(|(client, _)| client.endpoint().server.clone());
        let shown = |path: &PathBuf| path.canonicalize().as_ref().unwrap_or(path).display().to_string();
        let sources: Vec<_> = paths.iter().map(shown).chain(server).collect();
        Ok(Self {
            live,
            source: sources.join(", "),
            clusters: columns.all,
            gateways,
            policies: policies.iter().map(ToString::to_string).collect(),
            problems: simulation.findings(&previews, |_| true),
        })
    }

    pub(super) fn row(&self, key: &Key) -> Option<&Row> {
        let found = self.gateways.binary_search_by(|row| (&row.namespace, &row.name).cmp(&(&key.namespace, &key.name)));
        Some(&self.gateways[found.ok()?])
    }
}

fn reported(catalog: &Catalog, key: &Key) -> Summary {
    let placement = catalog.placement(key);
    let decided_by = placement.and_then(|placement| placement.spec.decided_by.clone());
    let mut summary =
        Summary::new(key.clone(), decided_by, placement.and_then(|it| it.status.clone()).unwrap_or_default());
    let notes = summary.notes().join("\n");
    if !notes.is_empty() {
        summary.message = notes;
    } else if summary.message.is_empty() {
        summary.message = "the hub has not reported on it yet".into();
    }
    summary
}

fn planned(preview: &Preview) -> Summary {
    let plan = &preview.plan;
    let status = status::placement(&preview.progress(), preview.observed.now);
    let mut summary = Summary::new(plan.gateway.key().clone(), plan.placement.decided_by.clone(), status);
    if !summary.held && !plan.targets.chosen.is_empty() {
        summary.message =
            format!("it would go to {}", some_of(plan.targets.chosen.iter().map(|target| &target.cluster.name)));
    }
    summary
}

impl Row {
    fn new(key: Key, summary: Summary, live: bool, columns: &mut Columns<'_>) -> Self {
        let fleet = columns.catalog.fleet(&key.namespace);
        let mut by_state: BTreeMap<ClusterState, Vec<usize>> = BTreeMap::new();
        for ClusterReport { name, state, .. } in &summary.clusters {
            let mailbox = fleet.index_of(name).map(|index| &*fleet.clusters()[index as usize].mailbox);
            by_state.entry(*state).or_default().push(columns.index(mailbox, name));
        }
        let word = |state| if state == ClusterState::Pending && !live { CHOSEN.into() } else { format!("{state:?}") };
        let cells: BTreeMap<_, _> = by_state.into_iter().map(|(state, columns)| (word(state), columns)).collect();
        let worst = WORST_FIRST.into_iter().find(|state| cells.contains_key(*state));
        Self {
            id: key.to_string(),
            namespace: key.namespace,
            name: key.name,
            state: if summary.held { "Held" } else { worst.unwrap_or("Nowhere") },
            message: summary.message,
            policy: summary.policy,
            cells,
        }
    }
}

/// The grid's columns. They are looked up by mailbox, because two tenants can each have a cluster of the same name.
struct Columns<'a> {
    catalog: &'a Catalog,
    all: Vec<Column>,
    by_mailbox: BTreeMap<&'a str, usize>,
    /// The columns, by name, of clusters that the hub reports but whose Secrets the user may not list.
    unlisted: BTreeMap<String, usize>,
}

impl<'a> Columns<'a> {
    fn of(catalog: &'a Catalog) -> Self {
        let mut columns = Self { catalog, all: Vec::new(), by_mailbox: BTreeMap::new(), unlisted: BTreeMap::new() };
        for (key, registration) in catalog.registrations() {
            let Some(cluster) = &registration.cluster else { continue };
            let fleet = catalog.fleet(&key.namespace);
            let index = columns.all.len();
            columns.by_mailbox.insert(&cluster.mailbox, index);
            columns.all.push(Column {
                index,
                id: key.to_string(),
                name: key.name.clone(),
                ready: fleet.index_of(&key.name).is_none_or(|index| fleet.clusters()[index as usize].ready),
                labels: cluster.labels.iter().map(|(key, value)| format!("{key}={value}")).collect(),
                taints: cluster.taints.iter().map(ToString::to_string).collect(),
            });
        }
        columns
    }

    /// Returns the index of a cluster's column, and adds a column for a cluster whose Secret was not read.
    fn index(&mut self, mailbox: Option<&str>, name: &str) -> usize {
        let known = mailbox.and_then(|mailbox| self.by_mailbox.get(mailbox)).or_else(|| self.unlisted.get(name));
        if let Some(index) = known {
            return *index;
        }
        let (index, id, name) = (self.all.len(), name.to_owned(), name.to_owned());
        self.unlisted.insert(name.clone(), index);
        self.all.push(Column { index, id, name, ready: true, labels: Vec::new(), taints: Vec::new() });
        index
    }
}
