//! Looks after the clusters that a rollout has touched and has moved on from, until they serve traffic again.

use std::time::Duration;

use pilotage_crds::{ClustersSince, RolloutStep};

use super::members::Member;
use super::verdict::Verdict;
use super::{Runner, add};
use crate::gate::{can_revert, lists};
use crate::time::stamp;

/// How long a cluster has to look proven before it gets requests. A data plane can report a route before it serves it:
/// Traefik applies a change up to 2 s after it has written the status.
const SETTLE_TIME: Duration = Duration::from_secs(3);

impl Runner<'_, '_> {
    /// Forgets the clusters that no longer have the gateway, and passes over those of the batch that cannot go on.
    pub(super) fn drop_absent_clusters(&mut self) {
        let (members, state) = (&self.members, &mut self.state);
        let had_batch = !state.batch.is_empty();
        for list in
            [&mut state.clusters, &mut state.batch, &mut state.out_of_dns, &mut state.unproven, &mut state.reverting]
        {
            list.retain(|name| members.get(name).is_some());
        }
        if !had_batch || state.step == RolloutStep::Finishing {
            return;
        }
        let is_stuck = |member: &Member<'_>| !member.is_alive() || member.target.wanted_revision().is_none();
        let stuck: Vec<String> =
            members.named(&state.batch).into_iter().filter(is_stuck).map(|member| member.name().clone()).collect();
        state.batch.retain(|name| !lists(&stuck, name));
        state.clusters.retain(|name| !lists(&stuck, name));
        // Another cluster will try the revision, so this one must not keep it unproven.
        if state.step != RolloutStep::LeavingDns && !state.undo {
            add(&mut state.reverting, stuck);
        }
        if state.clusters.is_empty() {
            state.stage = state.stage.saturating_sub(1);
            self.enter(RolloutStep::Starting);
        } else if state.batch.is_empty() {
            let _ = self.start_batch();
        }
    }

    pub(super) fn tend_clusters_outside_the_batch(&mut self) {
        let state = &self.state;
        let is_outside =
            |member: &Member<'_>| !lists(&state.batch, member.name()) && !lists(&state.reverting, member.name());
        let (mut well, mut faulty) = (Vec::new(), Vec::new());
        for member in self.members.named(&state.unproven).into_iter().filter(is_outside) {
            match self.judge_delivered(member).and(|| self.judge_probes(member, None)) {
                // The cluster has this rollout's revision already, and gets its turn in a batch like any other.
                Verdict::Proven if member.target.update.is_none() && state.step != RolloutStep::Failed => {}
                Verdict::Proven => well.push(member.name().clone()),
                // Before the first stage has begun, the cluster is about to get a new revision anyway.
                Verdict::Faulty(..) if state.step != RolloutStep::Failed && state.stage > 0 => {
                    faulty.push(member.name().clone())
                }
                _ => {}
            }
        }
        let out = self.members.named(&state.out_of_dns).into_iter().filter(is_outside);
        let is_back = |member: &Member<'_>| !lists(&state.unproven, member.name()) && self.serves_some_host(*member);
        add(&mut well, out.filter(is_back).map(|member| member.name().clone()).collect::<Vec<_>>());

        let mut settling = well.clone();
        if state.step == RolloutStep::Trying && !state.only_adds {
            let proven = self
                .members
                .named(&state.batch)
                .into_iter()
                .filter(|member| self.judge_data_plane(*member) == Verdict::Proven);
            add(&mut settling, proven.map(|member| member.name().clone()).collect::<Vec<_>>());
        }
        self.watch_settling(settling);
        if self.have_settled(&well) {
            self.state.out_of_dns.retain(|name| !lists(&well, name));
            self.state.unproven.retain(|name| !lists(&well, name));
        }
        add(&mut self.state.reverting, faulty);
    }

    /// Takes the clusters whose Delivery has their last good revision again off the list of those that are to return.
    pub(super) fn note_returns(&mut self) {
        let state = &self.state;
        let has_returned = |member: &Member<'_>| {
            member.delivery.is_none_or(|delivery| {
                let has_failed_one = state.step == RolloutStep::Failed && lists(&state.revisions, &delivery.revision);
                !has_failed_one && !can_revert(delivery, &state.name, &state.unproven)
            })
        };
        let returned: Vec<String> = self
            .members
            .named(&state.reverting)
            .into_iter()
            .filter(has_returned)
            .map(|member| member.name().clone())
            .collect();
        self.state.reverting.retain(|name| !lists(&returned, name));
        self.state.unproven.retain(|name| !lists(&returned, name));
    }

    /// Stores which clusters look proven. The time starts again whenever one joins them.
    fn watch_settling(&mut self, clusters: Vec<String>) {
        let lasting =
            self.state.settling.take().filter(|settling| clusters.iter().all(|name| lists(&settling.clusters, name)));
        let since = lasting.map_or_else(|| stamp(self.progress.observed.now), |settling| settling.since);
        self.state.settling = (!clusters.is_empty()).then_some(ClustersSince { clusters, since });
    }

    /// Whether these clusters have looked proven for long enough.
    pub(super) fn have_settled(&mut self, clusters: &[String]) -> bool {
        let Some(settling) = self.state.settling.clone() else { return false };
        clusters.iter().all(|name| lists(&settling.clusters, name)) && self.has_passed(&settling.since, SETTLE_TIME)
    }

    fn serves_some_host(&self, member: Member<'_>) -> bool {
        let (progress, target) = (self.progress, member.target);
        member.delivery.is_some_and(|delivery| target.is_delivered_by(delivery))
            && progress.gateway_hosts(target).into_iter().any(|host| progress.data_plane_gap(target, host).is_none())
    }
}
