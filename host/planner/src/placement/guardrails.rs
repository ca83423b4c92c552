//! Shared PlacementPolicies. Each judges the whole fleet on its own, before any rule of the tenant's.

use std::collections::BTreeSet;

use super::hook::Hook;
use super::shortlist::{Cause, Shortlist};
use crate::evaluator::Choice;
use crate::fleet::FleetView;
use crate::hold::{Hold, Stop};
use crate::plan::Context;
use crate::policy::{Form, PlacementRule, Policy, Rule};
use crate::precedence::Effect;
use crate::problem::{Blame, Problem};
use crate::text::{counted, some_of, truncate};

/// One shared policy's verdict on every cluster.
pub(super) struct Guardrail<'a> {
    pub(super) policy: &'a Policy,
    /// `None` if it is not valid.
    rule: Option<&'a PlacementRule>,
    /// Why it gave no verdict, but for its selector's. Nothing can be admitted then, so the placement is held.
    pub(super) stop: Option<Stop>,
    verdicts: Shortlist<'a>,
    pub(super) warnings: Vec<Problem>,
}

impl<'a> Guardrail<'a> {
    pub(super) fn run(context: &Context<'_>, policy: &'a Policy, view: &'a FleetView) -> Self {
        let (mut verdicts, mut warnings, mut valid) = (Shortlist::new(view), Vec::new(), None);
        let mut judge = || {
            policy.ensure_valid(context.evaluator)?;
            let Rule::Placement(rule) = &policy.body()?.rule else {
                unreachable!("a PlacementPolicy has its own rule")
            };
            valid = Some(rule);
            verdicts.require(&rule.selector, Cause::Selector);
            let mut hook = Hook { context, policy, shortlist: &mut verdicts, warnings: &mut warnings };
            match &rule.form {
                Form::BuiltIn(()) => {}
                Form::Cel(expressions) => drop(hook.by_cel(expressions)?),
                Form::Plugin(key) => drop(hook.by_plugin(&*policy.ready_plugin(key, &context.inputs.plugins)?)?),
            }
            Ok(())
        };
        Self { stop: judge().err(), rule: valid, policy, verdicts, warnings }
    }

    fn verdict(&self, cluster: u32) -> Option<Cause> {
        // The hook reads the tenant's Gateway, so a tenant may be able to make it fail. The selector still binds.
        self.verdicts.cause(cluster).filter(|cause| self.stop.is_none() || *cause == Cause::Selector)
    }

    pub(super) fn admits(&self, cluster: u32) -> bool {
        self.stop.is_none() && self.verdict(cluster).is_none()
    }

    pub(super) fn excludes(&self, cluster: u32) -> bool {
        self.verdict(cluster).is_some_and(|cause| cause != Cause::Error)
    }

    /// An error neither admits a cluster nor evicts it.
    pub(super) fn keeps_out(&self, cluster: u32) -> bool {
        self.verdict(cluster).is_some_and(|cause| cause != Cause::Error || !self.verdicts.view.is_placed(cluster))
    }

    pub(super) fn describe(&self, cluster: u32) -> String {
        let labels = &self.verdicts.view.fleet().cluster(cluster).labels;
        let note = self.verdicts.notes.get(&cluster).map(|note| truncate(note, 512));
        let why = match (self.verdict(cluster), self.rule) {
            (Some(Cause::Selector), Some(rule)) => rule.selector.mismatch(labels),
            (Some(Cause::Filter), _) => Some("the filter is false".to_owned()),
            _ => note,
        };
        let verb = if self.excludes(cluster) { "excludes" } else { "fails on" };
        format!(
            "the shared PlacementPolicy {} {verb} it: {}",
            self.policy.id.key.name,
            why.as_deref().unwrap_or("the plugin did not choose it")
        )
    }

    /// What it did, where that is less than it says.
    pub(super) fn shortfall(&self) -> Option<Effect> {
        self.warnings.first().map(|warning| Effect::Partial(warning.detail()))
    }

    /// How many clusters of the fleet it leaves, whatever the tenant selects.
    fn left(&self) -> usize {
        (0..self.verdicts.view.fleet().clusters().len() as u32).filter(|cluster| !self.excludes(*cluster)).count()
    }

    fn minimum(&self) -> usize {
        self.rule.map_or(0, |rule| rule.min_clusters)
    }
}

/// Which exclusions take effect on clusters that have the gateway.
pub(super) struct Enforcement<'a> {
    /// Those whose own `minClusters` is met.
    enforced: Vec<&'a Guardrail<'a>>,
    /// One for each of the others.
    pub(super) stops: Vec<Stop>,
}

impl<'a> Enforcement<'a> {
    /// `wanted` are the standing clusters that the tenant's rule does not give up by itself, unless that is held.
    pub(super) fn settle(guardrails: &'a [Guardrail<'a>], standing: &[Choice], wanted: Option<&BTreeSet<u32>>) -> Self {
        let mut this = Self { enforced: Vec::new(), stops: Vec::new() };
        for guardrail in guardrails {
            let clusters = standing.iter().map(|choice| choice.cluster);
            let lost: Vec<u32> =
                clusters.filter(|it| guardrail.excludes(*it) && wanted.is_none_or(|all| all.contains(it))).collect();
            match (!lost.is_empty()).then(|| guardrail.left()) {
                Some(left) if left < guardrail.minimum() => this.stops.push(too_few(guardrail, &lost, left)),
                _ => this.enforced.push(guardrail),
            }
        }
        this
    }

    pub(super) fn evicts(&self, cluster: u32) -> bool {
        self.enforced.iter().any(|guardrail| guardrail.excludes(cluster))
    }
}

fn too_few(guardrail: &Guardrail<'_>, lost: &[u32], left: usize) -> Stop {
    let fleet = guardrail.verdicts.view.fleet();
    let message = format!(
        "it would remove {} and admits {} of the fleet, fewer than its minClusters: {}; have the admin mend it, or \
         lower minClusters",
        some_of(lost.iter().map(|cluster| &fleet.cluster(*cluster).name)),
        counted(left, "cluster"),
        guardrail.minimum(),
    );
    Stop::held(Hold::TOO_FEW_CLUSTERS, guardrail.policy.id.error("spec.minClusters", message))
}
