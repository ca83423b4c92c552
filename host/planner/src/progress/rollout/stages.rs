//! Divides the clusters that lack a revision into stages and batches. A preview's stages come from the same functions as
//! the hub's.

use std::collections::HashSet;
use std::fmt;

use jiff::SignedDuration;
use pilotage_crds::{Rollout, RolloutStep};
use pilotage_model::text::some_of;
use serde::Serialize;

use super::members::{Member, Members};
use super::{RolloutProgress, Runner};
use crate::policy::StageRule;
use crate::progress::Progress;
use crate::stages::targets::Impact;

/// The most clusters that try a revision at once. Their names are stored with the decision.
const MAX_BATCH: usize = 1000;

/// One stage of a rollout that has yet to begin. This is also the JSON that `pilotage diff` prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlannedStage {
    /// The stage's clusters, by name.
    pub clusters: Vec<String>,
    /// Whether they leave DNS before they get the revision, wherever another cluster can take their requests.
    pub leaves_dns: bool,
    /// How long the stage serves traffic before the next begins.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soak: Option<String>,
    /// Whether the next stage waits for an approval.
    pub approval: bool,
}

impl fmt::Display for PlannedStage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.clusters.is_empty() { "no cluster".to_owned() } else { some_of(&self.clusters) })?;
        let notes = [
            self.leaves_dns.then(|| "out of DNS first".to_owned()),
            self.soak.as_ref().map(|soak| format!("soak {soak}")),
            self.approval.then(|| "then approval".to_owned()),
        ];
        match Vec::from_iter(notes.into_iter().flatten()).join(", ") {
            notes if notes.is_empty() => Ok(()),
            notes => write!(f, " ({notes})"),
        }
    }
}

/// A stage that is about to begin.
pub(super) struct Stage<'a> {
    pub(super) position: usize,
    pub(super) members: Vec<Member<'a>>,
}

impl<'a> Runner<'_, 'a> {
    /// The policy's stages. An undo is urgent and returns to what was proven, so it has none.
    fn policy_stages(&self) -> &'a [StageRule] {
        if self.state.undo { &[] } else { &self.rule().stages }
    }

    /// The policy's stage at this position. The stages of the default rollout, which follow, have no rule.
    pub(super) fn stage_rule(&self, position: usize) -> Option<&'a StageRule> {
        self.policy_stages().get(position)
    }

    /// Finds the first stage from `position` on that takes any of the `pending` clusters.
    pub(super) fn next_stage(&self, position: usize, passed: usize, pending: &[Member<'a>]) -> Option<Stage<'a>> {
        let can_try = |member: &&Member<'a>| member.is_alive() && self.is_witness(**member);
        let total = passed + pending.iter().filter(can_try).count();
        let stages = self.policy_stages();
        for (position, stage) in stages.iter().enumerate().skip(position) {
            let matching = || pending.iter().filter(|member| stage.selector.matches(&member.target.cluster.labels));
            let members: Vec<_> = matching().filter(can_try).take(stage.size.of(total)).copied().collect();
            // An approval still counts when the stage's own clusters are all silent or broken.
            if !members.is_empty() || (stage.approval && matching().next().is_some() && total > passed) {
                return Some(Stage { position, members });
            }
        }
        let [first, quarter, rest] = [0, 1, 2].map(|offset| stages.len() + offset);
        let (position, size) = match total.div_ceil(4).saturating_sub(passed) {
            _ if self.state.undo => (rest, total),
            _ if passed == 0 => (first, 1),
            size @ 1.. if position == quarter => (quarter, size),
            _ => (rest, total),
        };
        let mut members: Vec<_> = pending.iter().filter(can_try).copied().collect();
        if position == first {
            members.sort_by_key(|member| (!self.has_begun(*member), member.is_leaving, member.is_unprobed));
        }
        members.truncate(size);
        (!members.is_empty()).then_some(Stage { position, members })
    }

    /// Takes the next batch from a stage's clusters. Also returns whether it has to leave DNS. `proven` are the revisions
    /// that this rollout has proven so far.
    pub(super) fn next_batch(
        &self,
        mut members: Vec<Member<'a>>,
        proven: &HashSet<&String>,
    ) -> (Vec<Member<'a>>, bool) {
        let must_leave = |member: &Member<'_>| match member.impact() {
            // A cluster without routes has no request to lose.
            _ if member.routes == Some(0) => false,
            Impact::ReplacesDataPlane => true,
            Impact::ChangesSpec => {
                !self.state.undo && member.target.wanted_revision().is_none_or(|wanted| !proven.contains(wanted))
            }
            Impact::OnlyAdds | Impact::ChangesMetadata => false,
        };
        let leaves_dns = members.iter().any(must_leave);
        let serving = self.members.all().filter(|member| self.is_witness(*member)).count();
        members.truncate(if leaves_dns { (serving / 2).clamp(1, MAX_BATCH) } else { MAX_BATCH });
        (members, leaves_dns)
    }

    /// The revisions that some cluster serves without being on trial, once this rollout has passed a batch.
    pub(super) fn proven_revisions(&self) -> HashSet<&'a String> {
        if self.state.passed == 0 {
            return HashSet::new();
        }
        let settled = self.members.all().filter(|member| !self.is_pending(*member) && self.is_witness(*member));
        settled.filter_map(|member| member.target.wanted_revision()).collect()
    }

    /// The stages from `position` on, if all goes well.
    fn forecast(&self, mut position: usize, mut passed: usize, mut pending: Vec<Member<'a>>) -> Vec<PlannedStage> {
        let (mut planned, mut proven) = (Vec::new(), self.proven_revisions());
        while let Some(stage) = self.next_stage(position, passed, &pending) {
            let mut clusters: Vec<String> = stage.members.iter().map(|member| member.name().clone()).collect();
            clusters.sort_unstable();
            pending.retain(|member| clusters.binary_search(member.name()).is_err());
            (position, passed) = (stage.position + 1, passed + clusters.len());
            let (_, leaves_dns) = self.next_batch(stage.members.clone(), &proven);
            proven.extend(stage.members.iter().filter_map(|member| member.target.wanted_revision()));
            let rule = self.stage_rule(stage.position);
            let soak = rule.and_then(|rule| SignedDuration::try_from(rule.soak).ok()).filter(|soak| !soak.is_zero());
            planned.push(PlannedStage {
                clusters,
                leaves_dns: leaves_dns && self.progress.plan.hosts.ours().next().is_some(),
                soak: soak.map(|soak| format!("{soak:#}")),
                approval: rule.is_some_and(|rule| rule.approval) && !pending.is_empty(),
            });
        }
        planned
    }

    pub(super) fn remaining_stages(&self) -> usize {
        let state = &self.state;
        if matches!(state.step, RolloutStep::Finishing | RolloutStep::Complete) {
            return 0;
        }
        let (current, later): (Vec<_>, Vec<_>) =
            self.pending().into_iter().partition(|member| state.clusters.binary_search(member.name()).is_ok());
        let to_pass = current.len().max(state.batch.len());
        let position = state.position as usize + usize::from(state.step != RolloutStep::Starting);
        self.forecast(position, state.passed as usize + to_pass, later).len()
    }
}

impl Progress<'_> {
    /// The stages in which the clusters would get the plan's revisions, if the rollout began now. The clusters that cannot
    /// prove anything come last.
    pub fn planned_stages(&self) -> Vec<PlannedStage> {
        let (members, state, result) = (Members::of(self), Rollout::default(), RolloutProgress::default());
        let runner = Runner { progress: self, members, state, result };
        if self.plan.targets.staging.blocker.is_some() {
            return Vec::new();
        }
        let pending = runner.pending();
        let mut stages = if runner.is_at_once() { Vec::new() } else { runner.forecast(0, 0, pending.clone()) };
        let staged: HashSet<&String> = stages.iter().flat_map(|stage| &stage.clusters).collect();
        let mut clusters: Vec<String> =
            pending.iter().map(|member| member.name()).filter(|name| !staged.contains(name)).cloned().collect();
        clusters.sort_unstable();
        if !clusters.is_empty() {
            stages.push(PlannedStage { clusters, ..PlannedStage::default() });
        }
        stages
    }
}
