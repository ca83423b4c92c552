//! The steps of a rollout. Each either moves on to another, or says what it waits for.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use jiff::SignedDuration;
use pilotage_crds::{ClustersSince, OnFailure, RolloutStep, RolloutStrategy};
use pilotage_model::text::some_of;

use super::members::Member;
use super::verdict::Verdict;
use super::{Runner, add};
use crate::gate::{can_revert, lists};
use crate::progress::leads_to;
use crate::stages::targets::Impact;
use crate::time::{after, stamp};

/// `Break` carries what the rollout waits for, unless it is over.
type Next = ControlFlow<Option<String>>;

/// Far more steps than one pass can take, since every batch has to wait for its clusters.
const MAX_STEPS: usize = 200;

fn wait(message: impl Into<String>) -> Next {
    Break(Some(message.into()))
}

fn names(members: &[Member<'_>]) -> Vec<String> {
    let mut names: Vec<String> = members.iter().map(|member| member.name().clone()).collect();
    names.sort_unstable();
    names
}

impl<'a> Runner<'_, 'a> {
    pub(super) fn take_steps(&mut self) {
        for _ in 0..MAX_STEPS {
            if self.skips_stages() {
                self.state.failure.clear();
                self.state.reverting.clear();
                self.finish_with(&self.pending());
            }
            let next = match self.state.step {
                RolloutStep::Starting => self.start_stage(),
                RolloutStep::LeavingDns => self.leave_dns(),
                RolloutStep::Trying => self.try_revision(),
                RolloutStep::Probing => self.probe(),
                RolloutStep::Soaking => self.soak(),
                RolloutStep::AwaitingApproval => self.await_approval(),
                RolloutStep::Finishing => self.finish(),
                RolloutStep::Failed => self.stay_failed(),
                RolloutStep::Complete => Break(None),
            };
            if let Break(waiting) = next {
                self.result.waiting = waiting;
                return;
            }
        }
    }

    fn skips_stages(&self) -> bool {
        match self.state.step {
            RolloutStep::Finishing | RolloutStep::Complete => false,
            RolloutStep::Starting | RolloutStep::LeavingDns => self.is_at_once(),
            // A gateway that is proven nowhere because of the revision on trial must still fail, and be reverted.
            RolloutStep::Trying | RolloutStep::Probing | RolloutStep::Soaking | RolloutStep::AwaitingApproval => {
                self.is_forced() || self.rule().strategy == RolloutStrategy::AllAtOnce
            }
            RolloutStep::Failed => self.is_forced(),
        }
    }

    fn start_stage(&mut self) -> Next {
        let returning = self.returning();
        if !returning.is_empty() {
            return wait(format!("{} is returning to its last good revision", some_of(returning)));
        }
        let pending = self.pending();
        if let Some(stage) = self.next_stage(self.state.position as usize, self.state.passed as usize, &pending) {
            (self.state.position, self.state.clusters) = (stage.position as u32, names(&stage.members));
            self.state.stage += 1;
            return self.start_batch();
        }
        // Nobody would see a silent cluster fail, so it gets only what has been proven, and keeps its data plane.
        let is_safe = |member: &Member<'_>| {
            member.is_alive() || (self.state.passed > 0 && member.impact() < Impact::ReplacesDataPlane)
        };
        let (safe, silent): (Vec<_>, Vec<_>) = pending.into_iter().partition(is_safe);
        if safe.is_empty() && !silent.is_empty() && self.state.passed == 0 {
            self.state.position = 0;
            return wait(format!("no cluster can try it while there is no heartbeat from {}", some_of(names(&silent))));
        }
        self.finish_with(&safe);
        Continue(())
    }

    /// The live clusters that are about to get their last good revision back.
    fn returning(&self) -> Vec<String> {
        let mut members = self.members.named(&self.state.reverting);
        members.retain(|member| {
            member.is_alive()
                && member.delivery.is_some_and(|delivery| can_revert(delivery, &self.state.name, &self.state.unproven))
        });
        names(&members)
    }

    pub(super) fn start_batch(&mut self) -> Next {
        let mut waiting = self.pending();
        waiting.retain(|member| member.is_alive() && lists(&self.state.clusters, member.name()));
        if waiting.is_empty() {
            self.enter(RolloutStep::Soaking);
            return Continue(());
        }
        let (batch, leaves_dns) = self.next_batch(waiting, &self.proven_revisions());
        self.state.batch = names(&batch);
        self.state.only_adds = batch
            .iter()
            .all(|member| member.impact() == Impact::OnlyAdds && !lists(&self.state.out_of_dns, member.name()));
        self.state.reverting.retain(|name| !lists(&self.state.batch, name));
        if leaves_dns {
            add(&mut self.state.out_of_dns, names(&batch));
        }
        self.enter(RolloutStep::LeavingDns);
        Continue(())
    }

    fn leave_dns(&mut self) -> Next {
        let observed = self.progress.observed;
        let gets_requests = |name: &&String| {
            lists(&self.state.out_of_dns, name)
                && observed.records.values().any(|record| {
                    let mut own = record.spec.endpoints.iter().filter(|endpoint| endpoint.cluster == **name);
                    // A cluster that is settling can take the requests in a moment, which is worth the wait.
                    let is_relief_near = record.spec.endpoints.iter().any(|endpoint| endpoint.settling_since.is_some());
                    leads_to(record, name, observed.now)
                        && (is_relief_near || !own.any(|endpoint| endpoint.irreplaceable))
                })
        };
        let busy: Vec<&String> = self.state.batch.iter().filter(gets_requests).collect();
        if !busy.is_empty() && !self.is_promoted() {
            return wait(format!(
                "{} gets it once DNS, and then resolvers' caches, no longer lead there",
                some_of(busy)
            ));
        }
        self.enter(RolloutStep::Trying);
        Continue(())
    }

    fn try_revision(&mut self) -> Next {
        let batch = self.members.named(&self.state.batch);
        if self.is_promoted() && !batch.iter().any(|member| member.is_behind()) {
            return self.pass_batch();
        }
        let verdicts = batch.iter().map(|member| (*member, self.judge_data_plane(*member))).collect();
        if let Some(next) = self.act_on(verdicts) {
            return next;
        }
        if self.state.only_adds {
            return self.pass_batch();
        }
        if !self.have_settled(&self.state.batch.clone()) {
            return wait(format!("{} serves it, and has to for a moment longer", some_of(&self.state.batch)));
        }
        self.enter(RolloutStep::Probing);
        Continue(())
    }

    fn probe(&mut self) -> Next {
        if self.is_promoted() {
            return self.pass_batch();
        }
        let batch = self.members.named(&self.state.batch);
        let judge = |member: Member<'a>| {
            self.judge_data_plane(member).and(|| self.judge_probes(member, Some(&self.state.since)))
        };
        let verdicts = batch.into_iter().map(|member| (member, judge(member))).collect();
        self.act_on(verdicts).unwrap_or_else(|| self.pass_batch())
    }

    fn pass_batch(&mut self) -> Next {
        let batch = std::mem::take(&mut self.state.batch);
        self.state.passed += batch.len() as u32;
        self.state.out_of_dns.retain(|name| !lists(&batch, name));
        self.state.unproven.retain(|name| !lists(&batch, name));
        self.state.only_adds = false;
        self.start_batch()
    }

    fn soak(&mut self) -> Next {
        let soak = self.stage_rule(self.state.position as usize).map_or(Duration::ZERO, |stage| stage.soak);
        let since = self.state.since.clone();
        if self.state.clusters.is_empty() || self.has_passed(&since, soak) || self.is_promoted() {
            // A fault that is still within its grace has to be settled first, or a short soak would let it through.
            if self.state.failing.is_some()
                && !self.is_promoted()
                && let Some(next) = self.watch_stage()
            {
                return next;
            }
            self.enter(RolloutStep::AwaitingApproval);
            return Continue(());
        }
        let message =
            format!("{} serves it, and soaks until {:.0}", some_of(&self.state.clusters), after(&since, soak));
        self.watch_stage().unwrap_or_else(|| wait(message))
    }

    fn await_approval(&mut self) -> Next {
        let needs_approval = self.stage_rule(self.state.position as usize).is_some_and(|stage| stage.approval);
        if needs_approval && !self.pending().is_empty() && !self.is_promoted() {
            let message = format!("stage {} has passed, and the next needs an approval", self.state.stage);
            return self.watch_stage().unwrap_or_else(|| wait(message));
        }
        self.state.position += 1;
        self.state.clusters.clear();
        self.enter(RolloutStep::Starting);
        Continue(())
    }

    /// Fails a stage that has passed, if one of its clusters stops serving. Returns `None` while all are well.
    fn watch_stage(&mut self) -> Option<Next> {
        let mut members = self.members.named(&self.state.clusters);
        members.retain(|member| member.is_alive() && member.target.wanted_revision().is_some());
        let judge = |member: Member<'a>| self.judge_listeners(member).and(|| self.judge_probes(member, None));
        let faults = members.into_iter().map(|member| (member, judge(member)));
        self.act_on(faults.filter(|(_, verdict)| matches!(verdict, Verdict::Faulty(..))).collect())
    }

    /// Waits for the clusters that are not proven, and fails the rollout once one has been faulty or late for too long.
    /// Returns `None` if all are proven.
    fn act_on(&mut self, verdicts: Vec<(Member<'a>, Verdict)>) -> Option<Next> {
        let faulty = verdicts.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Faulty(..)));
        let faulty = names(&faulty.map(|(member, _)| *member).collect::<Vec<_>>());
        let lasting =
            self.state.failing.take().filter(|failing| failing.clusters.iter().any(|name| lists(&faulty, name)));
        let since = lasting.map_or_else(|| stamp(self.progress.observed.now), |failing| failing.since);
        self.state.failing =
            (!faulty.is_empty()).then(|| ClustersSince { clusters: faulty.clone(), since: since.clone() });
        for (member, verdict) in &verdicts {
            if let Verdict::Faulty(why, grace) = verdict
                && self.is_overdue(&since, *grace)
            {
                return Some(self.fail(format!("{}: {why}", member.name()), faulty));
            }
        }
        let late: Vec<_> = verdicts.iter().filter_map(|(member, verdict)| Some((*member, verdict.why()?))).collect();
        let (first, why) = late.first()?;
        let (began, timeout) = (self.state.since.clone(), self.rule().timeout);
        if !self.state.batch.is_empty() && self.is_overdue(&began, timeout) {
            let timeout = SignedDuration::try_from(timeout).unwrap_or_default();
            let failure = format!("{}, which was not proven within {timeout:#}: {why}", first.name());
            return Some(self.fail(failure, names(&late.iter().map(|(member, _)| *member).collect::<Vec<_>>())));
        }
        Some(wait(format!("{}: {why}", first.name())))
    }

    fn fail(&mut self, failure: String, faulty: Vec<String>) -> Next {
        let batch = std::mem::take(&mut self.state.batch);
        let on_trial = if batch.is_empty() { self.state.clusters.clone() } else { batch.clone() };
        if self.rule().on_failure == OnFailure::Pause || self.state.undo {
            add(&mut self.state.unproven, on_trial.clone());
            add(&mut self.state.out_of_dns, faulty);
        } else {
            add(&mut self.state.reverting, on_trial.clone());
        }
        if batch.is_empty() {
            self.state.passed = self.state.passed.saturating_sub(on_trial.len() as u32);
        }
        self.note(
            format!("the rollout {} failed in stage {}", self.state.name, self.state.stage),
            failure.clone(),
            Vec::new(),
        );
        self.state.failure = failure;
        self.enter(RolloutStep::Failed);
        wait(&self.state.failure)
    }

    fn stay_failed(&mut self) -> Next {
        if self.is_promoted() {
            self.note(format!("the rollout {} is tried again", self.state.name), String::new(), Vec::new());
            self.state.failure.clear();
            self.state.clusters.clear();
            (self.state.started, self.state.stage) =
                (stamp(self.progress.observed.now), self.state.stage.saturating_sub(1));
            self.enter(RolloutStep::Starting);
            return Continue(());
        }
        if !self.state.reverting.is_empty() || !self.pending().is_empty() {
            return wait(&self.state.failure);
        }
        self.state.failure.clear();
        self.finish_with(&[]);
        Continue(())
    }

    /// Gives the revision to these clusters without waiting for any proof.
    fn finish_with(&mut self, members: &[Member<'_>]) {
        (self.state.batch, self.state.clusters) = (names(members), Vec::new());
        self.enter(RolloutStep::Finishing);
    }

    fn finish(&mut self) -> Next {
        let mut behind = self.members.named(&self.state.batch);
        behind.retain(|member| member.is_behind());
        if !behind.is_empty() {
            return wait(format!("it is on its way to {}", some_of(names(&behind))));
        }
        let batch = std::mem::take(&mut self.state.batch);
        self.state.unproven.retain(|name| !lists(&batch, name));
        let has_it = |member: Member<'_>| {
            member.delivery.is_some_and(|delivery| lists(&self.state.revisions, &delivery.revision))
        };
        let name = &self.state.name;
        let message = if self.state.undo {
            Some(format!("the rollout {name} is undone"))
        } else if self.members.all().any(has_it) {
            Some(format!("the rollout {name} is complete"))
        } else {
            let had_begun = !std::mem::take(&mut self.state.revisions).is_empty();
            had_begun.then(|| format!("the rollout {name} has ended, since no cluster is to get its revision any more"))
        };
        if let Some(message) = message {
            self.note(message, String::new(), Vec::new());
        }
        self.enter(RolloutStep::Complete);
        Break(None)
    }
}
