//! Takes a rollout from step to step, by what the clusters report and by the time.
//!
//! ```text
//!     ┌───────────── next stage ─────────────────────────────────────────────┐
//!     ▼            ┌─────── next batch ───────┐                              │
//! Starting ─► LeavingDns ─► Trying ─► Probing ─► Soaking ─► AwaitingApproval ┘
//!     └─► Finishing ─► Complete  └───────┴──────────┴─────────────┴─► Failed
//! ```
//!
//! The result is stored with the decision before anything acts on it. DNS reads which clusters are to stay out, and the
//! next plan reads which are to get the new revision or to return from it; see `gate`.

mod begin;
mod members;
mod stages;
mod steps;
mod upkeep;
mod verdict;

use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{
    Edit, HistoryEntry, HistoryKind, Rollout, RolloutStatus, RolloutStep, RolloutStrategy, Wait, names,
};

use self::members::Members;
pub use self::stages::PlannedStage;
use super::Progress;
use crate::gate::lists;
use crate::hold::Blocker;
use crate::policy::RolloutRule;
use crate::stages::render::short_digest;
use crate::stages::targets::Target;
use crate::time::{after, stamp};

/// A status names at most this many clusters of the current stage.
const SHOWN_CLUSTERS: usize = 20;

/// The next state of a gateway's rollout.
#[derive(Default)]
pub(crate) struct RolloutProgress {
    pub(crate) state: Option<Rollout>,
    /// What the rollout waits for.
    pub(crate) waiting: Option<String>,
    /// How many stages are yet to begin.
    remaining_stages: usize,
    /// What has happened between the stored state and this one.
    pub(super) entries: Vec<HistoryEntry>,
    /// When a wait ends by itself.
    pub(super) wake: Option<Timestamp>,
}

pub(super) fn advance(progress: &Progress<'_>) -> RolloutProgress {
    let stored = progress.last().and_then(|last| last.rollout.as_deref());
    let staging = &progress.plan.targets.staging;
    let is_at_rest = |state: &Rollout| {
        state.step == RolloutStep::Complete
            && state.undo == staging.is_undo
            && state.sources == staging.sources_digest
            && [&state.out_of_dns, &state.unproven, &state.reverting].iter().all(|list| list.is_empty())
    };
    let is_idle = stored.is_none_or(is_at_rest) && progress.targets().all(|target| target.update.is_none());
    // While a plugin loads, as it does after every restart, nothing is known of the new revision.
    let is_loading = progress.targets().any(|target| matches!(target.blocker, Some(Blocker::Waiting(_))));
    if progress.observed.waits_supposed_over {
        let state = stored.filter(|_| staging.blocker.is_some()).cloned();
        return RolloutProgress { state, ..RolloutProgress::default() };
    }
    if is_idle || is_loading {
        let status = progress.observed.placement.as_ref().and_then(|last| last.status.as_ref()?.rollout.as_ref());
        return RolloutProgress {
            state: stored.cloned(),
            waiting: status.filter(|_| !is_idle).and_then(|status| Some(status.waiting.as_ref()?.message.clone())),
            remaining_stages: status
                .filter(|_| !is_idle)
                .map_or(0, |status| status.stages.saturating_sub(status.stage) as usize),
            ..RolloutProgress::default()
        };
    }

    let state = stored.cloned().unwrap_or_else(|| Rollout { step: RolloutStep::Complete, ..Rollout::default() });
    let mut runner = Runner { progress, members: Members::of(progress), state, result: RolloutProgress::default() };
    runner.begin_if_needed();
    if runner.state.name.is_empty() {
        return RolloutProgress::default();
    }
    runner.note_returns();
    runner.drop_absent_clusters();
    runner.tend_clusters_outside_the_batch();
    runner.take_steps();
    let remaining_stages = runner.remaining_stages();
    RolloutProgress { state: Some(runner.state), remaining_stages, ..runner.result }
}

/// One pass over a rollout.
struct Runner<'p, 'a> {
    progress: &'p Progress<'a>,
    members: Members<'a>,
    state: Rollout,
    result: RolloutProgress,
}

impl<'a> Runner<'_, 'a> {
    fn rule(&self) -> &'a RolloutRule {
        &self.progress.plan.targets.staging.rule
    }

    fn enter(&mut self, step: RolloutStep) {
        (self.state.step, self.state.since, self.state.failing) = (step, stamp(self.progress.observed.now), None);
    }

    /// Whether a period that began at a stored time is over. If not, the gateway is looked at again when it is.
    fn has_passed(&mut self, start: &str, period: Duration) -> bool {
        let end = after(start, period);
        if end > self.progress.observed.now {
            self.result.wake = Some(self.result.wake.map_or(end, |wake| wake.min(end)));
        }
        end <= self.progress.observed.now
    }

    /// Like [`Self::has_passed`], for a period whose end fails the rollout. It starts anew with each leader, since a
    /// cluster could not be found to have recovered while no hub was probing it.
    fn is_overdue(&mut self, start: &str, period: Duration) -> bool {
        self.has_passed(start, period) && self.has_passed(&stamp(self.progress.observed.leading_since), period)
    }

    fn promotion(&self) -> Option<&'a str> {
        self.progress.plan.gateway.annotation(names::PROMOTE)
    }

    /// Whether the user has ended the current wait.
    fn is_promoted(&self) -> bool {
        self.promotion() == Some(&wait_name(&self.state))
    }

    /// Whether every cluster is to get the revision now, unchecked.
    fn is_at_once(&self) -> bool {
        self.is_forced()
            || self.rule().strategy == RolloutStrategy::AllAtOnce
            || !self.members.all().any(|member| self.is_witness(member))
    }

    /// Whether the user has promoted the rollout as a whole.
    fn is_forced(&self) -> bool {
        self.promotion() == Some(&self.state.name) && !self.state.undo
    }

    fn note(&mut self, message: String, cause: String, edits: Vec<Edit>) {
        let time = stamp(self.progress.observed.now);
        self.result.entries.push(HistoryEntry { time, kind: HistoryKind::Revision, message, cause, edits });
    }
}

/// Names the current wait. No later wait has the same name, so an annotation that is left behind ends no other.
fn wait_name(state: &Rollout) -> String {
    let place = format!("{} {} {:?}", state.stage, state.passed, state.step);
    short_digest([&state.name, &state.started, &place])
}

/// Adds names to one of a rollout's lists, which stay sorted.
fn add(list: &mut Vec<String>, names: impl IntoIterator<Item = String>) {
    list.extend(names);
    list.sort_unstable();
    list.dedup();
}

impl Progress<'_> {
    pub(crate) fn is_out_for_rollout(&self, target: &Target) -> bool {
        self.rollout.state.as_ref().is_some_and(|state| lists(&state.out_of_dns, &target.cluster.name))
    }

    /// Whether a cluster is trying a revision, or returning from one.
    pub(super) fn is_on_trial(&self, target: &Target) -> bool {
        self.rollout.state.as_ref().is_some_and(|state| {
            [&state.batch, &state.unproven, &state.reverting].iter().any(|list| lists(list, &target.cluster.name))
        })
    }

    /// The time from which probes of this cluster count, while a rollout awaits a fresh verdict.
    pub(crate) fn probe_start(&self, target: &Target) -> Option<&String> {
        let state = self.rollout.state.as_ref()?;
        (state.step == RolloutStep::Probing && lists(&state.batch, &target.cluster.name)).then_some(&state.since)
    }

    /// The rollout for the status, unless there has been none or its edit was taken back before it came to anything.
    pub(crate) fn rollout_status(&self) -> Option<RolloutStatus> {
        let state = self.rollout.state.as_ref().filter(|state| !state.revisions.is_empty())?;
        let can_end = !matches!(state.step, RolloutStep::Starting | RolloutStep::Finishing);
        let wait = |message: &String| Wait { name: can_end.then(|| wait_name(state)), message: message.clone() };
        Some(RolloutStatus {
            name: state.name.clone(),
            step: state.step,
            undo: state.undo,
            stage: state.stage,
            stages: state.stage + self.rollout.remaining_stages as u32,
            clusters: state.clusters.iter().take(SHOWN_CLUSTERS).cloned().collect(),
            cause: state.cause.clone(),
            waiting: self.rollout.waiting.as_ref().map(wait),
        })
    }
}
