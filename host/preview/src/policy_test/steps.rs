//! Turns the result of one step of a case into the state from which the next one starts.

use std::collections::BTreeSet;
use std::sync::Arc;

use pilotage_crds::{
    ClusterReport, ClusterState, DNSRecord, Delivery, GatewayPlacement, GatewayPlacementSpec, GatewayPlacementStatus,
};
use pilotage_planner::{Observed, Target};

use crate::preview::Preview;

/// What a hub would have stored once every move and rollout of this step has ended. The chosen clusters are
/// `Programmed`, except those that are `unhealthy` or whose agent is silent.
pub(super) fn outcome(preview: &Preview, unhealthy: &BTreeSet<String>) -> Observed {
    let (plan, mut stored) = (&preview.plan, Observed::default());
    let before = preview.observed.placement.as_ref().and_then(|placement| placement.status.as_ref());
    let before = before.map_or(&[][..], |status| &status.clusters);
    let report = |target: &Target| {
        let name = target.cluster.name.clone();
        let state = match (unhealthy.contains(&name), target.cluster.ready) {
            (true, _) => ClusterState::Unhealthy,
            (false, false) => ClusterState::Unreachable,
            (false, true) => ClusterState::Programmed,
        };
        let position = before.binary_search_by(|old| old.name.cmp(&name));
        let unchanged = position.ok().map(|position| &before[position]).filter(|old| old.state == state);
        let since = unchanged.map_or_else(|| Some(preview.observed.now.to_string()), |old| old.since.clone());
        ClusterReport { name, state, since, ..ClusterReport::default() }
    };
    let (draining, awaited, wait, rollout) = Default::default();
    let decision = GatewayPlacementSpec { draining, awaited, wait, rollout, ..preview.progress().decision() };
    let status =
        GatewayPlacementStatus { clusters: plan.targets.chosen.iter().map(report).collect(), ..Default::default() };
    stored.placement = Some(Arc::new(GatewayPlacement { status: Some(status), ..GatewayPlacement::new("", decision) }));
    for target in &plan.targets.chosen {
        let delivery = target.delivery(&plan.gateway).map(|spec| Arc::new(Delivery::new("", spec)));
        stored.deliveries.extend(delivery.map(|delivery| (target.cluster.mailbox.clone(), delivery)));
    }
    for (key, record) in &preview.routing.records {
        let mut record = DNSRecord::new(&key.name, record.clone());
        record
            .spec
            .endpoints
            .retain(|endpoint| plan.targets.chosen.iter().any(|target| target.cluster.name == endpoint.cluster));
        stored.records.insert(key.clone(), Arc::new(record));
    }
    stored
}
