//! Guardrails, which are the shared PlacementPolicies. Each judges the whole fleet on its own, before any rule of the
//! tenant's.

use std::collections::BTreeSet;

use pilotage_model::text::{counted, some_of, truncate};

use super::score::score_candidates;
use super::shortlist::{RejectionCause, Shortlist, false_filter};
use crate::evaluator::Choice;
use crate::hold::{Blocker, Hold};
use crate::hooks::PolicyHook;
use crate::policy::{PlacementRule, Policy};
use crate::precedence::Effect;
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;

/// One shared policy's result for every cluster.
pub(super) struct Guardrail<'a> {
    pub(super) policy: &'a Policy,
    /// The rule, or `None` if the policy is invalid.
    rule: Option<&'a PlacementRule>,
    /// Why the hook gave no result. The guardrail then admits no cluster, so the placement is held.
    pub(super) blocker: Option<Blocker>,
    shortlist: Shortlist<'a>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Guardrail<'a> {
    pub(super) fn run(context: &'a Context<'a>, policy: &'a Policy) -> Self {
        let (mut shortlist, mut warnings) = (Shortlist::new(&context.view), Vec::new());
        let hook = PolicyHook::<PlacementRule>::new(&context.hooks, policy);
        let rule = hook.rule().ok();
        if let Some(rule) = rule {
            shortlist.require(&rule.selector, RejectionCause::Selector);
        }
        let scores = score_candidates(&hook, context.detail, &mut shortlist, &mut warnings);
        // A property that is not reported yet must not evict.
        for Choice { cluster, .. } in &context.previous {
            if shortlist.cause(*cluster).is_some_and(RejectionCause::follows_from_hook)
                && scores
                    .as_ref()
                    .is_ok_and(|scores| scores.reads.misses_report(*cluster, context.view.fleet().cluster(*cluster)))
            {
                shortlist.set(*cluster, Some(RejectionCause::Error));
                shortlist.notes.insert(*cluster, "its agent has not reported its properties".to_owned());
            }
        }
        Self { policy, rule, blocker: scores.err(), shortlist, warnings }
    }

    fn cause(&self, cluster: u32) -> Option<RejectionCause> {
        // The hook reads the tenant's Gateway, so a tenant may be able to make it fail. The selector applies even then.
        self.shortlist.cause(cluster).filter(|cause| self.blocker.is_none() || *cause == RejectionCause::Selector)
    }

    pub(super) fn admits(&self, cluster: u32) -> bool {
        self.blocker.is_none() && self.cause(cluster).is_none()
    }

    pub(super) fn excludes(&self, cluster: u32) -> bool {
        self.cause(cluster).is_some_and(|cause| cause != RejectionCause::Error)
    }

    /// Whether the cluster cannot be chosen. An error on a cluster neither admits it nor evicts it.
    pub(super) fn keeps_out(&self, cluster: u32) -> bool {
        self.cause(cluster)
            .is_some_and(|cause| cause != RejectionCause::Error || !self.shortlist.view.is_placed(cluster))
    }

    pub(super) fn describe(&self, cluster: u32) -> String {
        let labels = &self.shortlist.view.fleet().cluster(cluster).labels;
        let note = self.shortlist.notes.get(&cluster).map(|note| truncate(note, 512));
        let why = match (self.cause(cluster), self.rule) {
            (Some(RejectionCause::Selector), Some(rule)) => rule.selector.mismatch(labels),
            (Some(RejectionCause::Filter), _) => Some(false_filter(note)),
            _ => note,
        };
        let verb = if self.excludes(cluster) { "excludes" } else { "fails on" };
        format!(
            "the shared PlacementPolicy {} {verb} it: {}",
            self.policy.id.key.name,
            why.as_deref().unwrap_or("the plugin did not choose it")
        )
    }

    /// The policy's effect, if it failed on some clusters.
    pub(super) fn partial_effect(&self) -> Option<Effect> {
        self.warnings.first().map(|warning| Effect::Partial(warning.detail()))
    }

    /// How many clusters of the fleet the guardrail does not exclude, whatever the tenant selects.
    fn left(&self) -> usize {
        (0..self.shortlist.view.fleet().clusters().len() as u32).filter(|cluster| !self.excludes(*cluster)).count()
    }

    fn minimum(&self) -> usize {
        self.rule.map_or(0, |rule| rule.min_clusters)
    }
}

/// Which guardrails may evict the gateway from clusters that have it.
pub(super) struct Enforcement<'a> {
    /// The guardrails whose own `minClusters` is met.
    enforced: Vec<&'a Guardrail<'a>>,
    /// A hold for each guardrail whose `minClusters` is not met.
    pub(super) blockers: Vec<Blocker>,
}

impl<'a> Enforcement<'a> {
    /// Checks each guardrail's `minClusters`. `wanted` are the previous clusters that the tenant's rule would keep, or
    /// `None` if that rule is held or is left without any cluster.
    pub(super) fn settle(guardrails: &'a [Guardrail<'a>], previous: &[Choice], wanted: Option<&BTreeSet<u32>>) -> Self {
        let mut enforcement = Self { enforced: Vec::new(), blockers: Vec::new() };
        for guardrail in guardrails {
            let clusters = previous.iter().map(|choice| choice.cluster);
            let lost: Vec<u32> = clusters
                .filter(|cluster| guardrail.excludes(*cluster) && wanted.is_none_or(|all| all.contains(cluster)))
                .collect();
            match (!lost.is_empty()).then(|| guardrail.left()) {
                Some(left) if left < guardrail.minimum() => enforcement.blockers.push(too_few(guardrail, &lost, left)),
                _ => enforcement.enforced.push(guardrail),
            }
        }
        enforcement
    }

    pub(super) fn evicts(&self, cluster: u32) -> bool {
        self.enforced.iter().any(|guardrail| guardrail.excludes(cluster))
    }
}

fn too_few(guardrail: &Guardrail<'_>, lost: &[u32], left: usize) -> Blocker {
    let fleet = guardrail.shortlist.view.fleet();
    let message = format!(
        "it would remove {} and admits {} of the fleet, fewer than its minClusters: {}; have the admin mend it, or \
         lower minClusters",
        some_of(lost.iter().map(|cluster| &fleet.cluster(*cluster).name)),
        counted(left, "cluster"),
        guardrail.minimum(),
    );
    Blocker::held(Hold::TOO_FEW_CLUSTERS, guardrail.policy.id.error("spec.minClusters", message))
}
