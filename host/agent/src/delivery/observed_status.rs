//! The status that a controller in the cluster has written on a Gateway, a ListenerSet, a route or a policy.
//!
//! The admin can add policy kinds with any schema, so parsing never fails: whatever is malformed is skipped.

use std::collections::HashSet;

use pilotage_crds::{Address, Condition, ConditionStatus, Key, ListenerReport, ObjectId};
use pilotage_model::json::items;
use pilotage_model::{ObjectRef, StatusExt};
use serde::Deserialize;
use serde_json::Value;

/// The most listeners that Gateway API allows in one Gateway or ListenerSet.
pub(super) const MAX_LISTENERS: usize = 64;

/// Every condition in here is either true or false, and describes the object's current generation.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct ObservedStatus {
    pub(crate) conditions: Vec<Condition>,
    pub(crate) addresses: Vec<Address>,
    pub(crate) listeners: Vec<ListenerReport>,
    pub(crate) ancestors: Vec<AncestorStatus>,
    /// A route's conditions for each of its parents.
    pub(crate) parents: Vec<(ObjectId, Vec<Condition>)>,
}

/// A policy's status for one of the objects that it applies to.
#[derive(Clone, PartialEq)]
pub(crate) struct AncestorStatus {
    is_gateway: bool,
    key: Option<Key>,
    conditions: Vec<Condition>,
}

impl ObservedStatus {
    /// Reads the `status` of an object that has this namespace and generation.
    pub(super) fn parse(status: &Value, namespace: &str, generation: Option<i64>) -> Self {
        let listener = |(name, entry): (&str, &Value)| ListenerReport {
            name: name.to_owned(),
            attached_routes: entry["attachedRoutes"].as_u64().and_then(|count| count.try_into().ok()).unwrap_or(0),
            conditions: current_conditions(entry, generation),
        };
        let parent = |entry: &Value| {
            Some((ObjectRef(&entry["parentRef"]).parent(namespace)?, current_conditions(entry, generation)))
        };
        let ancestor = |entry: &Value| {
            let reference = ObjectRef(&entry["ancestorRef"]);
            AncestorStatus {
                is_gateway: reference.kind().is_none_or(|kind| kind == "Gateway"),
                key: reference.key(namespace),
                conditions: current_conditions(entry, generation),
            }
        };
        Self {
            conditions: current_conditions(status, generation),
            addresses: items(&status["addresses"])
                .iter()
                .filter_map(|entry| Address::deserialize(entry).ok())
                .collect(),
            listeners: status.listener_statuses().take(MAX_LISTENERS).map(listener).collect(),
            ancestors: status.ancestors().iter().map(ancestor).collect(),
            parents: status.parents().iter().filter_map(parent).collect(),
        }
    }

    /// Drops every condition, and keeps the addresses and the counts of routes.
    pub(super) fn clear_conditions(&mut self) {
        self.conditions.clear();
        self.ancestors.clear();
        for listener in &mut self.listeners {
            listener.conditions.clear();
        }
    }

    /// Returns a route's conditions for one of these parents: one that accepts it, if there is any.
    pub(super) fn route_conditions(self, parents: &HashSet<&ObjectId>) -> Vec<Condition> {
        let own =
            self.parents.into_iter().filter(|(parent, _)| parents.contains(parent)).map(|(_, conditions)| conditions);
        own.max_by_key(|conditions| Condition::find(conditions, "Accepted").map(Condition::is_true)).unwrap_or_default()
    }

    /// Returns a policy's own conditions, and its conditions for every ancestor but Gateways other than `gateway`.
    pub(super) fn policy_conditions(&self, gateway: &Key) -> Vec<Condition> {
        let mut conditions = self.conditions.clone();
        for ancestor in &self.ancestors {
            if !ancestor.is_gateway || ancestor.key.as_ref() == Some(gateway) {
                conditions.extend_from_slice(&ancestor.conditions);
            }
        }
        conditions
    }
}

/// Returns the conditions of a status, or of one of its entries, without those that are unknown or that describe
/// another generation. The results carry no time and no generation, so that they can be stamped for the Delivery.
fn current_conditions(status: &Value, generation: Option<i64>) -> Vec<Condition> {
    let default_generation = status["observedGeneration"].as_i64();
    let mut current = Vec::new();
    for condition in status.conditions() {
        let observed = condition.observed_generation.or(default_generation);
        if condition.status != ConditionStatus::Unknown && (observed.is_none() || observed == generation) {
            current.push(Condition::new(&condition.kind, condition.is_true(), &condition.reason, &condition.message));
        }
    }
    current
}
