//! Takes a snapshot of a simulation: picks the objects that one gateway's plan depends on, and checks them by a replay.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Context;
use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::json::items;
use pilotage_model::{GatewaySpec, Listener, ManifestExt, Meta};
use pilotage_planner::fleet::Absence;
use pilotage_planner::{Detail, ObjectData, PluginOrigin, SECRET_FACTS};
use serde_json::{Value, json};

use super::{Simulation, SimulationInput};
use crate::kinds::Role;
use crate::manifests;
use crate::objects::Objects;
use crate::preview::Preview;
use crate::report::{GatewayReport, Report};
use crate::snapshot::Snapshot;
use crate::snapshot::header::Header;

impl Simulation {
    /// Takes a snapshot of one of the hub's gateways.
    pub fn snapshot(&self, gateway: &Key) -> anyhow::Result<Snapshot> {
        let preview = self.preview(gateway, Detail::Explain)?;
        let preview = preview.with_context(|| format!("the Gateway {gateway} is not the hub's; check its class"))?;
        let rivals = self.rivals(&preview);
        let header = Header {
            gateway: gateway.to_string(),
            now: preview.observed.now,
            neighbours: self.catalog.neighbours(gateway),
            rivals: rivals.iter().map(ToString::to_string).collect(),
            partial: self.input.is_partial(),
        };
        let mut objects = self.objects_for(&preview, &rivals);
        for id in self.sources_of(&preview, &objects) {
            objects.extend(
                self.source_objects(&id)?.into_iter().filter_map(|object| Some((ObjectId::of(&object)?, object))),
            );
        }
        let objects = objects.into_iter().map(|(id, object)| stripped(&id, object));
        let documents: Vec<Value> = [header.document()].into_iter().chain(objects).collect();

        let findings =
            self.findings(std::slice::from_ref(&preview), |id| self.is_relevant_to(id, gateway, Some(&preview)));
        let error = findings.iter().find(|finding| finding.is_error());
        Ok(Snapshot {
            is_faithful: self
                .replay(&documents, gateway)?
                .is_some_and(|replayed| result(&replayed) == result(&preview)),
            failure: error.map(|error| json!({"object": error.object, "message": error.message})),
            clusters: preview.plan.targets.chosen.iter().map(|target| target.cluster.name.clone()).collect(),
            gateway: gateway.clone(),
            documents,
        })
    }

    /// The other gateways that have a listener for one of this one's hosts.
    fn rivals(&self, preview: &Preview) -> BTreeSet<Key> {
        let hosts: BTreeSet<&str> =
            preview.plan.listeners().iter().filter_map(|listener| listener.hostname.as_deref()).collect();
        let is_rival = |(id, object): &(&ObjectId, &Value)| {
            id.key != *preview.plan.gateway.key()
                && GatewaySpec::of(object)
                    .listeners()
                    .filter_map(Listener::hostname)
                    .any(|host| hosts.contains(host) && preview.plan.zone_of(host).is_some())
        };
        self.input.objects.of_kind(Kind::Gateway).filter(is_rival).map(|(id, _)| id.key.clone()).collect()
    }

    /// The objects that the plan depends on, apart from those whose data it has looked up.
    fn objects_for(&self, preview: &Preview, rivals: &BTreeSet<Key>) -> BTreeMap<ObjectId, Value> {
        let (catalog, plan, all) = (&self.catalog, &preview.plan, &self.input.objects);
        let (gateway, settings) = (plan.gateway.key(), catalog.settings());
        let visible = [gateway.namespace.as_str(), &settings.hub_namespace, settings.shared_cluster_namespace()];
        let gateways = || rivals.iter().chain([gateway]);
        let cluster_of =
            |mailbox: &str| catalog.cluster_of_mailbox(mailbox).filter(|key| visible.contains(&&*key.namespace));
        let required =
            all.get(&ObjectId::new(Kind::Gateway, gateway.clone())).and_then(|it| it.annotation(names::REQUIRES));
        let plugins: BTreeSet<&Key> =
            plan.diagnostics.effects.keys().filter_map(|id| catalog.policies().get(id)?.item.plugin()).collect();
        let parent = ObjectId::new(Kind::Gateway, gateway.clone());
        let routes: BTreeSet<&ObjectId> = catalog.routes_of(&parent).map(|route| route.item.id()).collect();
        let users = plan.sets().chain([gateway]).chain(routes.iter().map(|route| &route.key));
        let users: BTreeSet<&str> = users.map(|user| user.namespace.as_str()).collect();
        let is_needed = |(id, object): &(&ObjectId, &Value)| {
            let (key, spec, is_visible) = (&id.key, object.spec(), visible.contains(&&*id.key.namespace));
            match Role::of(id.kind) {
                Role::Gateway | Role::Placement => gateways().any(|known| known == key),
                Role::GatewayClass => gateways().any(|known| catalog.gateways()[known].item.class_name() == key.name),
                Role::Secret => {
                    is_visible
                        && (catalog.registrations().contains_key(key) || object.annotation(names::REMOVED).is_some())
                }
                Role::ClusterProfile => is_visible && catalog.registrations().contains_key(key),
                Role::Policy => {
                    plan.diagnostics.effects.contains_key(id)
                        || (is_visible && required.is_some_and(|names| names.contains(&key.name)))
                }
                Role::Plugin => plugins.contains(key),
                Role::Zone => is_visible || gateways().any(|known| known.namespace == key.namespace),
                Role::DnsRecord => gateways().any(|known| spec["gateway"] == known.to_string()),
                Role::MailboxObject if id.kind == Kind::Delivery => key.name == names::delivery(gateway),
                Role::MailboxObject if id.kind == Kind::DeliveryPart => spec["gateway"] == gateway.to_string(),
                Role::MailboxObject => cluster_of(&key.namespace).is_some(),
                // A mailbox has the registration of a cluster whose Secret is missing.
                Role::Namespace => cluster_of(&key.name)
                    .is_some_and(|cluster| catalog.registrations()[cluster].is_absent(Absence::Missing)),
                Role::ListenerSet => plan.sets().any(|set| set == key),
                Role::Route => routes.contains(id),
                Role::AttachedPolicy => catalog
                    .attached()
                    .get(id)
                    .is_some_and(|policy| catalog.reach_of(&policy.item).ours.contains(gateway)),
                Role::ReferenceGrant => items(&spec["from"])
                    .iter()
                    .any(|from| from["namespace"].as_str().is_some_and(|namespace| users.contains(namespace))),
                Role::ConfigMap | Role::Unused => false,
            }
        };
        let needed: Vec<_> = all.iter().filter(is_needed).collect();
        let namespaces = needed
            .iter()
            .map(|(id, _)| id.key.namespace.as_str())
            .chain(visible)
            .filter(|name| !names::is_mailbox(name));
        let namespaces: Vec<ObjectId> =
            namespaces.map(|name| ObjectId::new(Kind::Namespace, Key::global(name))).collect();
        let namespaces = namespaces.iter().filter_map(|id| Some((id, all.get(id)?)));
        namespaces.chain(needed).map(|(id, object)| (id.clone(), object.clone())).collect()
    }

    /// The Secrets and ConfigMaps that the plan has looked up, and those with the code of its plugins.
    fn sources_of(&self, preview: &Preview, objects: &BTreeMap<ObjectId, Value>) -> BTreeSet<ObjectId> {
        let code = objects.keys().filter(|id| id.kind == Kind::Plugin).filter_map(|id| {
            match &self.catalog.plugins().get(&id.key)?.item.as_ref().ok()?.origin {
                PluginOrigin::ConfigMap(entry) => Some(entry.config_map.clone()),
                _ => None,
            }
        });
        preview.sources.iter().cloned().chain(code).collect()
    }

    /// Plans the gateway from the documents, as they would be read from a file.
    fn replay(&self, documents: &[Value], gateway: &Key) -> anyhow::Result<Option<Preview>> {
        let yaml = documents.iter().map(manifests::to_yaml).collect::<Vec<_>>().join("---\n");
        let read = manifests::read_string("the snapshot", &yaml, &self.simulator.limits);
        let objects = Objects::from_manifests(read, &gateway.namespace, &self.simulator.settings);
        let mut input = SimulationInput::new(objects, &gateway.namespace);
        input.plugin_files.clone_from(&self.input.plugin_files);
        Self::new(&self.simulator, input)?.preview(gateway, Detail::Explain)
    }
}

fn result(preview: &Preview) -> Value {
    json!(Report { gateways: vec![GatewayReport::new(preview, true)], problems: &[] })
}

/// An object without what must not be in a snapshot.
fn stripped(id: &ObjectId, mut object: Value) -> Value {
    if id.kind == Kind::Secret {
        let (meta, data) = (Meta::of(&object), ObjectData::of(&object));
        let mut kept = id.manifest_with(
            json!({"type": object["type"], SECRET_FACTS: (!data.data().is_empty()).then(|| data.facts())}),
        );
        kept["metadata"] = object["metadata"].take();
        // `Meta` drops the annotations in which tools such as kubectl keep a copy of the whole Secret.
        kept["metadata"]["annotations"] = json!(meta.annotations);
        object = json!({});
        json_patch::merge(&mut object, &kept);
    }
    // An API server refuses to change an object from this version, so applying a snapshot overwrites nothing.
    json_patch::merge(&mut object, &json!({"metadata": {"managedFields": null, "resourceVersion": "1"}}));
    // The planner compares a TransformPolicy with its last applied form.
    if let Some(annotations) = object["metadata"].get_mut("annotations").and_then(Value::as_object_mut) {
        annotations.retain(|key, _| key != names::LAST_APPLIED || id.kind == Kind::TransformPolicy);
    }
    object
}
