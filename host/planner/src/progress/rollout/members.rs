//! The clusters of a gateway as a rollout sees them: which lack the revision, and which can show whether it works.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use pilotage_crds::{Condition, DeliverySpec, DeliveryStatus, Endpoint};

use super::Runner;
use crate::gate::lists;
use crate::progress::proof::NO_RESOURCES;
use crate::progress::{Progress, is_programmed};
use crate::stages::targets::{Impact, Target};

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) target: &'a Target,
    pub(super) delivery: Option<&'a DeliverySpec>,
    pub(super) is_leaving: bool,
    /// Whether the cluster serves clients, as far as is known.
    is_serving: bool,
    /// Whether a full record has no place for the cluster, so that nothing probes it.
    pub(super) is_unprobed: bool,
    /// How many routes its listeners have together, if its data plane says.
    pub(super) routes: Option<i64>,
    /// Its shares of the hosts' answers, summed, in millionths.
    traffic: u64,
}

/// The members, by name.
pub(super) struct Members<'a>(BTreeMap<&'a str, Member<'a>>);

impl<'a> Members<'a> {
    pub(super) fn of(progress: &Progress<'a>) -> Self {
        let mut endpoints: HashMap<&str, Vec<&Endpoint>> = HashMap::new();
        for endpoint in progress.observed.records.values().flat_map(|record| &record.spec.endpoints) {
            endpoints.entry(&endpoint.cluster).or_default().push(endpoint);
        }
        let mut records = progress.observed.records.values();
        let is_full = records.any(|record| record.spec.endpoints.len() >= progress.plan.settings.max_endpoints);
        let chosen = progress.plan.targets.chosen.iter().map(|target| (target, false));
        let members =
            chosen.chain(progress.draining.iter().map(|target| (*target, true))).map(|(target, is_leaving)| {
                let name = target.cluster.name.as_str();
                let (report, endpoints) = (progress.last_report(target), endpoints.remove(name).unwrap_or_default());
                let is_down = !endpoints.is_empty() && endpoints.iter().all(|endpoint| endpoint.healthy == Some(false));
                let listeners = report.map(|report| &report.listeners).filter(|listeners| !listeners.is_empty());
                let member = Member {
                    target,
                    delivery: progress.observed.delivery(&target.cluster),
                    is_leaving,
                    is_unprobed: is_full && endpoints.is_empty(),
                    is_serving: !is_down && report.map_or(!endpoints.is_empty(), serves_anything),
                    routes: listeners
                        .map(|listeners| listeners.iter().map(|entry| i64::from(entry.attached_routes)).sum()),
                    traffic: (endpoints.iter().filter_map(|endpoint| endpoint.share).sum::<f64>() * 1e6) as u64,
                };
                (name, member)
            });
        Self(members.collect())
    }

    pub(super) fn get(&self, name: &str) -> Option<Member<'a>> {
        self.0.get(name).copied()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Member<'a>> {
        self.0.values().copied()
    }

    /// The members with these names.
    pub(super) fn named(&self, names: &[String]) -> Vec<Member<'a>> {
        names.iter().filter_map(|name| self.get(name)).collect()
    }
}

/// A data plane that is catching up with an edit reports no conditions, but still serves what it had. Taking it for
/// broken would let the second of two quick edits through to every cluster.
fn serves_anything(report: &DeliveryStatus) -> bool {
    match Condition::find(&report.conditions, "Programmed") {
        Some(programmed) if programmed.is_true() => true,
        Some(programmed) if programmed.reason == NO_RESOURCES => false,
        Some(programmed) if programmed.reason == "Pending" && report.listeners.is_empty() => {
            !report.addresses.is_empty()
        }
        _ => report.listeners.iter().any(|entry| entry.conditions.is_empty() || is_programmed(&entry.conditions)),
    }
}

impl<'a> Member<'a> {
    pub(super) fn name(self) -> &'a String {
        &self.target.cluster.name
    }

    pub(super) fn is_alive(self) -> bool {
        self.target.cluster.ready
    }

    /// Whether the cluster's Delivery lacks the revision that it is to end with.
    pub(super) fn is_behind(self) -> bool {
        let update = self.target.update.as_ref();
        update.is_some_and(|update| self.delivery.is_none_or(|delivery| delivery.revision != update.revision))
    }

    /// A revision that the cluster has already, and that is yet to be proven, is treated as if it could change anything.
    pub(super) fn impact(self) -> Impact {
        self.target.update.as_ref().map_or(Impact::ChangesMetadata, |update| update.impact)
    }
}

impl<'a> Runner<'_, 'a> {
    /// Whether the rollout has already given a cluster the revision, or taken it out of DNS for that.
    pub(super) fn has_begun(&self, member: Member<'_>) -> bool {
        lists(&self.state.unproven, member.name()) || lists(&self.state.out_of_dns, member.name())
    }

    /// Whether a cluster has served the gateway, so that it would show if a revision broke that.
    pub(super) fn is_witness(&self, member: Member<'_>) -> bool {
        member.delivery.is_some() && (member.is_serving || self.has_begun(member))
    }

    /// Whether a cluster has yet to get the revision, or to prove it.
    pub(super) fn is_pending(&self, member: Member<'_>) -> bool {
        let is_unproven = lists(&self.state.unproven, member.name()) && member.target.wanted_revision().is_some();
        member.is_behind() || is_unproven
    }

    /// The clusters that the rollout has yet to reach, the best to try a revision on first.
    ///
    /// A draining cluster may be all that serves the gateway, so it gets no change that could break that.
    pub(super) fn pending(&self) -> Vec<Member<'a>> {
        let is_at_once = self.is_at_once();
        let is_spared = |member: Member<'_>| {
            member.is_leaving && member.impact() > Impact::OnlyAdds && !is_at_once && !self.state.undo
        };
        let mut pending: Vec<_> =
            self.members.all().filter(|member| self.is_pending(*member) && !is_spared(*member)).collect();
        // A cluster with more routes has more that a wrong revision would be seen to break.
        pending.sort_by_key(|member| {
            (!self.has_begun(*member), member.is_leaving, Reverse(member.routes), member.traffic)
        });
        pending
    }
}
