//! The hub as a set of objects describes it, and the plans that it would make.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use jiff::Timestamp;
use parking_lot::Mutex;
use pilotage_client::{Client, Query};
use pilotage_crds::{Delivery, GatewayPlacement, Key, Kind, ObjectId};
use pilotage_engine::cel::Cel;
use pilotage_planner::text::did_you_mean;
use pilotage_planner::{Catalog, Detail, Lookup, Observed, Plan, Problem, Rollout, Settings, Source, plan, route};
use serde_json::Value;

use super::applied::as_written;
use super::live::Hub;
use super::{Input, Objects, Preview, Rules, WhatIf};
use crate::manifests;
use crate::plugin::loading::{self, Loaded};

/// What all the worlds of one command share.
pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) settings: Settings,
    pub(super) cel: Cel,
    /// The plugins of the last world, which the next seldom changes.
    plugins: Mutex<Option<(PluginInputs, Arc<Loaded>)>>,
}

/// The files that stand for Plugins, the Plugins that are called, and the objects that may say where one is.
type PluginInputs = (Vec<(String, String)>, Vec<Key>, Vec<Value>);

impl Setup {
    pub(crate) fn new(rules: &Rules) -> Arc<Self> {
        let (settings, cel) = (rules.decisions.settings(), rules.decisions.cel.engine());
        Arc::new(Self { rules: rules.clone(), settings, cel, plugins: Mutex::default() })
    }
}

/// What one world is made of.
#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub(crate) objects: Objects,
    /// Of the objects, and the gateways, that are named without one.
    pub(crate) namespace: String,
    /// The names and paths of the files that stand for Plugins.
    pub(crate) plugins: Vec<(String, String)>,
    pub(crate) what_if: WhatIf,
    pub(super) hub: Option<Arc<Hub>>,
    /// The flags that it can be read from again.
    pub(super) input: Option<Arc<Input>>,
    pub(super) doubt: Option<String>,
}

impl Scene {
    pub(crate) fn new(objects: Objects, namespace: &str) -> Self {
        Self { objects, namespace: namespace.to_owned(), ..Self::default() }
    }
}

pub(crate) struct World {
    pub(crate) catalog: Catalog,
    /// Whether every file could be read. If not, any plan may be wrong.
    pub(crate) is_complete: bool,
    pub(super) setup: Arc<Setup>,
    pub(super) scene: Scene,
    /// What is wrong with objects whichever gateway is planned.
    pub(super) problems: Vec<Problem>,
    /// The clusters that a what-if has taken away.
    lost: Vec<Key>,
    sources: Mutex<HashMap<ObjectId, Option<Arc<Source>>>>,
    /// The gateways that have yet to set aside their names and room, the one that goes first last.
    unreserved: Mutex<Option<Vec<Key>>>,
}

impl World {
    pub(crate) fn load(input: &Input) -> anyhow::Result<Self> {
        input.load(&Setup::new(&input.rules), None)
    }

    pub(crate) fn of(setup: &Arc<Setup>, scene: Scene) -> anyhow::Result<Self> {
        let mut settings = setup.settings.clone();
        settings.offline = scene.hub.as_ref().is_none_or(|hub| hub.is_partial());
        let mut catalog = Catalog::new(settings);
        for (id, object) in scene.objects.iter() {
            catalog.set(id, Some(object));
        }
        let lost = catalog.registrations().keys().filter(|key| scene.what_if.without.contains(&key.name));
        let lost: Vec<Key> = lost.cloned().collect();
        for key in lost.iter().chain(scene.objects.removed_secrets()) {
            catalog.remove_cluster(key);
        }
        let (is_complete, problems) = (!scene.objects.has_gaps, scene.objects.problems.clone());
        let mut world = Self {
            catalog,
            is_complete,
            setup: setup.clone(),
            scene,
            problems,
            lost,
            sources: Mutex::default(),
            unreserved: Mutex::default(),
        };
        let loaded = world.load_plugins()?;
        for (key, state) in &loaded.states {
            world.catalog.set_plugin_state(key, state.clone());
        }
        world.problems.extend_from_slice(&loaded.problems);
        world.check();
        Ok(world)
    }

    /// The same world with YAML laid over it, as though that were the file `name`.
    pub(crate) fn with_text(&self, name: &str, yaml: &str) -> anyhow::Result<Self> {
        let (mut scene, read) = (self.scene.clone(), manifests::read_string(name, yaml, &self.setup.rules.limits()));
        scene.objects.lay(&Objects::of(read, &scene.namespace, &self.setup.settings));
        Self::of(&self.setup, scene)
    }

    /// Reads the files and the hub again.
    pub(crate) fn reloaded(&self) -> anyhow::Result<Self> {
        let input = self.scene.input.as_ref().context("this world was not read from flags")?;
        input.load(&self.setup, self.watched().map(|(client, _)| client.clone()))
    }

    /// Why its plans cannot be trusted.
    pub(crate) fn doubt(&self) -> Option<&str> {
        self.scene.doubt.as_deref()
    }

    /// The lists that a live world was made from.
    pub(crate) fn watched(&self) -> Option<(&Client, &[Query])> {
        self.scene.hub.as_deref().map(Hub::lists)
    }

    /// An object as its user would write it; never a Secret.
    pub(crate) fn manifest(&self, id: &ObjectId) -> Option<Value> {
        self.scene.objects.get(id).filter(|_| id.kind != Kind::Secret).map(as_written)
    }

    fn load_plugins(&self) -> anyhow::Result<Arc<Loaded>> {
        let called = self.catalog.policies().values().filter_map(|policy| policy.item.plugin());
        let places = self.scene.objects.iter().filter(|(id, _)| [Kind::Plugin, Kind::ConfigMap].contains(&id.kind));
        let inputs =
            (self.scene.plugins.clone(), called.cloned().collect(), places.map(|(_, object)| object.clone()).collect());
        let mut last = self.setup.plugins.lock();
        if let Some((_, loaded)) = last.as_ref().filter(|(last, _)| *last == inputs) {
            return Ok(loaded.clone());
        }
        let limits = &self.setup.rules.decisions.plugins;
        let loaded = Arc::new(self.with_lookup(|lookup| loading::load(&self.catalog, &inputs.0, limits, lookup))??);
        *last = Some((inputs, loaded.clone()));
        Ok(loaded)
    }

    /// A Secret that cannot be read is not one that does not exist, so that gives no result.
    fn with_lookup<T>(&self, work: impl FnOnce(&Lookup<'_>) -> T) -> anyhow::Result<T> {
        let failure = RefCell::new(None);
        let result = work(&|id| self.source(id).map_err(|error| failure.replace(Some(error))).ok().flatten());
        failure.into_inner().map_or(Ok(result), Err)
    }

    fn source(&self, id: &ObjectId) -> anyhow::Result<Option<Arc<Source>>> {
        if let Some(source) = self.sources.lock().get(id) {
            return Ok(source.clone());
        }
        let objects = &self.scene.objects;
        let stored = match &self.scene.hub {
            Some(hub) if !objects.overrides(id) => hub.fetch(id)?,
            _ => Arc::default(),
        };
        let source = if *id == Source::all_tls_in(&id.key.namespace) {
            let stored =
                stored.iter().filter(|secret| !objects.overrides(&ObjectId::new(Kind::Secret, Key::of(secret))));
            Some(Source::of_all_tls(stored.chain(objects.written_secrets(&id.key.namespace))))
        } else {
            objects.get(id).filter(|_| objects.overrides(id)).or(stored.first()).map(Source::of)
        };
        Ok(self.sources.lock().entry(id.clone()).or_insert(source.map(Arc::new)).clone())
    }

    /// Whether an object is in the files, or in one of the hub's namespaces that were asked for.
    pub(super) fn covers(&self, id: &ObjectId) -> bool {
        self.scene.hub.as_ref().is_none_or(|hub| hub.covers(&id.key.namespace) || self.scene.objects.overrides(id))
    }

    /// The gateways to plan, ours or not.
    pub(crate) fn gateways(&self) -> impl Iterator<Item = &Key> {
        self.catalog.gateways().keys().filter(|key| self.covers(&ObjectId::new(Kind::Gateway, (*key).clone())))
    }

    /// The gateway that `NAME` or `NAMESPACE/NAME` means.
    pub(crate) fn find_gateway(&self, wanted: &str) -> anyhow::Result<Key> {
        let key = Key::parse(wanted).unwrap_or_else(|| Key::new(&self.scene.namespace, wanted));
        let namesakes: Vec<_> = self.gateways().filter(|other| other.name == wanted).collect();
        match namesakes[..] {
            _ if self.gateways().any(|other| *other == key) => Ok(key),
            [only] => Ok(only.clone()),
            [] => bail!(
                "there is no Gateway {wanted} in the input{}",
                did_you_mean(&key.name, self.gateways().map(|key| key.name.as_str()))
            ),
            [first, ..] => bail!("{} namespaces have a Gateway {wanted}; name one, as in {first}", namesakes.len()),
        }
    }

    /// Refuses a name that no cluster has, or had before the what-ifs.
    pub(crate) fn check_cluster(&self, name: &str) -> anyhow::Result<()> {
        let known = || self.catalog.registrations().keys().chain(&self.lost).map(|key| key.name.as_str());
        ensure!(
            known().any(|known| known == name),
            "there is no cluster {name} in the input{}",
            did_you_mean(name, known())
        );
        Ok(())
    }

    pub(crate) fn previews(&self, detail: Detail) -> anyhow::Result<Vec<Preview>> {
        let mut previews = self
            .by_age()
            .iter()
            .filter_map(|key| self.preview(key, detail).transpose())
            .collect::<Result<Vec<_>, _>>()?;
        previews.sort_by(|one, other| one.plan.gateway.key().cmp(other.plan.gateway.key()));
        Ok(previews)
    }

    /// The gateways to plan, in the order in which a hub would have met them.
    fn by_age(&self) -> Vec<Key> {
        let mut gateways: Vec<Key> = self.gateways().cloned().collect();
        gateways.sort_by_cached_key(|key| self.catalog.gateways()[key].meta.created.unwrap_or(Timestamp::MAX));
        gateways
    }

    /// Plans a gateway, if it is ours.
    pub(crate) fn preview(&self, key: &Key, detail: Detail) -> anyhow::Result<Option<Preview>> {
        let mut observed = self.catalog.observed(key);
        let Some(plan) = self.plan(key, &mut observed, detail)? else { return Ok(None) };
        self.scene.what_if.suppose_serving(&plan, &mut observed);
        Ok(Some(self.route(plan, observed, false)))
    }

    /// Like [`Self::preview`], once every move is over. Files have no past but `earlier`, their own last version's.
    pub(crate) fn settled(&self, key: &Key, earlier: Option<&Preview>) -> anyhow::Result<Option<Preview>> {
        let mut observed = self.catalog.observed(key);
        if let Some(earlier) = earlier.filter(|_| self.scene.hub.is_none()) {
            observed.placement = Some(Arc::new(GatewayPlacement::new(&key.name, earlier.rollout().decision())));
            observed.deliveries.extend(earlier.plan.chosen.iter().filter_map(|target| {
                let delivery = Delivery::new("", target.delivery(&earlier.plan.gateway)?);
                Some((target.cluster.mailbox.clone(), Arc::new(delivery)))
            }));
        }
        let Some(plan) = self.plan(key, &mut observed, Detail::Brief)? else { return Ok(None) };
        self.scene.what_if.suppose_settled(&plan, &mut observed);
        Ok(Some(self.route(plan, observed, true)))
    }

    fn plan(&self, key: &Key, observed: &mut Observed, detail: Detail) -> anyhow::Result<Option<Plan>> {
        // The gateways before it have the first claim to names and room.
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
            // What cannot be read for another gateway is told when that one is asked for.
            let _ = self.plan_and_reserve(other, &mut self.catalog.observed(other), Detail::Brief);
        }
        self.plan_and_reserve(key, observed, detail)
    }

    fn plan_and_reserve(&self, key: &Key, observed: &mut Observed, detail: Detail) -> anyhow::Result<Option<Plan>> {
        self.scene.what_if.suppose_past(observed);
        let planned = |inputs| self.with_lookup(|lookup| plan(&inputs, observed, lookup, &self.setup.cel, detail));
        let plan = self.catalog.inputs(key).map(planned).transpose()?;
        plan.iter().for_each(|plan| drop(self.catalog.reserve(plan)));
        Ok(plan)
    }

    fn route(&self, mut plan: Plan, observed: Observed, is_settled: bool) -> Preview {
        let verdict = |host: &str, cluster: &str, address: &str| {
            let records = observed.records.values().filter(|record| record.spec.host == host);
            let mut stored = records.flat_map(|record| &record.spec.endpoints);
            let is_failing =
                stored.any(|it| it.cluster == cluster && it.address == address && it.healthy == Some(false));
            self.scene.what_if.verdict(cluster, is_settled && !is_failing)
        };
        let rollout = Rollout::new(&plan, &observed);
        let routing = route(&rollout, &verdict, &self.setup.cel);
        let tried = |check: &ObjectId| Some((check.clone(), rollout.try_check(check, &verdict, &self.setup.cel)?));
        let effects: Vec<_> = plan.shadow_checks().filter_map(tried).chain(routing.effect.clone()).collect();
        plan.problems.extend_from_slice(&routing.problems);
        for (policy, effect) in effects {
            plan.effects.entry(policy).and_modify(|(_, slot)| *slot = effect);
        }
        Preview { plan, observed, routing }
    }
}
