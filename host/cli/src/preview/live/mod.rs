//! The hub's own objects, as far as the user may read them. Nothing is written.
//!
//! A tenant cannot see what is shared. Its plan does without, and says so; but only while the hub's
//! stored decisions show that nothing unseen has a say.

mod lists;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use parking_lot::Mutex;
use pilotage_client::{Client, Query};
use pilotage_crds::{ClusterState, GatewayPlacement, Key, Kind, ObjectId, names};
use pilotage_planner::text::{counted, some_of};
use pilotage_planner::{Catalog, Detail, Registration, Settings, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use self::lists::{Gap, Listed, Lister};
use super::{Finding, Input, Objects, Preview, Scene, Setup, World};
use crate::block_on;

const WAY_OUT: &str =
    "run this as a user who can read them, or ask the admin for their manifests and add those with -f";

pub(crate) struct Hub {
    client: Client,
    queries: Vec<Query>,
    /// The namespaces whose gateways are planned; `None` is all.
    tenants: Option<BTreeSet<String>>,
    gaps: BTreeSet<Gap>,
    fetched: Mutex<HashMap<ObjectId, Arc<Vec<Value>>>>,
}

impl Hub {
    /// Reads the namespaces that the flags and the files name, or all if the files could change any.
    pub(super) async fn read(
        client: Client,
        input: &Input,
        namespace: &str,
        files: [&Objects; 2],
        settings: &Settings,
    ) -> anyhow::Result<(Self, Objects)> {
        let (mut tenants, mut reaches_all) = reach_of(files, settings);
        if tenants.is_empty() || input.namespace.is_some() {
            tenants.insert(namespace.to_owned());
            reaches_all |= is_shared(namespace, settings);
        }
        // A Secret or a ConfigMap can change the gateways beside it, without saying whose the other files are.
        let sources = files
            .into_iter()
            .flat_map(Objects::iter)
            .filter(|(id, _)| [Kind::Secret, Kind::ConfigMap].contains(&id.kind));
        tenants.extend(
            sources.map(|(id, _)| id.key.namespace.clone()).filter(|namespace| !is_shared(namespace, settings)),
        );
        let mut objects = Objects::default();
        let list = async |tenants| Lister { client: &client, settings, tenants }.list_all().await;
        let everything = if input.all_namespaces || reaches_all { Some(list(None).await) } else { None };
        let (listed, is_everything) = match everything {
            Some(Err(error)) if error.is_denied() && !input.all_namespaces => {
                let message = format!("other namespaces may change too, but only {} could be read", some_of(&tenants));
                objects.strays.push(Finding::warning(message));
                (list(Some(&tenants)).await, false)
            }
            Some(listed) => (listed, true),
            None => (list(Some(&tenants)).await, false),
        };
        let Listed { objects: stored, queries, gaps } = listed.map_err(|error| {
            let advice = match () {
                () if error.is_not_found() => "is this the hub, with Pilotage installed?",
                () if error.is_denied() => "no plan is made from a partial list; check -n and your access",
                () => "the hub cannot be read",
            };
            anyhow::Error::from(error).context(advice)
        })?;
        for (id, object) in stored.into_iter().filter_map(|object| Some((ObjectId::of(&object)?, object))) {
            objects.store(id, object);
        }
        let tenants = (!is_everything).then_some(tenants);
        let mut hub = Self { client, queries, tenants, gaps, fetched: Mutex::default() };
        hub.read_class_parameters(&mut objects, files, settings).await?;
        hub.make_up_for_gaps(&mut objects, files, settings);
        Ok((hub, objects))
    }

    /// A class whose ConfigMap cannot be read gets the default parameters, which move no gateway.
    async fn read_class_parameters(
        &mut self,
        objects: &mut Objects,
        files: [&Objects; 2],
        settings: &Settings,
    ) -> anyhow::Result<()> {
        let mut catalog = Catalog::new(settings.clone());
        objects
            .iter()
            .filter(|(id, _)| id.kind == Kind::GatewayClass)
            .for_each(|(id, class)| drop(catalog.set(id, Some(class))));
        for (name, class) in catalog.classes().iter().filter(|(_, it)| it.item.controller() == settings.controller_name)
        {
            let Some(config_map) = class.item.config_map() else { continue };
            match self.client.get(&config_map).await {
                Ok(found) => drop(self.fetched.get_mut().insert(config_map, Arc::new(found.into_iter().collect()))),
                Err(error) if error.is_denied() => {
                    self.gaps.insert((Kind::ConfigMap, config_map.key.namespace.clone()));
                    let id = ObjectId::new(Kind::GatewayClass, Key::global(name));
                    if let Some(mut class) = objects.get(&id).cloned().filter(|_| files[1].get(&config_map).is_none()) {
                        class["spec"]["parametersRef"] = Value::Null;
                        objects.store(id, class);
                    }
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn make_up_for_gaps(&self, objects: &mut Objects, files: [&Objects; 2], settings: &Settings) {
        if self.gaps.is_empty() {
            return;
        }
        objects
            .strays
            .push(Finding::warning(format!("you cannot read {}; the plan does without them", self.describe_gaps())));
        for layer in files.into_iter().rev() {
            objects.lay_some(layer, |id| self.lacks(id.kind, &id.key.namespace));
        }
        let placements = objects.iter().filter(|(id, _)| id.kind == Kind::GatewayPlacement);
        let placements: Vec<_> = placements
            .filter_map(|(id, object)| Some((id.key.clone(), GatewayPlacement::deserialize(object).ok()?)))
            .collect();
        if self.lacks(Kind::Lease, "") {
            silence_as_reported(objects, &placements, settings);
        }
        if self.is_partial() {
            disown_unknown_classes(objects, &placements, self);
        }
    }

    fn lacks(&self, kind: Kind, namespace: &str) -> bool {
        self.gaps.contains(&(kind, namespace.to_owned()))
    }

    /// Whether, as with files, a class or a Delivery that is not there may exist all the same.
    pub(super) fn is_partial(&self) -> bool {
        self.lacks(Kind::GatewayClass, "") || self.lacks(Kind::Delivery, "")
    }

    pub(super) fn covers(&self, namespace: &str) -> bool {
        self.tenants.as_ref().is_none_or(|tenants| tenants.contains(namespace))
    }

    pub(super) fn lists(&self) -> (&Client, &[Query]) {
        (&self.client, &self.queries)
    }

    fn describe_gaps(&self) -> String {
        let mut by_place: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (kind, namespace) in &self.gaps {
            let place = match namespace.as_str() {
                "" if kind.is_namespaced() => " of other namespaces".to_owned(),
                "" => String::new(),
                namespace => format!(" in {namespace}"),
            };
            by_place.entry(place).or_default().push(if *kind == Kind::Secret {
                "cluster secrets"
            } else {
                kind.plural()
            });
        }
        by_place.iter().map(|(place, kinds)| kinds.join(", ") + place).collect::<Vec<_>>().join("; ")
    }

    /// The Secret or ConfigMap that a plan looks up, or for [`Source::all_tls_in`] the Secrets. This blocks.
    pub(super) fn fetch(&self, id: &ObjectId) -> anyhow::Result<Arc<Vec<Value>>> {
        if let Some(fetched) = self.fetched.lock().get(id) {
            return Ok(fetched.clone());
        }
        let fetched = block_on(async {
            if *id == Source::all_tls_in(&id.key.namespace) {
                let secrets = Query::all(Kind::Secret).within(Some(&id.key.namespace));
                return Ok(self.client.list(&secrets.with_field("type", "kubernetes.io/tls")).await?);
            }
            Ok(self.client.get(id).await?.into_iter().collect())
        });
        let fetched = Arc::new(fetched.context("a plan depends on an object that cannot be read, and is in no file")?);
        Ok(self.fetched.lock().entry(id.clone()).or_insert(fetched).clone())
    }

    /// Refuses to go on if what is shared and unseen has a say. `scene` is the hub as it is.
    pub(super) fn vouch(&self, setup: &Arc<Setup>, scene: &Scene) -> anyhow::Result<()> {
        let settings = &setup.settings;
        if !self.gaps.iter().any(|(kind, namespace)| *kind == Kind::Namespace || is_shared(namespace, settings)) {
            return Ok(());
        }
        let world = World::of(setup, scene.clone())?;
        let previews = world.previews(Detail::Brief)?;
        let refusal = |why: String| format!("{why}. You cannot read {}: {WAY_OUT}", self.describe_gaps());
        if let Some(why) = previews.iter().find_map(|preview| disagreement(preview, &world)) {
            bail!(refusal(format!("{why}, so something unseen has a say, unless the hub is still catching up")));
        }
        let shared = settings.shared_cluster_namespace();
        let misses_clusters =
            self.lacks(Kind::Secret, shared) && world.catalog.registrations().keys().all(|key| key.namespace != shared);
        for tenant in self.tenants.iter().flatten().filter(|_| misses_clusters) {
            let namespace = scene.objects.get(&ObjectId::new(Kind::Namespace, Key::global(tenant)));
            let is_served = namespace.is_some_and(|namespace| namespace["metadata"]["labels"][names::TENANT] == "true");
            let is_witness =
                |it: &Preview| it.plan.gateway.key().namespace == *tenant && it.observed.placement.is_some();
            ensure!(
                !is_served || previews.iter().any(is_witness),
                refusal(format!("{tenant} can use the shared clusters"))
            );
        }
        Ok(())
    }
}

fn is_shared(namespace: &str, settings: &Settings) -> bool {
    namespace == settings.hub_namespace || namespace == settings.shared_cluster_namespace()
}

/// The tenants that the files are about, and whether they can change the gateways of others.
fn reach_of(files: [&Objects; 2], settings: &Settings) -> (BTreeSet<String>, bool) {
    let (mut tenants, mut reaches_all) = (BTreeSet::new(), false);
    for (id, object) in files.into_iter().flat_map(Objects::iter) {
        let namespace = if id.kind == Kind::Namespace { &id.key.name } else { &id.key.namespace };
        reaches_all |= is_shared(namespace, settings)
            || [Kind::GatewayClass, Kind::ReferenceGrant, Kind::ListenerSet].contains(&id.kind);
        let is_tenants = match id.kind {
            Kind::Gateway => true,
            Kind::GatewayClass | Kind::ConfigMap | Kind::ReferenceGrant => false,
            Kind::Secret if Registration::of(object, settings).is_none() => false,
            _ => !is_shared(namespace, settings),
        };
        tenants.extend(is_tenants.then(|| namespace.clone()));
    }
    (tenants, reaches_all)
}

/// Without the Leases, the GatewayPlacements still name the agents that are silent.
fn silence_as_reported(objects: &mut Objects, placements: &[(Key, GatewayPlacement)], settings: &Settings) {
    for (gateway, status) in placements.iter().filter_map(|(key, placement)| Some((key, placement.status.as_ref()?))) {
        let unreachable = status.clusters.iter().filter(|it| it.state == ClusterState::Unreachable).map(|it| &it.name);
        let not_ready = status.rejected.iter().filter(|it| it.reason == "NotReady").map(|it| &it.name);
        for name in unreachable.chain(not_ready) {
            objects.silence(&Key::new(&gateway.namespace, name), settings);
            objects.silence(&Key::new(settings.shared_cluster_namespace(), name), settings);
        }
    }
}

/// A class that cannot be seen is another's if it has gateways, and the hub has placed none of them.
fn disown_unknown_classes(objects: &mut Objects, placements: &[(Key, GatewayPlacement)], hub: &Hub) {
    let gateways = objects.iter().filter(|(id, _)| id.kind == Kind::Gateway && hub.covers(&id.key.namespace));
    let used: BTreeSet<_> =
        gateways.filter_map(|(_, it)| it["spec"]["gatewayClassName"].as_str().map(Key::global)).collect();
    for class in used.into_iter().map(|key| ObjectId::new(Kind::GatewayClass, key)) {
        let is_placed = placements.iter().any(|(_, placement)| placement.spec.gateway_class_name == class.key.name);
        if !is_placed && objects.get(&class).is_none() {
            let spec = json!({"spec": {"controllerName": "(unknown; the hub has placed no gateway of that class)"}});
            objects.store(class.clone(), class.manifest_with(spec));
        }
    }
}

/// How a plan of the hub's unchanged objects differs from the decision that the hub has stored.
fn disagreement(preview: &Preview, world: &World) -> Option<String> {
    let (plan, stored) = (&preview.plan, preview.observed.placement.as_ref()?);
    let (gateway, status) = (plan.gateway.key(), stored.status.as_ref()?);
    let seen = world.catalog.fleet(&gateway.namespace).clusters().len();
    let weighed = stored.spec.clusters.len() + status.rejected_counts.values().sum::<u32>() as usize;
    if weighed > seen {
        return Some(format!("the hub has {} for {gateway}, and you can see {seen}", counted(weighed, "cluster")));
    }
    let is_same = plan.added.is_empty() && plan.removed.is_empty() && plan.rejected_counts == status.rejected_counts;
    (!is_same && !plan.is_placement_held())
        .then(|| format!("the hub's decision for {gateway} is not what the visible objects give"))
}
