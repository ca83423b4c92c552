//! A plan set against what the clusters report. This runs no tenant code, so a report costs no decision.

use pilotage_crds::{ChosenCluster, ClusterState, Condition, ConditionStatus, DeliveryStatus, GatewayPlacementSpec};

use crate::catalog::Observed;
use crate::gateway::Listener;
use crate::plan::{DEFAULT_WEIGHT, Plan, Target};

/// How far a plan has come.
pub struct Rollout<'a> {
    pub(crate) plan: &'a Plan,
    pub(crate) observed: &'a Observed,
    draining: Vec<&'a Target>,
    awaited: Vec<&'a Target>,
}

impl<'a> Rollout<'a> {
    /// Make before break: the clusters that leave keep the gateway until the added ones serve it.
    pub fn new(plan: &'a Plan, observed: &'a Observed) -> Self {
        let mut rollout = Self { plan, observed, draining: Vec::new(), awaited: Vec::new() };
        let awaited = plan.chosen.iter().filter(|target| plan.awaited.contains(&target.cluster.name));
        let awaited: Vec<_> = awaited.filter(|target| !rollout.serves(target)).collect();
        // Files need not include Deliveries; on a hub, a cluster without one has nothing to keep.
        let has_it = |target: &&Target| plan.offline || observed.deliveries.contains_key(&target.cluster.mailbox);
        let draining: Vec<_> = plan.leaving.iter().filter(has_it).collect();
        if !awaited.is_empty() && !draining.is_empty() {
            (rollout.draining, rollout.awaited) = (draining, awaited);
        }
        rollout
    }

    /// The plan.
    pub fn plan(&self) -> &'a Plan {
        self.plan
    }

    /// The clusters that are no longer chosen but still have the gateway, by name.
    pub fn draining(&self) -> &[&'a Target] {
        &self.draining
    }

    /// Every cluster that should have the gateway now.
    pub fn targets(&self) -> impl Iterator<Item = &'a Target> {
        self.plan.chosen.iter().chain(self.draining.iter().copied())
    }

    /// The decision, to be stored.
    pub fn decision(&self) -> GatewayPlacementSpec {
        let names = |targets: &[&Target]| targets.iter().map(|target| target.cluster.name.clone()).collect();
        let chosen = |target: &Target| ChosenCluster {
            name: target.cluster.name.clone(),
            score: target.score,
            weight: Some(target.weight).filter(|weight| *weight != DEFAULT_WEIGHT),
        };
        GatewayPlacementSpec {
            gateway_class_name: self.plan.gateway.class_name().to_owned(),
            clusters: self.plan.chosen.iter().map(chosen).collect(),
            draining: names(&self.draining),
            awaited: names(&self.awaited),
            decided_by: self.plan.decided_by.clone(),
        }
    }

    /// What a cluster last reported, of whichever version.
    pub(crate) fn last_report(&self, target: &Target) -> Option<&'a DeliveryStatus> {
        self.observed.deliveries.get(&target.cluster.mailbox)?.status.as_ref()
    }

    /// What a cluster reports of the gateway's present generation.
    pub(crate) fn report(&self, target: &Target) -> Option<&'a DeliveryStatus> {
        let delivery = self.observed.deliveries.get(&target.cluster.mailbox)?;
        let is_current = |status: &&DeliveryStatus| {
            status.observed_generation == delivery.metadata.generation.unwrap_or_default()
                && delivery.spec.gateway.generation == self.plan.gateway.generation
        };
        delivery.status.as_ref().filter(is_current)
    }

    pub(crate) fn condition(&self, target: &Target, kind: &str) -> Option<&'a Condition> {
        Condition::find(&self.report(target)?.conditions, kind)
    }

    /// Whether the cluster's data plane has said that it serves the gateway's present generation.
    pub(crate) fn serves(&self, target: &Target) -> bool {
        let Some(report) = self.report(target) else { return false };
        let is_programmed = |conditions| Condition::find(conditions, "Programmed").is_some_and(Condition::holds);
        // Some data planes withhold the Gateway's condition over one bad listener, and serve the rest.
        // That counts when the bad ones are those that the hub knows to be bad everywhere.
        let (sound, faulty): (Vec<_>, Vec<_>) =
            self.plan.listeners().iter().partition(|listener| listener.fault().is_none());
        let is_served = |listener: &&Listener| {
            report.listeners.iter().any(|it| it.name == listener.name && is_programmed(&it.conditions))
        };
        is_programmed(&report.conditions) || (!faulty.is_empty() && !sound.is_empty() && sound.iter().all(is_served))
    }

    /// The first thing that the cluster reports as wrong, rather than as under way.
    pub(crate) fn complaint(&self, target: &Target) -> Option<&'a Condition> {
        let kinds = if self.serves(target) { &["Applied"][..] } else { &["Applied", "Programmed", "Accepted"] };
        let mut conditions = kinds.iter().filter_map(|kind| self.condition(target, kind));
        conditions.find(|condition| condition.status == ConditionStatus::False && condition.reason != "Pending")
    }

    pub(crate) fn state(&self, target: &Target) -> ClusterState {
        match self.complaint(target) {
            _ if target.is_held() => ClusterState::Held,
            _ if !target.cluster.ready => ClusterState::Unreachable,
            Some(complaint) if complaint.reason == "Conflict" => ClusterState::Conflict,
            Some(complaint) if complaint.reason != "AddressNotAssigned" => ClusterState::Failed,
            _ if self.serves(target) => ClusterState::Programmed,
            _ => ClusterState::Pending,
        }
    }
}
