//! Tracks how long each cluster has failed a gateway, and marks it as replaced once that has lasted for `replaceAfter`.
//!
//! The placement stage ranks a marked cluster last. The mark outlasts the move, because nothing shows whether a cluster
//! that no longer has the gateway would serve it, and trying would move the gateway back and forth.

use std::collections::BTreeMap;

use jiff::Timestamp;
use pilotage_crds::{ClusterState, Trouble, TroubledCluster};

use super::{Progress, ProofGap};
use crate::stages::targets::Target;
use crate::time::{after, stamp};

impl Progress<'_> {
    /// The troubled clusters to store with the decision, sorted by name.
    pub(super) fn find_troubled(&self) -> Vec<TroubledCluster> {
        let placement = &self.plan.placement;
        let stored = self.last().map_or(&[][..], |last| &last.troubled);
        if placement.blocker.is_some() {
            return stored.to_vec();
        }
        let Some(replace_after) = placement.replace_after else { return Vec::new() };
        let version = |decided_by: &Option<pilotage_crds::DecidedBy>| {
            decided_by.as_ref().map(|by| (by.policy.clone(), by.generation))
        };
        let is_edited = self.last().is_some_and(|last| version(&last.decided_by) != version(&placement.decided_by));
        let mut earlier: BTreeMap<&str, &TroubledCluster> =
            stored.iter().map(|cluster| (cluster.name.as_str(), cluster)).collect();

        let mut troubled = Vec::new();
        for target in &self.plan.targets.chosen {
            let before = earlier.remove(target.cluster.name.as_str());
            let Some(trouble) = self.trouble(target) else { continue };
            let since = before.map_or_else(|| stamp(self.observed.now), |before| before.since.clone());
            let replaced = before.is_some_and(|before| before.replaced);
            troubled.push(TroubledCluster { name: target.cluster.name.clone(), trouble, since, replaced });
        }
        let is_due =
            |cluster: &TroubledCluster| !cluster.replaced && after(&cluster.since, replace_after) <= self.observed.now;
        if troubled.iter().any(is_due) && !placement.is_fleet_silent {
            let is_gateways_fault = self.is_broken_everywhere();
            for cluster in troubled.iter_mut().filter(|cluster| is_due(cluster)) {
                cluster.replaced = cluster.trouble == Trouble::Silent || !is_gateways_fault;
            }
        }

        let is_kept = |cluster: &&TroubledCluster| {
            cluster.replaced && !is_edited && !placement.deregistered.contains(&cluster.name)
        };
        for cluster in earlier.into_values().filter(is_kept) {
            let position = self.draining.binary_search_by(|target| target.cluster.name.cmp(&cluster.name));
            let draining = position.ok().map(|position| self.draining[position]);
            let has_recovered = draining.is_some_and(|target| target.cluster.ready && self.is_proven_in_dns(target));
            let trouble =
                if has_recovered && cluster.trouble == Trouble::Failing { Trouble::Recovered } else { cluster.trouble };
            troubled.push(TroubledCluster { trouble, ..cluster.clone() });
        }
        troubled.sort_by(|a, b| a.name.cmp(&b.name));
        troubled
    }

    fn trouble(&self, target: &Target) -> Option<Trouble> {
        if !target.cluster.ready {
            return Some(Trouble::Silent);
        }
        // What a cluster makes of a revision on trial is the rollout's to judge.
        if self.is_on_trial(target) {
            return None;
        }
        let is_failing =
            matches!(self.state(target), ClusterState::Unhealthy | ClusterState::Failed | ClusterState::Conflict);
        is_failing.then_some(Trouble::Failing)
    }

    /// A draining cluster that has left DNS is no longer probed, so its lack of a verdict proves nothing.
    fn is_proven_in_dns(&self, target: &Target) -> bool {
        !self.gaps.is_empty() && self.first_gap(target).is_none()
    }

    /// Whether the gateway fails in several clusters, and is proven in none.
    fn is_broken_everywhere(&self) -> bool {
        let is_proven =
            |target: &Target| target.cluster.ready && matches!(self.first_gap(target), None | Some(ProofGap::Auth));
        let failing = self.targets().filter(|target| self.trouble(target) == Some(Trouble::Failing));
        failing.count() > 1 && !self.targets().any(is_proven)
    }

    /// When each cluster that is not replaced yet is due to be.
    pub(super) fn replacement_times(&self) -> impl Iterator<Item = Timestamp> {
        let waiting = self.troubled.iter().filter(|cluster| !cluster.replaced);
        waiting.filter_map(|cluster| Some(after(&cluster.since, self.plan.placement.replace_after?)))
    }
}
