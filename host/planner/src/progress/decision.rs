//! Builds the decision that the hub stores before it acts on a plan.

use std::collections::BTreeSet;

use pilotage_crds::{ChosenCluster, GatewayPlacementSpec, GoodKey, HistoryEntry, HistoryKind, Key};
use pilotage_model::text::some_of;

use super::Progress;
use crate::object_data::TLS_SECRET;
use crate::stages::targets::{DEFAULT_WEIGHT, Target};
use crate::time::stamp;

/// The decision keeps this many entries of the history, until the status has had time to take them over.
const RECENT_ENTRIES: usize = 4;

impl Progress<'_> {
    /// The decision, in the form in which it is stored.
    pub fn decision(&self) -> GatewayPlacementSpec {
        let names = |targets: &[&Target]| targets.iter().map(|target| target.cluster.name.clone()).collect();
        let chosen = |target: &Target| ChosenCluster {
            name: target.cluster.name.clone(),
            score: target.score,
            weight: Some(target.weight).filter(|weight| *weight != DEFAULT_WEIGHT),
        };
        let secrets = self.secrets();
        GatewayPlacementSpec {
            gateway_class_name: self.plan.gateway.class_name().to_owned(),
            clusters: self.plan.targets.chosen.iter().map(chosen).collect(),
            draining: names(&self.draining),
            awaited: names(&self.awaited),
            wait: if self.draining.is_empty() { None } else { self.wait_name.clone() },
            keys: self.good_keys(&secrets),
            certificates: self.plan.certificates.chosen.clone(),
            followed: self.plan.followed.clone(),
            hosts: self.plan.hosts.decided(),
            names: self.plan.targets.names_on(self.targets()),
            secrets,
            decided_by: self.plan.placement.decided_by.clone(),
            now: self.now(),
            departures: self.plan.placement.departures.clone(),
            troubled: self.troubled.clone(),
            sources: self.sources(),
            rollout: self.rollout.state.clone().map(Box::new),
            recent: self.recent(),
        }
    }

    /// A hook whose plugin still loads has been given no time, and the stored one stays.
    fn now(&self) -> Option<String> {
        let stored = || self.last().filter(|_| self.plan.is_waiting())?.now.clone();
        self.plan.ticks.last.map(|now| now.to_string()).or_else(stored)
    }

    pub(super) fn last(&self) -> Option<&GatewayPlacementSpec> {
        self.observed.placement.as_ref().map(|last| &last.spec)
    }

    /// While no cluster can be rendered, the edits since the last rendering have yet to become a rollout's cause.
    fn sources(&self) -> std::collections::BTreeMap<String, String> {
        let is_blocked = self.targets().all(|target| target.blocker.is_some());
        match self.last() {
            Some(last) if is_blocked => last.sources.clone(),
            _ => self.plan.targets.staging.sources.clone(),
        }
    }

    /// The Secrets whose keys the clusters have. If a cluster's Delivery is unknown, it may still have any key of the last
    /// decision.
    fn secrets(&self) -> Vec<String> {
        let copies =
            self.targets().filter_map(|target| target.rendered.as_ref()).flat_map(|rendered| &rendered.secrets);
        let keys: BTreeSet<&Key> = copies.filter(|copy| copy.kind == TLS_SECRET).map(|copy| &copy.key).collect();
        let mut secrets: BTreeSet<String> = keys.into_iter().map(Key::to_string).collect();
        if let Some(last) = self.last()
            && self.targets().any(Target::is_unknown)
        {
            secrets.extend(last.secrets.iter().cloned());
        }
        secrets.into_iter().collect()
    }

    /// The good keys of the plan, and those that only an earlier revision names. No unfit key may replace either.
    fn good_keys(&self, delivered: &[String]) -> Vec<GoodKey> {
        let mut keys = self.plan.certificates.keys.good.clone();
        if self.targets().any(|target| target.kept.is_some()) {
            let current: BTreeSet<String> = keys.iter().map(|key| key.secret.clone()).collect();
            let earlier = self.last().into_iter().flat_map(|last| &last.keys);
            keys.extend(
                earlier
                    .filter(|key| !current.contains(&key.secret) && delivered.binary_search(&key.secret).is_ok())
                    .cloned(),
            );
        }
        keys
    }

    fn recent(&self) -> Vec<HistoryEntry> {
        let mut recent = self.last().map(|last| last.recent.clone()).unwrap_or_default();
        recent.extend(self.move_entry().into_iter().chain(self.rollout.entries.iter().cloned()));
        recent.split_off(recent.len().saturating_sub(RECENT_ENTRIES))
    }

    /// How the chosen clusters differ from those of the stored decision, if they do.
    fn move_entry(&self) -> Option<HistoryEntry> {
        let old = || self.last().into_iter().flat_map(|last| &last.clusters).map(|cluster| &cluster.name);
        let new = || self.plan.targets.chosen.iter().map(|target| &target.cluster.name);
        if old().eq(new()) {
            return None;
        }
        let (old, new): (BTreeSet<_>, BTreeSet<_>) = (old().collect(), new().collect());
        let changes = [("added", some_of(new.difference(&old))), ("removed", some_of(old.difference(&new)))];
        let parts = changes.iter().filter(|(_, clusters)| !clusters.is_empty());
        let message = Vec::from_iter(parts.map(|(verb, clusters)| format!("{verb} {clusters}"))).join("; ");
        let (cause, edits) = self.plan.diagnostics.move_cause.clone();
        let time = stamp(self.observed.now);
        (!message.is_empty()).then_some(HistoryEntry { time, kind: HistoryKind::Placement, message, cause, edits })
    }
}
