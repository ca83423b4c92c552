//! The objects in which a gateway's clusters are published for deployers.
//!
//! They list every cluster that should have the gateway. A draining one is among them until DNS has let go of it, so a
//! deployer that follows them removes no application that still gets requests.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_crds::{ClusterDecisionSpec, ClusterDecisionStatus, DecidedCluster, Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_model::json::items;
use serde_json::{Value, json};

use crate::progress::Progress;

/// The most clusters that SIG Multicluster allows in one PlacementDecision.
const SLICE_SIZE: usize = 100;
const DECISION_KEY: &str = "multicluster.x-k8s.io/decision-key";
const DECISION_INDEX: &str = "multicluster.x-k8s.io/decision-index";

impl Progress<'_> {
    /// The key of the Secret of each cluster that should have the gateway.
    fn cluster_keys(&self) -> impl Iterator<Item = (Key, Option<&String>)> {
        let (own, shared) = (&self.plan.gateway.key().namespace, self.plan.settings.shared_cluster_namespace());
        self.targets().map(move |target| {
            let namespace = if target.cluster.shared { shared } else { own };
            (Key::new(namespace, &target.cluster.name), target.cluster.annotations.get(names::ARGO_NAME))
        })
    }

    fn marked(&self, id: &ObjectId, fields: Value) -> Value {
        let mut manifest = id.manifest_with(fields);
        *manifest.labels_mut() = json!({names::INSTANCE: self.plan.settings.instance().id()});
        *manifest.annotations_mut() = json!({names::GATEWAY: self.plan.gateway.key().to_string()});
        manifest
    }

    /// The ClusterDecision for the Argo CD in this namespace.
    pub fn cluster_decision(&self, namespace: &str) -> Value {
        let gateway = self.plan.gateway.key();
        let here = self.cluster_keys().filter(|(key, _)| key.namespace == namespace);
        let names: BTreeSet<String> = here.map(|(key, name)| name.cloned().unwrap_or(key.name)).collect();
        let decisions = names.into_iter().map(|cluster_name| DecidedCluster { cluster_name }).collect();
        let (spec, status) =
            (ClusterDecisionSpec { gateway: gateway.to_string() }, ClusterDecisionStatus { decisions });
        let id = ObjectId::new(Kind::ClusterDecision, Key::new(namespace, names::delivery(gateway)));
        self.marked(&id, json!({"spec": spec, "status": status}))
    }

    /// The gateway's PlacementDecisions, given the stored ones. A cluster never changes its slice, because between the two
    /// writes a deployer could find it in neither.
    pub fn placement_decisions<'v>(&self, stored: impl Iterator<Item = &'v Value>) -> Vec<Value> {
        let mut unplaced: BTreeSet<Key> = self.cluster_keys().map(|(key, _)| key).collect();
        let mut slices: BTreeMap<usize, BTreeSet<Key>> = BTreeMap::from([(0, BTreeSet::new())]);
        for slice in stored {
            let Some(index) = slice.label(DECISION_INDEX).and_then(|index| index.parse().ok()) else { continue };
            let listed =
                items(&slice["decisions"]).iter().map(|it| Key::of(&json!({"metadata": it["clusterProfileRef"]})));
            slices.entry(index).or_default().extend(listed.filter(|key| unplaced.remove(key)));
        }
        let mut index = 0;
        for key in unplaced {
            while slices.entry(index).or_default().len() >= SLICE_SIZE {
                index += 1;
            }
            slices.entry(index).or_default().insert(key);
        }
        slices.retain(|index, clusters| *index == 0 || !clusters.is_empty());

        let (gateway, controller) = (self.plan.gateway.key(), &self.plan.settings.controller_name);
        let manifest = |(index, clusters): (usize, BTreeSet<Key>)| {
            let decision = |key: &Key| json!({"clusterProfileRef": {"namespace": key.namespace, "name": key.name}});
            let name = format!("pilotage-{}-{index}", names::shorten(&gateway.name, 200));
            let id = ObjectId::new(Kind::PlacementDecision, Key::new(&gateway.namespace, name));
            let fields =
                json!({"schedulerName": controller, "decisions": Value::from_iter(clusters.iter().map(decision))});
            let mut manifest = self.marked(&id, fields);
            manifest.labels_mut()[DECISION_KEY] = json!(names::shorten(&gateway.name, 63));
            manifest.labels_mut()[DECISION_INDEX] = json!(index.to_string());
            manifest
        };
        slices.into_iter().map(manifest).collect()
    }
}
