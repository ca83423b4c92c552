//! An index of the objects in which the hub has published gateways' clusters for deployers.

use std::collections::{BTreeMap, HashMap};

use pilotage_crds::{Key, Kind, ObjectId, names};
use pilotage_model::ManifestExt;
use pilotage_planner::Settings;
use serde_json::Value;

#[derive(Default)]
pub(crate) struct Decisions {
    by_gateway: HashMap<Key, BTreeMap<ObjectId, Value>>,
    gateway_of: HashMap<ObjectId, Key>,
}

impl Decisions {
    pub(crate) fn of(&self, gateway: &Key) -> BTreeMap<ObjectId, Value> {
        self.by_gateway.get(gateway).cloned().unwrap_or_default()
    }

    /// Indexes an object that has our label, and returns the gateways that the change affects.
    pub(super) fn set(&mut self, id: &ObjectId, object: Option<&Value>, settings: &Settings) -> Vec<Key> {
        let old = self.gateway_of.remove(id);
        if let Some(gateway) = &old
            && self.by_gateway.get_mut(gateway).is_some_and(|all| all.remove(id).is_some() && all.is_empty())
        {
            self.by_gateway.remove(gateway);
        }
        // Anyone can put our marks on an object in their own namespace, and must not be told another tenant's clusters.
        let is_in_place = |gateway: &Key| {
            let is_shared = id.kind == Kind::ClusterDecision && id.key.namespace == settings.shared_cluster_namespace();
            is_shared || id.key.namespace == gateway.namespace
        };
        let new = object.and_then(|object| Key::parse(object.annotation(names::GATEWAY)?)).filter(is_in_place);
        if let Some((gateway, object)) = new.clone().zip(object) {
            self.gateway_of.insert(id.clone(), gateway.clone());
            self.by_gateway.entry(gateway).or_default().insert(id.clone(), object.clone());
        }
        old.into_iter().chain(new).collect()
    }
}
