//! Finds what needs a user's attention about a gateway, beyond its own state and those of its clusters.

use std::collections::BTreeMap;

use pilotage_crds::{Condition, ConditionStatus, Key, Kind, ObjectId, PolicyStatus};
use pilotage_model::StatusExt;
use pilotage_model::text::counted;
use pilotage_planner::{Problem, Severity};
use pilotage_preview::{Preview, Simulation};
use serde::Deserialize;
use serde_json::Value;

/// The first reason for which each gateway needs attention, on one line.
#[derive(Default)]
pub(super) struct Attention(BTreeMap<Key, String>);

impl Attention {
    /// Reads the reasons from plans that were made here.
    pub(super) fn planned(simulation: &Simulation, previews: &[Preview]) -> Self {
        let mut attention = Self::of_invalid_policies(simulation);
        for Preview { plan, .. } in previews {
            let (key, chosen) = (plan.gateway.key(), plan.targets.chosen.len());
            let matters = |problem: &&Problem| problem.severity == Severity::Error || is_about_a_host(problem);
            if let Some(problem) = plan.diagnostics.problems.iter().find(matters) {
                attention.add(key, &problem.to_string());
            }
            if let Some(count) = simulation.count_of(plan).filter(|count| *count > chosen as u64) {
                attention.add(key, &format!("its count is {count}, and it would go to {}", counted(chosen, "cluster")));
            }
        }
        attention
    }

    /// Reads the reasons from the status that the hub has written.
    pub(super) fn reported(simulation: &Simulation) -> Self {
        let (catalog, mut attention) = (&simulation.catalog, Self::of_invalid_policies(simulation));
        for (id, policy) in catalog.policies() {
            for ancestor in PolicyStatus::deserialize(&policy.status).unwrap_or_default().ancestors {
                if let Some(failure) = ancestor.conditions.iter().find(|condition| condition.reason == "FellBack") {
                    let gateway = Key::new(&ancestor.ancestor_ref.namespace, &ancestor.ancestor_ref.name);
                    attention.add(&gateway, &format!("{id} fails: {}", failure.message));
                }
            }
        }
        for (key, gateway) in catalog.gateways() {
            if let Some(fault) = listener_fault(&gateway.status) {
                attention.add(key, &fault);
            }
            let status = catalog.placement(key).and_then(|placement| placement.status.as_ref());
            let available = status.and_then(|status| Condition::find(&status.conditions, "Available"));
            if let Some(below) = available.filter(|available| available.reason == "BelowCount") {
                attention.add(key, &below.message);
            }
        }
        for (key, set) in catalog.listener_sets() {
            if let Some(fault) = listener_fault(&set.status)
                && let Some(parent) = parent_of(simulation, key)
            {
                attention.add(&parent, &format!("ListenerSet {key}: {fault}"));
            }
        }
        attention
    }

    /// An invalid policy need not hold its gateways, as when another policy takes precedence.
    fn of_invalid_policies(simulation: &Simulation) -> Self {
        let mut attention = Self::default();
        for policy in simulation.catalog.policies().values() {
            if let Some(error) = simulation.first_error(&policy.item) {
                for gateway in simulation.catalog.targets(&policy.item) {
                    attention.add(&gateway, &error.to_string());
                }
            }
        }
        attention
    }

    fn add(&mut self, gateway: &Key, reason: &str) {
        self.0.entry(gateway.clone()).or_insert_with(|| reason.lines().next().unwrap_or_default().to_owned());
    }

    pub(super) fn take(&mut self, gateway: &Key) -> Option<String> {
        self.0.remove(gateway)
    }
}

/// A warning about a listener's hostname says that the host is not served or not published as it was asked for.
fn is_about_a_host(problem: &Problem) -> bool {
    problem.field.starts_with("spec.listeners[") && problem.field.ends_with(".hostname")
}

/// Describes the first listener in a Gateway's or a ListenerSet's status that is refused, or has lost its host.
fn listener_fault(status: &Value) -> Option<String> {
    let is_fault = |condition: &Condition| {
        condition.status == ConditionStatus::False
            && match &*condition.kind {
                "Accepted" => true,
                "DNSReady" => ["HostClaimed", "NotPermitted"].contains(&&*condition.reason),
                _ => false,
            }
    };
    status.listener_statuses().find_map(|(name, listener)| {
        Some(format!("listener {name}: {}", listener.conditions().into_iter().find(is_fault)?.message))
    })
}

fn parent_of(simulation: &Simulation, set: &Key) -> Option<Key> {
    let manifest = simulation.manifest(&ObjectId::new(Kind::ListenerSet, set.clone()))?;
    let parent = &manifest["spec"]["parentRef"];
    Some(Key::new(parent["namespace"].as_str().unwrap_or(&set.namespace), parent["name"].as_str()?))
}
