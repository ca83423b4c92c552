//! Reads the inputs of a test case, and builds its simulation.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::text::{did_you_mean, some_of};
use pilotage_planner::Observed;
use serde_json::json;

use super::field::{Field, TestResult};
use super::shorthand::{self, Cluster};
use super::steps;
use crate::manifests::{self, Document};
use crate::objects::Objects;
use crate::preview::Preview;
use crate::simulation::{Simulation, SimulationInput};
use crate::simulator::Simulator;
use crate::what_if::{EndpointHistory, History, WhatIf};

pub(super) const INPUTS: [&str; 14] = [
    "files",
    "objects",
    "clusters",
    "certificates",
    "patches",
    "plugins",
    "namespace",
    "gateway",
    "placed",
    "without",
    "addresses",
    "unhealthy",
    "endpoints",
    "now",
];

/// The inputs of a test file, to which each case adds its own.
#[derive(Clone, Default)]
pub(super) struct CaseInputs<'a> {
    /// Groups of manifests. Each group is applied on top of the groups before it.
    layers: Vec<Vec<Document>>,
    clusters: BTreeMap<&'a str, Cluster>,
    patches: Vec<(&'a str, Field<'a>)>,
    plugins: BTreeMap<&'a str, (PathBuf, Field<'a>)>,
    namespace: Option<&'a str>,
    gateway: Option<Field<'a>>,
    /// The cluster names in `placed`, `without` and `unhealthy`, by the name of that field.
    lists: BTreeMap<&'a str, Vec<(&'a str, Field<'a>)>>,
    addresses: BTreeMap<&'a str, (Vec<&'a str>, Field<'a>)>,
    endpoints: BTreeMap<&'a str, (EndpointHistory, Field<'a>)>,
    now: Option<Timestamp>,
    /// What the last step has left.
    earlier: Option<Observed>,
}

/// Resolves a path relative to the folder of the test file.
fn path(field: &Field<'_>) -> TestResult<PathBuf> {
    let folder = Path::new(&field.document.file).parent().filter(|folder| !folder.as_os_str().is_empty());
    Ok(folder.unwrap_or(Path::new(".")).join(field.text()?))
}

fn read_files(field: &Field<'_>, simulator: &Simulator) -> TestResult<Vec<Document>> {
    let mut paths = Vec::new();
    for item in field.items()? {
        let path = path(&item)?;
        path.metadata().map_err(|error| item.error(format!("cannot read {}: {error}", path.display())))?;
        paths.push(path);
    }
    let read = manifests::read(&paths, &simulator.limits);
    read.errors.into_iter().next().map_or(Ok(read.documents), |error| Err(Box::new(error.into())))
}

fn read_object(field: &Field<'_>) -> TestResult<Document> {
    field.entries()?;
    field.require("apiVersion")?.text()?;
    field.require("kind")?.text()?;
    Ok(field.to_document())
}

fn read_addresses<'a>(field: &Field<'a>) -> TestResult<Vec<&'a str>> {
    let items = if field.value.is_array() { field.items()? } else { vec![field.clone()] };
    let address = |item: &Field<'a>| {
        let text = item.text()?;
        WhatIf::check_address(text).map(|()| text).map_err(|why| item.error(why))
    };
    items.iter().map(address).collect()
}

impl<'a> CaseInputs<'a> {
    /// Adds the inputs of a test file, or of one of its cases, to those read so far.
    pub(super) fn with(mut self, inputs: &Field<'a>, simulator: &Simulator) -> TestResult<Self> {
        for (key, field) in INPUTS.into_iter().filter_map(|key| Some((key, inputs.get(key)?))) {
            match key {
                "files" => self.layers.push(read_files(&field, simulator)?),
                "objects" => self.layers.push(field.items()?.iter().map(read_object).collect::<TestResult<_>>()?),
                "clusters" => {
                    for (name, field) in field.entries()? {
                        self.clusters.insert(name, shorthand::cluster(name, &field, &simulator.settings)?);
                    }
                }
                "certificates" => {
                    let secrets =
                        field.entries()?.into_iter().map(|(name, field)| shorthand::certificate(name, &field));
                    self.layers.push(secrets.collect::<TestResult<_>>()?);
                }
                "patches" => self.patches.extend(field.entries()?),
                "plugins" => {
                    for (name, field) in field.entries()? {
                        self.plugins.insert(name, (path(&field)?, field));
                    }
                }
                "addresses" => {
                    for (cluster, field) in field.entries()? {
                        self.addresses.insert(cluster, (read_addresses(&field)?, field));
                    }
                }
                "endpoints" => {
                    for (cluster, field) in field.entries()? {
                        self.endpoints.insert(cluster, (shorthand::endpoint(&field)?, field));
                    }
                }
                "namespace" => self.namespace = Some(field.text()?),
                "gateway" => self.gateway = Some(field),
                "now" => self.now = Some(shorthand::time(&field)?),
                // The remaining inputs are all lists of cluster names.
                _ => {
                    self.lists.insert(key, field.texts()?.into_iter().zip(field.items()?).collect());
                }
            }
        }
        if let Some(field) = inputs.get("after") {
            let start = self.now.ok_or_else(|| field.error("needs an earlier step, or now"))?;
            self.now = Some(start.checked_add(shorthand::duration(&field)?).map_err(|_| field.error("is too long"))?);
        }
        Ok(self)
    }

    /// Returns the next step's inputs. `result` replaces the given `placed`, the clusters' states and the endpoints' history.
    pub(super) fn after(mut self, result: &Preview) -> Self {
        self.earlier = Some(steps::outcome(result, &self.what_if().unhealthy));
        self.now = Some(result.observed.now);
        self.lists.remove("placed");
        for cluster in self.clusters.values_mut() {
            cluster.standing = None;
        }
        for (endpoint, _) in self.endpoints.values_mut() {
            (endpoint.since, endpoint.flaps) = (None, None);
        }
        self
    }

    /// Builds the simulation for `case`, and finds the gateway that the case is about.
    pub(super) fn simulation(&self, case: &Field<'_>, simulator: &Arc<Simulator>) -> TestResult<(Simulation, Key)> {
        let namespace = self.namespace.unwrap_or("default");
        let mut input = SimulationInput::new(self.objects(case, namespace, simulator)?, namespace);
        (input.what_if, input.plugin_files) = (self.what_if(), self.plugin_files(simulator)?);
        let simulation = Simulation::new(simulator, input).map_err(|error| case.error(format!("{error:#}")))?;
        let addressed = self.addresses.iter().map(|(cluster, (_, field))| (*cluster, field));
        let addressed = addressed.chain(self.endpoints.iter().map(|(cluster, (_, field))| (*cluster, field)));
        for (cluster, field) in self.lists.values().flatten().map(|(cluster, field)| (*cluster, field)).chain(addressed)
        {
            simulation.check_cluster(cluster).map_err(|error| field.error(error))?;
        }
        let ours: Vec<&Key> = simulation.gateways().filter(|key| simulation.catalog.is_ours(key)).collect();
        let gateway = match (&self.gateway, &ours[..]) {
            (Some(field), _) => simulation.find_gateway(field.text()?).map_err(|error| field.error(error))?,
            (None, [only]) => (*only).clone(),
            (None, []) => return Err(case.error("has no Gateway of the hub's; add one to files or objects")),
            (None, several) => {
                let names = some_of(several.iter().map(ToString::to_string));
                return Err(case.error(format!("has several Gateways ({names}); name one in the field gateway")));
            }
        };
        Ok((simulation, gateway))
    }

    fn objects(&self, case: &Field<'_>, namespace: &str, simulator: &Simulator) -> TestResult<Objects> {
        let mut tenant = ObjectId::new(Kind::Namespace, Key::global(namespace)).manifest();
        tenant["metadata"]["labels"][names::TENANT] = json!("true");
        let has_shared = self.clusters.values().any(|cluster| cluster.is_shared);
        let tenant = Vec::from_iter(has_shared.then(|| case.to_document().with_generated_value(tenant)));
        let clusters = self.clusters.values().map(|cluster| cluster.secret.clone()).collect();
        let mut objects = Objects::default();
        for documents in [tenant].into_iter().chain(self.layers.iter().cloned()).chain([clusters]) {
            let read = manifests::Manifests { documents, ..manifests::Manifests::default() };
            objects.overlay(&Objects::from_manifests(read, namespace, &simulator.settings));
        }
        if let Some(finding) = objects.findings.first() {
            return Err(Box::new(finding.clone()));
        }
        for (name, patch) in &self.patches {
            let id = find_object(&objects, name, namespace).map_err(|why| patch.error(why))?;
            if patch.value.is_null() {
                objects.remove(&id);
            } else {
                patch.entries()?;
                objects.patch(&id, patch.value).map_err(|why| patch.error(why))?;
            }
        }
        for (name, cluster) in self.clusters.iter().filter(|(_, cluster)| !cluster.is_ready) {
            let cluster_namespace =
                if cluster.is_shared { simulator.settings.shared_cluster_namespace() } else { namespace };
            objects.mark_agent_silent(&Key::new(cluster_namespace, *name), &simulator.settings);
        }
        Ok(objects)
    }

    fn what_if(&self) -> WhatIf {
        let list = |key| Some(self.lists.get(key)?.iter().map(|(cluster, _)| (*cluster).to_owned()));
        let addresses = self.addresses.iter().filter(|(_, (addresses, _))| !addresses.is_empty());
        let addresses = addresses.map(|(cluster, (addresses, _))| {
            ((*cluster).to_owned(), addresses.iter().map(|address| (*address).to_owned()).collect())
        });
        let mut history = History { earlier: self.earlier.clone(), ..History::default() };
        history
            .endpoints
            .extend(self.endpoints.iter().map(|(cluster, (endpoint, _))| ((*cluster).to_owned(), *endpoint)));
        for (name, cluster) in &self.clusters {
            history.standings.extend(cluster.standing.map(|standing| ((*name).to_owned(), standing)));
            for gateway in &cluster.gateways {
                history.neighbours.entry(gateway.clone()).or_default().push((*name).to_owned());
            }
        }
        WhatIf {
            placed: list("placed").map(Iterator::collect),
            history,
            without: list("without").into_iter().flatten().collect(),
            unhealthy: list("unhealthy").into_iter().flatten().collect(),
            addresses: addresses.collect(),
            now: self.now,
        }
    }

    /// Returns the test's plugin files and the simulator's. The simulator's file wins if both name the same Plugin.
    fn plugin_files(&self, simulator: &Simulator) -> TestResult<Vec<(String, String)>> {
        let (overrides, mut files) = (&simulator.plugins.files, Vec::new());
        for (name, (path, field)) in
            self.plugins.iter().filter(|(name, _)| overrides.iter().all(|(overridden, _)| overridden != *name))
        {
            if !path.is_file() {
                return Err(field
                    .error(format!("there is no file {}; build it, as with `pilotage plugin build`", path.display())));
            }
            files.push(((*name).to_owned(), path.display().to_string()));
        }
        Ok([files, overrides.clone()].concat())
    }
}

/// Finds the object that `Kind/name` or `Kind/namespace/name` refers to.
fn find_object(objects: &Objects, wanted: &str, namespace: &str) -> Result<ObjectId, String> {
    let short = |id: &ObjectId| format!("{}/{}", id.kind, id.key.name);
    let mut found: Vec<_> = objects.ids().filter(|id| short(id) == wanted || id.to_string() == wanted).collect();
    if found.len() > 1 {
        found.retain(|id| id.key.namespace == namespace);
    }
    found.pop().cloned().ok_or_else(|| {
        let known: Vec<String> = objects.ids().map(short).collect();
        let hint = did_you_mean(wanted, known.iter().map(String::as_str).filter(|known| *known != wanted));
        format!("names no one object of the inputs, as Kind/name or Kind/namespace/name{hint}")
    })
}
