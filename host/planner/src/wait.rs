//! What the clusters that leave a gateway wait for, and the name by which a user can end that.

use std::collections::{BTreeSet, HashMap};

use pilotage_crds::{Wait, names};

use crate::plan::Target;
use crate::proof::Lack;
use crate::rollout::{Rollout, is_programmed};
use crate::text::some_of;

/// How many clusters a wait's message speaks of.
const SHOWN: usize = 3;

/// What the leaving clusters do, and so their replacements have to.
#[derive(Default)]
pub(crate) struct Succession<'a> {
    /// The hosts that they serve.
    hosts: BTreeSet<Option<&'a str>>,
    /// The most routes that one of them has, by the name of each listener that it serves.
    pub(crate) routes: HashMap<&'a str, i32>,
    pub(crate) has_address: bool,
}

impl<'a> Succession<'a> {
    pub(crate) fn of(rollout: &Rollout<'a>) -> Self {
        let mut succession = Self::default();
        for target in rollout.outgoing() {
            let report = rollout.last_report(target);
            // A data plane that is catching up with an edit says nothing of a listener, and still serves it.
            let is_served = |conditions: &[_]| conditions.is_empty() || is_programmed(conditions);
            let served = report.iter().flat_map(|it| &it.listeners).filter(|it| is_served(&it.conditions));
            let served: HashMap<&str, i32> = served.map(|it| (it.name.as_str(), it.attached_routes)).collect();
            let serves_all = report.is_some_and(|it| it.listeners.is_empty() && is_programmed(&it.conditions));
            let serves = |host: &Option<&str>| {
                let endpoints =
                    host.and_then(|host| rollout.record(host)).into_iter().flat_map(|it| &it.spec.endpoints);
                endpoints.into_iter().any(|it| it.cluster == target.cluster.name && it.weight > 0)
                    || target
                        .listeners_of(*host)
                        .iter()
                        .any(|it| served.contains_key(it.name.as_str()) || (serves_all && it.is_in_gateway))
            };
            succession.hosts.extend(target.parcel.iter().flat_map(|parcel| parcel.hosts()).filter(serves));
            succession.has_address |= report.is_some() && rollout.lack_of_address(target, None).is_none();
            for (listener, routes) in served {
                let most = succession.routes.entry(listener).or_default();
                *most = routes.max(*most);
            }
        }
        succession
    }
}

impl<'a> Rollout<'a> {
    /// The added clusters that are not ready, and what each lacks.
    pub(crate) fn unready(&self) -> Vec<(&'a Target, Lack)> {
        let added = self.plan.chosen.iter().filter(|target| self.plan.awaited.contains(&target.cluster.name));
        let lack = |target: &'a Target| {
            let inherited =
                self.succession().hosts.iter().copied().filter(|host| !target.listeners_of(*host).is_empty());
            let mut hosts = self.own_hosts(target).into_iter().chain(inherited);
            Some((target, hosts.find_map(|host| self.lack_as_replacement(target, host))?))
        };
        added.filter_map(lack).collect()
    }

    /// For the first host that no chosen cluster could take over, what those that have it lack.
    pub(crate) fn stranded(&self) -> Vec<(&'a Target, Lack)> {
        let lacks = |host: &Option<&str>| -> Option<Vec<_>> {
            let heirs = self
                .plan
                .chosen
                .iter()
                .filter(|it| !it.listeners_of(*host).is_empty() || (it.parcel.is_none() && !it.is_barred));
            heirs.map(|target| Some((target, self.lack_as_replacement(target, *host)?))).collect()
        };
        self.succession().hosts.iter().filter_map(lacks).find(|lacks| !lacks.is_empty()).unwrap_or_default()
    }

    /// It lasts as long as the move, and no later move has it, so an annotation that is left behind ends nothing.
    pub(crate) fn name_wait(&self) -> String {
        let chosen = || self.plan.chosen.iter().map(|target| &target.cluster.name);
        let leaving = || self.outgoing().map(|target| &target.cluster.name);
        let last = self.observed.placement.as_deref();
        let same = last.map(|last| &last.spec).filter(|last| {
            last.clusters.iter().map(|it| &it.name).eq(chosen())
                && leaving().all(|it| last.draining.binary_search(it).is_ok())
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
        if self.lacks.is_empty() {
            let message = format!("{leaving} stays until DNS, and then resolvers' caches, no longer lead there");
            return (!self.draining().is_empty()).then_some(Wait { name: None, message });
        }
        let shown = self.lacks.iter().take(SHOWN).map(|(target, lack)| format!("{}: {lack}", target.cluster.name));
        let more =
            self.lacks.get(SHOWN..).filter(|more| !more.is_empty()).map(|more| format!("and {} more", more.len()));
        let message = format!("{leaving} waits for {}", shown.chain(more).collect::<Vec<_>>().join("; "));
        let is_for_auth = self.lacks.iter().all(|(_, lack)| *lack == Lack::Auth);
        Some(Wait { name: self.wait_name.clone().filter(|_| !is_for_auth), message })
    }
}
