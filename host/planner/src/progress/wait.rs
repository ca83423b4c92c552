//! What the clusters that leave a gateway wait for, and the name by which a user can end the wait.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::{Wait, names};
use pilotage_model::text::some_of;

use super::proof::ProofGap;
use super::{Progress, is_programmed};
use crate::stages::targets::Target;

/// How many clusters a wait's message names.
const SHOWN: usize = 3;

/// What the leaving clusters provide, and their replacements therefore have to provide too.
#[derive(Default)]
pub(crate) struct Handover<'a> {
    /// The hosts that the leaving clusters serve.
    hosts: BTreeSet<Option<&'a str>>,
    /// For each listener that a leaving cluster serves, the most routes that any of them has attached.
    pub(crate) routes: HashMap<&'a str, i32>,
    pub(crate) has_address: bool,
}

impl<'a> Handover<'a> {
    pub(crate) fn of(progress: &Progress<'a>) -> Self {
        let mut handover = Self::default();
        for target in progress.outgoing() {
            let report = progress.last_report(target);
            // A data plane that is catching up with an edit reports no conditions for a listener, but still serves it.
            let is_served = |conditions: &[_]| conditions.is_empty() || is_programmed(conditions);
            let served = report.iter().flat_map(|entry| &entry.listeners).filter(|entry| is_served(&entry.conditions));
            let served: HashMap<&str, i32> = served.map(|entry| (entry.name.as_str(), entry.attached_routes)).collect();
            let serves_all =
                report.is_some_and(|report| report.listeners.is_empty() && is_programmed(&report.conditions));
            let serves = |host: &Option<&str>| {
                let endpoints =
                    host.and_then(|host| progress.record(host)).into_iter().flat_map(|record| &record.spec.endpoints);
                endpoints.into_iter().any(|endpoint| endpoint.cluster == target.cluster.name && endpoint.weight > 0)
                    || target.listeners_of(*host).iter().any(|listener| {
                        served.contains_key(listener.name.as_str()) || (serves_all && listener.is_in_gateway)
                    })
            };
            handover.hosts.extend(target.rendered.iter().flat_map(|rendered| rendered.hosts()).filter(serves));
            handover.has_address |= report.is_some() && progress.address_gap(target, None).is_none();
            for (listener, routes) in served {
                let most = handover.routes.entry(listener).or_default();
                *most = routes.max(*most);
            }
        }
        handover
    }
}

impl<'a> Progress<'a> {
    /// The added clusters that cannot take over yet, each with the reason.
    pub(crate) fn added_cluster_gaps(&self) -> Vec<(&'a Target, ProofGap)> {
        let added = self
            .plan
            .targets
            .chosen
            .iter()
            .filter(|target| self.plan.placement.moves.awaited.contains(&target.cluster.name));
        let gap = |target: &'a Target| {
            let inherited = self.handover().hosts.iter().copied().filter(|host| !target.listeners_of(*host).is_empty());
            let mut hosts = self.gateway_hosts(target).into_iter().chain(inherited);
            Some((target, hosts.find_map(|host| self.replacement_gap(target, host))?))
        };
        added.filter_map(gap).collect()
    }

    /// Finds the first host that no chosen cluster can take over, and returns the reason for each cluster that has it.
    pub(crate) fn unserved_host_gaps(&self) -> Vec<(&'a Target, ProofGap)> {
        let gaps = |host: &Option<&str>| -> Option<Vec<_>> {
            let successors = self
                .plan
                .targets
                .chosen
                .iter()
                .filter(|target| !target.listeners_of(*host).is_empty() || target.is_unknown());
            successors.map(|target| Some((target, self.replacement_gap(target, *host)?))).collect()
        };
        self.handover().hosts.iter().filter_map(gaps).find(|gaps| !gaps.is_empty()).unwrap_or_default()
    }

    /// Names the wait. The name lasts for the whole move and no later move reuses it, so a `promote` annotation that is
    /// left behind ends no other wait.
    pub(crate) fn name_wait(&self) -> String {
        let chosen = || self.plan.targets.chosen.iter().map(|target| &target.cluster.name);
        let leaving = || self.outgoing().map(|target| &target.cluster.name);
        let last = self.observed.placement.as_deref();
        let same = last.map(|last| &last.spec).filter(|last| {
            last.clusters.iter().map(|cluster| &cluster.name).eq(chosen())
                && leaving().all(|name| last.draining.binary_search(name).is_ok())
        });
        same.and_then(|last| last.wait.clone()).unwrap_or_else(|| {
            let generation = last.and_then(|last| last.metadata.generation).unwrap_or_default().to_string();
            let clusters = names::digest(leaving().chain(chosen()));
            names::digest([&self.plan.gateway.uid, &generation, &clusters])[..8].to_owned()
        })
    }

    /// Why the draining clusters still have the gateway.
    pub fn wait(&self) -> Option<Wait> {
        let leaving = some_of(self.draining().iter().map(|target| &target.cluster.name));
        if self.gaps.is_empty() {
            let message = format!("{leaving} stays until DNS, and then resolvers' caches, no longer lead there");
            return (!self.draining().is_empty()).then_some(Wait { name: None, message });
        }
        let shown = self.gaps.iter().take(SHOWN).map(|(target, gap)| format!("{}: {gap}", target.cluster.name));
        let more =
            self.gaps.get(SHOWN..).filter(|more| !more.is_empty()).map(|more| format!("and {} more", more.len()));
        let message = format!("{leaving} waits for {}", shown.chain(more).collect::<Vec<_>>().join("; "));
        let is_for_auth = self.gaps.iter().all(|(_, gap)| *gap == ProofGap::Auth);
        Some(Wait { name: if is_for_auth { None } else { self.wait_name.clone() }, message })
    }
}
