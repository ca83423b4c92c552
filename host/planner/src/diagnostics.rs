//! Gathers the holds, problems and policy effects from all the stages of a plan.

use std::collections::BTreeSet;

use pilotage_crds::{Key, Kind};
use pilotage_model::text::some_of;

use crate::attached::Attachment;
use crate::causes;
use crate::hold::{Blocker, Hold};
use crate::plan::{Diagnostics, Plan};
use crate::precedence::{Effect, EffectivePolicies};
use crate::problem::Problem;
use crate::stages::context::Context;

/// A transform can fail differently on each of thousands of clusters, and only this many failures are reported.
const MAX_DISTINCT_FAILURES: usize = 100;

pub(crate) fn collect(context: &Context<'_>, mut policies: EffectivePolicies<'_>, plan: &Plan) -> Diagnostics {
    let blockers = blockers(context, plan);
    for (policy, effect) in plan.placement.effects.iter().chain(&plan.targets.staging.effects) {
        policies.record(policy, effect.clone());
    }
    for (policy, effect) in blockers.iter().map(Effect::of_blocker) {
        policies.record(policy, effect);
    }
    if let Some(policy) = policies.certificate
        && !plan.certificates.hook_ran
    {
        policies.record(&policy.id, Effect::Idle("no listener is in a zone and without a Secret of its own"));
    }

    let holds: Vec<Hold> = blockers.into_iter().filter_map(Blocker::into_hold).collect();
    let mut problems: BTreeSet<Problem> = stage_problems(context, plan).cloned().collect();
    problems.extend(holds.iter().map(|hold| hold.problem.clone()));
    problems.extend(policies.problems(&context.hooks));
    problems.extend(plan.attachments.iter().filter_map(Attachment::problem));
    problems.extend(plan.routes.problems(&plan.targets.denied_routes));
    Diagnostics {
        holds,
        problems: problems.into_iter().collect(),
        effects: policies.effects,
        logs: context.hooks.take_logs(),
        hook_inputs: context.hooks.take_inputs(),
        move_cause: causes::of_move(context, plan),
    }
}

fn stage_problems<'a>(context: &'a Context<'_>, plan: &'a Plan) -> impl Iterator<Item = &'a Problem> {
    let of_stages = [
        &plan.placement.warnings,
        &plan.listeners.problems,
        &plan.certificates.warnings,
        &plan.certificates.keys.warnings,
        &plan.hosts.problems,
        &plan.targets.warnings,
        &plan.targets.staging.problems,
    ];
    let of_objects = plan.listeners.sources.iter().map(|source| &source.object.problems);
    let of_class = context.parameters.iter().map(|parameters| &parameters.warnings);
    of_stages.into_iter().chain(of_objects).chain(of_class).flatten()
}

/// Every distinct blocker. The `Held` condition shows the first, so the placement's leads.
fn blockers(context: &Context<'_>, plan: &Plan) -> Vec<Blocker> {
    let mut blockers: Vec<Blocker> = plan.placement.blocker.iter().cloned().collect();
    blockers.extend(blockers_of_clusters(plan));
    blockers.extend(plan.targets.staging.blocker.clone());

    // The hub issues its own certificates again, and a missing Secret of a ListenerSet must not hold the Gateway.
    let is_gateways =
        |key: &Key| !plan.certificates.issuances.contains_key(&key.name) && context.inputs.names_itself(key);
    let missing_secret = context.fallback.hold_for_missing(&plan.gateway.id, Kind::Secret, is_gateways);
    let certificates = &plan.certificates;
    let others = certificates.blockers.values().chain(&plan.hosts.blocker).chain(&certificates.keys.blockers);
    for blocker in others.chain(&missing_secret) {
        if !blockers.contains(blocker) {
            blockers.push(blocker.clone());
        }
    }
    blockers
}

/// One blocker for each distinct failure among the chosen clusters, with the names of those clusters in its message.
fn blockers_of_clusters(plan: &Plan) -> Vec<Blocker> {
    let mut groups: Vec<(&Blocker, Vec<&str>)> = Vec::new();
    for target in &plan.targets.chosen {
        let Some(blocker) = &target.blocker else { continue };
        match groups.iter().position(|(known, _)| *known == blocker) {
            _ if target.blocker == plan.placement.blocker => {}
            Some(index) => groups[index].1.push(&target.cluster.name),
            None if groups.len() < MAX_DISTINCT_FAILURES => groups.push((blocker, vec![&target.cluster.name])),
            None => {}
        }
    }
    let with_names = |(blocker, clusters): (&Blocker, Vec<&str>)| {
        let mut blocker = blocker.clone();
        // An invalid policy is invalid on every cluster, and its message may end in a caret.
        if let Blocker::Held(hold) = &mut blocker
            && hold.reason != Hold::INVALID_POLICY
        {
            hold.problem.message += &format!(" (on {})", some_of(clusters));
        }
        blocker
    };
    groups.into_iter().map(with_names).collect()
}
