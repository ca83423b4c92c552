//! Emits a Gateway's Events.
//!
//! Each Event is deduplicated by the resource version of the object from before the change. A reconcile that is
//! repeated therefore makes no second Event, while the same change at a later time does.

use std::collections::{BTreeMap, BTreeSet};

use pilotage_client::NewEvent;
use pilotage_crds::{
    Condition, DNSRecordSpec, GatewayPlacement, GatewayPlacementSpec, HistoryEntry, HistoryKind, Key, names,
};
use pilotage_model::text::{printable, some_of};
use pilotage_planner::Observed;

use super::{GatewayController, gateway_id};

/// The Events about one change are emitted in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HealthChange {
    FailedOver,
    Recovered,
    Unhealthy,
}

/// The hosts for which an address has had the same [`HealthChange`], and what its probe saw for the first.
struct AffectedHosts<'a> {
    hosts: Vec<&'a str>,
    probe_message: &'a str,
}

impl GatewayController {
    pub(super) async fn emit_hold_change(&self, gateway: &Key, version: &str, old: &[Condition], new: &[Condition]) {
        if hold_message(old) == hold_message(new) {
            return;
        }
        match hold_message(new) {
            Some(message) => self.emit(gateway, version, "Held", message).await,
            None => self.emit(gateway, version, "Resumed", "nothing is held any more").await,
        }
    }

    /// Says how a decision that has just been stored differs from the previous one.
    pub(super) async fn emit_decision(
        &self,
        gateway: &Key,
        previous: Option<&GatewayPlacement>,
        decision: &GatewayPlacementSpec,
    ) {
        let old = previous.map(|previous| cluster_names(&previous.spec)).unwrap_or_default();
        let new = cluster_names(decision);
        let were_draining = previous.iter().flat_map(|previous| &previous.spec.draining);
        let drained = were_draining.filter(|name| !decision.draining.contains(name) && !new.contains(*name));
        let changes = [
            ("added", some_of(new.difference(&old))),
            ("removed", some_of(old.difference(&new))),
            ("drained", some_of(drained)),
        ];
        let changes = changes.iter().filter(|(_, clusters)| !clusters.is_empty());
        let parts: Vec<_> = changes.map(|(verb, clusters)| format!("{verb} {clusters}")).collect();
        let version = previous.and_then(|previous| previous.metadata.resource_version.as_deref()).unwrap_or_default();
        let is_new = |entry: &&HistoryEntry| previous.is_none_or(|previous| !previous.spec.recent.contains(entry));
        let (moves, rollouts): (Vec<_>, Vec<_>) =
            decision.recent.iter().filter(is_new).partition(|entry| entry.kind == HistoryKind::Placement);
        if !parts.is_empty() {
            let reason = if old == new {
                "Drained"
            } else if old.is_empty() {
                "Placed"
            } else {
                "Moved"
            };
            let cause = moves.iter().find(|entry| !entry.cause.is_empty()).map(|entry| format!(": {}", entry.cause));
            self.emit(gateway, version, reason, &(parts.join("; ") + &cause.unwrap_or_default())).await;
        }
        for entry in rollouts {
            self.emit(gateway, version, "Rollout", &entry.sentence()).await;
        }
    }

    /// Says which addresses have become unhealthy, or healthy again, in the records that have just been stored.
    pub(super) async fn emit_health_changes(
        &self,
        gateway: &Key,
        before: &Observed,
        records: &BTreeMap<Key, DNSRecordSpec>,
    ) {
        let (mut changes, mut versions) = (BTreeMap::new(), Vec::new());
        for (key, stored) in &before.records {
            let Some(record) = records.get(key) else { continue };
            versions.extend(&stored.metadata.resource_version);
            let has_healthy = record.endpoints.iter().any(|other| other.weight > 0 && other.healthy != Some(false));
            for new in &record.endpoints {
                let is_same = |cluster: &String, address: &String| *cluster == new.cluster && *address == new.address;
                let Some(old) = stored.spec.endpoints.iter().find(|old| is_same(&old.cluster, &old.address)) else {
                    continue;
                };
                let was_unhealthy = old.healthy == Some(false);
                let change = match (was_unhealthy, new.healthy) {
                    (true, Some(true)) => HealthChange::Recovered,
                    // A cluster whose replicas are back may have no verdict. Deleting the check is no recovery, though.
                    (true, None) if stored.spec.check == record.check => HealthChange::Recovered,
                    (false, Some(false)) if has_healthy && old.weight > new.weight => HealthChange::FailedOver,
                    (false, Some(false)) => HealthChange::Unhealthy,
                    _ => continue,
                };
                let first = AffectedHosts { hosts: Vec::new(), probe_message: &new.message };
                changes.entry((change, &new.cluster, &new.address)).or_insert(first).hosts.push(&record.host);
            }
        }
        let version = names::digest(&versions);
        for ((change, cluster, address), AffectedHosts { hosts, probe_message }) in changes {
            let (endpoint, hosts) = (format!("{cluster} at {address}"), some_of(hosts));
            let (reason, message) = match change {
                HealthChange::Recovered => ("Recovered", format!("{endpoint} is healthy again for {hosts}")),
                HealthChange::FailedOver => (
                    "FailedOver",
                    format!("{endpoint} is unhealthy, and its requests for {hosts} go to the others: {probe_message}"),
                ),
                HealthChange::Unhealthy => {
                    ("Unhealthy", format!("{endpoint} is unhealthy for {hosts}: {probe_message}"))
                }
            };
            self.emit(gateway, &version, reason, &message).await;
        }
    }

    async fn emit(&self, gateway: &Key, version: &str, reason: &str, message: &str) {
        tracing::info!(%gateway, reason, detail = printable(message));
        let Some(meta) = self.gateway_meta(gateway) else { return };
        let warning = ["Held", "FailedOver", "Unhealthy"].contains(&reason);
        let object = &gateway_id(gateway);
        self.context
            .writer
            .emit(NewEvent { object, uid: &meta.uid, warning, reason, message, dedup_key: version })
            .await;
    }
}

fn hold_message(conditions: &[Condition]) -> Option<&str> {
    let held = Condition::find(conditions, "Held")?;
    held.is_true().then_some(&held.message)
}

fn cluster_names(decision: &GatewayPlacementSpec) -> BTreeSet<String> {
    decision.clusters.iter().map(|cluster| cluster.name.clone()).collect()
}
