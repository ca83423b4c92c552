//! Loads a set of objects into the planner's catalog, and makes the plans that a hub with those objects would make.

mod last_results;
mod partial;
mod policies;
mod problems;
mod snapshot;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use anyhow::{bail, ensure};
use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_client::{Client, Query};
use pilotage_crds::{Delivery, GatewayPlacement, Key, Kind, ObjectId};
use pilotage_model::text::did_you_mean;
use pilotage_planner::{Catalog, Detail, Lookup, ObjectData, Observed, Plan, Problem, Progress, plan, route};
use serde_json::Value;

use crate::apply::as_written;
use crate::live::LiveHub;
use crate::manifests;
use crate::objects::Objects;
use crate::plugins::{self, LoadedPlugins, PluginInputs};
use crate::preview::Preview;
use crate::simulator::Simulator;
use crate::what_if::WhatIf;

/// A plan, and the Secrets and ConfigMaps that it has looked up.
type Planned = (Plan, BTreeSet<ObjectId>);

/// Everything that one simulation is built from.
#[derive(Clone, Default)]
pub struct SimulationInput {
    pub(crate) objects: Objects,
    /// The namespace of objects and gateways that are named without one.
    pub(crate) namespace: String,
    /// The name of each Plugin that a local file replaces, and the path of that file.
    pub plugin_files: Vec<(String, String)>,
    /// What to assume in addition to the objects.
    pub what_if: WhatIf,
    /// The hub that the objects were read from. Secrets and ConfigMaps are fetched from it when a plan needs them.
    pub(crate) hub: Option<Arc<LiveHub>>,
    pub(crate) visibility_error: Option<String>,
}

impl SimulationInput {
    /// Makes an input with no hub, no plugin files and no assumptions.
    pub fn new(objects: Objects, namespace: &str) -> Self {
        Self { objects, namespace: namespace.to_owned(), ..Self::default() }
    }

    /// Whether the objects may be fewer than the hub has, because they are files or all that a tenant can read.
    fn is_partial(&self) -> bool {
        match (&self.hub, &self.objects.snapshot) {
            (Some(hub), _) => hub.is_partial(),
            (None, snapshot) => snapshot.as_ref().is_none_or(|snapshot| snapshot.partial),
        }
    }
}

/// A hub as a set of objects describes it.
pub struct Simulation {
    /// The objects, as the planner has parsed them.
    pub catalog: Catalog,
    /// Whether every file could be read. If not, any plan may be wrong.
    pub is_complete: bool,
    simulator: Arc<Simulator>,
    input: SimulationInput,
    /// The time at which every plan is made.
    now: Timestamp,
    /// The problems that do not depend on which gateway is planned.
    problems: Vec<Problem>,
    /// The name of every cluster, including those that [`WhatIf::without`] has deregistered.
    cluster_names: BTreeSet<String>,
    /// The Secrets and ConfigMaps that plans have looked up so far.
    sources: Mutex<HashMap<ObjectId, Option<Arc<ObjectData>>>>,
    /// The gateways that have not yet reserved their hostnames and quota, newest first. The first plan fills this list.
    unreserved: Mutex<Option<Vec<Key>>>,
}

impl Simulation {
    /// Parses the objects, and loads the plugins that their policies call.
    pub fn new(simulator: &Arc<Simulator>, input: SimulationInput) -> anyhow::Result<Self> {
        let mut catalog = Catalog::new(simulator.settings.clone());
        for (id, object) in input.objects.read_once() {
            catalog.set(id, Some(&object));
        }
        let cluster_names = catalog.registrations().keys().map(|key| key.name.clone()).collect();
        let deregistered = catalog.registrations().keys().filter(|key| input.what_if.without.contains(&key.name));
        let deregistered: Vec<Key> = deregistered.cloned().collect();
        for key in deregistered.iter().chain(input.objects.removed_secrets()) {
            catalog.remove_cluster(key);
        }
        for (tenant, verdicts) in input.hub.iter().flat_map(|hub| hub.verdicts()) {
            catalog.suppose_verdicts(tenant, verdicts, |zone| input.objects.overrides(zone));
        }
        if input.is_partial() {
            partial::add_missing_classes(&mut catalog);
            partial::add_missing_heartbeats(&mut catalog, &input.objects);
        }
        let (is_complete, problems) = (!input.objects.has_read_errors, input.objects.problems.clone());
        let snapshot = input.objects.snapshot.as_ref();
        if let Some((snapshot, gateway)) = snapshot.zip(snapshot.and_then(|snapshot| Key::parse(&snapshot.gateway))) {
            for (name, clusters) in &snapshot.neighbours {
                catalog.suppose_neighbour(&Key::new(&gateway.namespace, name), clusters.clone());
            }
        }
        let now = input.what_if.now.or(snapshot.map(|snapshot| snapshot.now)).unwrap_or_else(Timestamp::now);
        let mut simulation = Self {
            catalog,
            now,
            is_complete,
            simulator: simulator.clone(),
            input,
            problems,
            cluster_names,
            sources: Mutex::default(),
            unreserved: Mutex::default(),
        };
        let loaded = simulation.load_plugins()?;
        for (key, state) in &loaded.states {
            simulation.catalog.set_plugin_state(key, state.clone());
        }
        simulation.problems.extend_from_slice(&loaded.problems);
        simulation.check_objects();
        Ok(simulation)
    }

    /// Returns a new simulation with `yaml` applied on top of this one's objects, as though it were a file called
    /// `name`.
    pub fn with_yaml(&self, name: &str, yaml: &str) -> anyhow::Result<Self> {
        let (mut input, read) = (self.input.clone(), manifests::read_string(name, yaml, &self.simulator.limits));
        input.objects.overlay(&Objects::from_manifests(read, &input.namespace, &self.simulator.settings));
        Self::new(&self.simulator, input)
    }

    /// Says why the plans cannot be trusted, if the user can read too little of the hub.
    pub fn visibility_error(&self) -> Option<&str> {
        self.input.visibility_error.as_deref()
    }

    /// Returns the client and the queries that read the hub's objects, so that a caller can watch them for changes.
    pub fn hub_queries(&self) -> Option<(&Client, &[Query])> {
        self.input.hub.as_deref().map(LiveHub::lists)
    }

    /// Returns an object as its user would write it. A Secret is never returned.
    pub fn manifest(&self, id: &ObjectId) -> Option<Value> {
        if id.kind == Kind::Secret {
            return None;
        }
        self.input.objects.get(id).map(as_written)
    }

    fn load_plugins(&self) -> anyhow::Result<Arc<LoadedPlugins>> {
        let called = self.catalog.policies().values().filter_map(|policy| policy.item.plugin());
        let plugin_objects =
            [Kind::Plugin, Kind::ConfigMap].into_iter().flat_map(|kind| self.input.objects.of_kind(kind));
        let inputs = PluginInputs {
            files: self.input.plugin_files.clone(),
            called: called.cloned().collect(),
            objects: plugin_objects.map(|(_, object)| object.clone()).collect(),
        };
        let mut last = self.simulator.plugin_cache.lock();
        if let Some((_, loaded)) = last.as_ref().filter(|(last, _)| *last == inputs) {
            return Ok(loaded.clone());
        }
        let options = &self.simulator.plugins;
        let loaded =
            Arc::new(self.with_lookup(|lookup| plugins::load(&self.catalog, &inputs.files, options, lookup))??);
        *last = Some((inputs, loaded.clone()));
        Ok(loaded)
    }

    /// Runs `work` with a lookup for Secrets and ConfigMaps. If any lookup fails, the result is discarded, because
    /// `work` took the unreadable object for a missing one.
    fn with_lookup<T>(&self, work: impl FnOnce(&Lookup<'_>) -> T) -> anyhow::Result<T> {
        let failure = RefCell::new(None);
        let result = work(&|id| match self.source(id) {
            Ok(source) => source,
            Err(error) => {
                failure.replace(Some(error));
                None
            }
        });
        failure.into_inner().map_or(Ok(result), Err)
    }

    fn source(&self, id: &ObjectId) -> anyhow::Result<Option<Arc<ObjectData>>> {
        if let Some(source) = self.sources.lock().get(id) {
            return Ok(source.clone());
        }
        let objects = self.source_objects(id)?;
        let is_list = *id == ObjectData::all_tls_in(&id.key.namespace);
        let source = if is_list { Some(ObjectData::of_all_tls(&objects)) } else { objects.first().map(ObjectData::of) };
        Ok(self.sources.lock().entry(id.clone()).or_insert(source.map(Arc::new)).clone())
    }

    /// The Secret or ConfigMap with this id if it exists, or the Secrets for [`ObjectData::all_tls_in`].
    fn source_objects(&self, id: &ObjectId) -> anyhow::Result<Vec<Value>> {
        let objects = &self.input.objects;
        let stored = match &self.input.hub {
            Some(hub) if !objects.overrides(id) => hub.fetch(id)?,
            _ => Arc::default(),
        };
        Ok(if *id == ObjectData::all_tls_in(&id.key.namespace) {
            let stored =
                stored.iter().filter(|secret| !objects.overrides(&ObjectId::new(Kind::Secret, Key::of(secret))));
            let secrets = stored.chain(objects.secrets_in_files(&id.key.namespace));
            secrets.filter(|secret| secret["type"] == "kubernetes.io/tls").cloned().collect()
        } else if objects.overrides(id) {
            objects.get(id).cloned().into_iter().collect()
        } else {
            stored.to_vec()
        })
    }

    /// Whether an object is in the files, or in one of the hub's namespaces that the user asked about.
    pub(crate) fn covers(&self, id: &ObjectId) -> bool {
        let mut rivals = self.input.objects.snapshot.iter().flat_map(|snapshot| &snapshot.rivals);
        let is_rival = id.kind == Kind::Gateway && rivals.any(|rival| *rival == id.key.to_string());
        !is_rival
            && self
                .input
                .hub
                .as_ref()
                .is_none_or(|hub| hub.covers(&id.key.namespace) || self.input.objects.overrides(id))
    }

    /// Returns the gateways that the user asked about, including those that belong to another controller.
    pub fn gateways(&self) -> impl Iterator<Item = &Key> {
        self.catalog.gateways().keys().filter(|key| self.covers(&ObjectId::new(Kind::Gateway, (*key).clone())))
    }

    /// Finds the gateway that `NAME` or `NAMESPACE/NAME` refers to.
    pub fn find_gateway(&self, wanted: &str) -> anyhow::Result<Key> {
        let key = Key::parse(wanted).unwrap_or_else(|| Key::new(&self.input.namespace, wanted));
        let same_name: Vec<_> = self.gateways().filter(|other| other.name == wanted).collect();
        match same_name[..] {
            _ if self.gateways().any(|other| *other == key) => Ok(key),
            [only] => Ok(only.clone()),
            [] => bail!(
                "there is no Gateway {wanted} in the input{}",
                did_you_mean(&key.name, self.gateways().map(|key| key.name.as_str()))
            ),
            [first, ..] => bail!("{} namespaces have a Gateway {wanted}; name one, as in {first}", same_name.len()),
        }
    }

    /// Refuses a name that no cluster has. A cluster that a what-if deregistered still counts.
    pub fn check_cluster(&self, name: &str) -> anyhow::Result<()> {
        ensure!(
            self.cluster_names.contains(name),
            "there is no cluster {name} in the input{}",
            did_you_mean(name, self.cluster_names.iter().map(String::as_str))
        );
        Ok(())
    }

    /// Plans all of the hub's gateways, and returns them ordered by namespace and name.
    pub fn previews(&self, detail: Detail) -> anyhow::Result<Vec<Preview>> {
        self.map_previews(detail, |preview| preview)
    }

    /// Like [`Self::previews`], but keeps only what `keep` makes of each, so that one plan is in memory at a time.
    pub fn map_previews<T>(&self, detail: Detail, mut keep: impl FnMut(Preview) -> T) -> anyhow::Result<Vec<T>> {
        let mut kept = Vec::new();
        for key in self.by_age() {
            kept.extend(self.preview(&key, detail)?.map(|preview| (key, keep(preview))));
        }
        kept.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(kept.into_iter().map(|(_, kept)| kept).collect())
    }

    /// Returns the gateways oldest first, which is the order in which a hub would have seen them.
    pub(crate) fn by_age(&self) -> Vec<Key> {
        let mut gateways: Vec<Key> = self.gateways().cloned().collect();
        gateways.sort_by_cached_key(|key| self.catalog.gateways()[key].seniority());
        gateways
    }

    /// Plans one gateway. Returns `None` if the gateway is not the hub's.
    pub fn preview(&self, key: &Key, detail: Detail) -> anyhow::Result<Option<Preview>> {
        self.preview_from(key, self.catalog.observed(key), detail)
    }

    /// Like [`Self::preview`], and keeps what each hook was given.
    pub fn preview_with_inputs(&self, key: &Key) -> anyhow::Result<Option<Preview>> {
        let mut observed = self.catalog.observed(key);
        observed.keeps_hook_inputs = true;
        self.preview_from(key, observed, Detail::Explain)
    }

    fn preview_from(&self, key: &Key, mut observed: Observed, detail: Detail) -> anyhow::Result<Option<Preview>> {
        let Some((plan, sources)) = self.plan(key, &mut observed, detail)? else { return Ok(None) };
        observed.suppose_serving(&plan, &self.input.what_if.addresses);
        Ok(Some(Preview { sources, ..self.route(plan, observed, false) }))
    }

    /// The type of the key in a Secret.
    pub(crate) fn key_type(&self, secret: Key) -> Option<String> {
        Some(self.source(&ObjectId::new(Kind::Secret, secret)).ok()??.certificate().ok()?.key_type.clone())
    }

    /// Like [`Self::preview`], but assumes that every move has finished.
    ///
    /// Files contain no earlier decision, so without a hub `earlier`, the plan of the files before the change, is used
    /// as that decision.
    pub(crate) fn preview_settled(&self, key: &Key, earlier: Option<&Preview>) -> anyhow::Result<Option<Preview>> {
        let mut observed = self.catalog.observed(key);
        if self.input.hub.is_none()
            && let Some(earlier) = earlier
        {
            observed.placement = Some(Arc::new(GatewayPlacement::new(&key.name, earlier.progress().decision())));
            observed.deliveries.extend(earlier.plan.targets.chosen.iter().filter_map(|target| {
                let delivery = Delivery::new("", target.delivery(&earlier.plan.gateway)?);
                Some((target.cluster.mailbox.clone(), Arc::new(delivery)))
            }));
        }
        let Some((plan, _)) = self.plan(key, &mut observed, Detail::Brief)? else { return Ok(None) };
        // The stages depend on which clusters serve the gateway before the change, which in files all of them do.
        let mut before = observed.clone();
        if let Some(earlier) = earlier.filter(|_| self.input.hub.is_none()) {
            let serving = earlier.plan.targets.chosen.iter().map(|target| (target.cluster.name.clone(), Vec::new()));
            before.suppose_serving(&earlier.plan, &serving.collect());
        }
        let stages = Progress::new(&plan, &before).planned_stages();
        self.input.what_if.assume_settled(&plan, &mut observed);
        Ok(Some(Preview { stages, ..self.route(plan, observed, true) }))
    }

    fn plan(&self, key: &Key, observed: &mut Observed, detail: Detail) -> anyhow::Result<Option<Planned>> {
        // Older gateways have the first claim to hostnames and quota, so they are planned first.
        let earlier = {
            let mut unreserved = self.unreserved.lock();
            let unreserved = unreserved.get_or_insert_with(|| self.by_age().into_iter().rev().collect());
            unreserved
                .iter()
                .rposition(|other| other == key)
                .map(|position| unreserved.split_off(position))
                .unwrap_or_default()
        };
        for other in earlier.iter().skip(1).rev() {
            // An error of another gateway is reported when that gateway is previewed.
            let _ = self.plan_and_reserve(other, &mut self.catalog.observed(other), Detail::Brief);
        }
        self.input.what_if.assume_history(observed);
        for (name, clusters) in self.input.what_if.history.neighbours.iter().filter(|(name, _)| **name != key.name) {
            self.catalog.suppose_neighbour(&Key::new(&key.namespace, name), clusters.clone());
        }
        self.plan_and_reserve(key, observed, detail)
    }

    fn plan_and_reserve(&self, key: &Key, observed: &mut Observed, detail: Detail) -> anyhow::Result<Option<Planned>> {
        observed.now = self.now;
        observed.suppose_rolled_out();
        // A hub reports a refused ListenerSet or route in that object's status. Files have none, so the plan has to report it.
        let is_partial = self.input.is_partial();
        let inputs = if is_partial { self.catalog.inputs_with_refused(key) } else { self.catalog.inputs(key) };
        let Some(inputs) = inputs else { return Ok(None) };
        if is_partial {
            observed.suppose_delivered(&inputs);
        }
        let sources = RefCell::new(BTreeSet::new());
        let plan = self.with_lookup(|lookup| {
            let recording = |id: &ObjectId| {
                sources.borrow_mut().insert(id.clone());
                lookup(id)
            };
            plan(&inputs, observed, &recording, &self.simulator.cel, detail)
        })?;
        plan.reserve(&self.catalog);
        Ok(Some((plan, sources.into_inner())))
    }

    /// Adds the DNS records to a plan, with assumed results in place of the hub's probes.
    fn route(&self, mut plan: Plan, observed: Observed, is_settled: bool) -> Preview {
        let mut failing: HashSet<(&str, &str, &str)> = HashSet::new();
        for record in observed.records.values().map(|record| &record.spec) {
            let failed = record.endpoints.iter().filter(|endpoint| endpoint.healthy == Some(false));
            failing.extend(failed.map(|endpoint| (&*record.host, &*endpoint.cluster, &*endpoint.address)));
        }
        let probe_result = |host: &str, cluster: &str, address: &str| {
            let is_failing = failing.contains(&(host, cluster, address));
            self.input.what_if.probe_result(cluster, is_settled && !is_failing)
        };
        let progress = Progress::new(&plan, &observed);
        let routing = route(&progress, &probe_result, &self.simulator.cel);
        let try_check =
            |check: &ObjectId| Some((check.clone(), progress.try_check(check, &probe_result, &self.simulator.cel)?));
        let effects: Vec<_> = plan.shadow_checks().filter_map(try_check).chain(routing.effect.clone()).collect();
        plan.diagnostics.problems.extend_from_slice(&routing.problems);
        for (policy, effect) in effects {
            plan.diagnostics.effects.entry(policy).and_modify(|(_, slot)| *slot = effect);
        }
        let record_keys = routing.records.iter().map(|(key, record)| (record.host.clone(), key.clone())).collect();
        Preview { plan, observed, routing, stages: Vec::new(), sources: BTreeSet::new(), record_keys }
    }
}
