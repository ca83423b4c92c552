//! The placement stage, which chooses a gateway's clusters.
//!
//! Guardrails, taints, the annotation and `clusterSelector` narrow the fleet down to the candidates. The hook filters
//! and scores those, and the best are picked. If the result would leave too few clusters, the last decision is held.

mod flapping;
mod guardrails;
mod moves;
mod pick;
mod placer;
mod replaced;
mod score;
mod shortlist;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;
use pilotage_crds::{DecidedBy, Departures, ObjectId, Rejection};

use self::guardrails::{Enforcement, Guardrail};
pub use self::moves::Moves;
use self::placer::{LeftOut, Placer};
use crate::catalog::Inputs;
use crate::evaluator::Choice;
use crate::hold::{Blocker, Hold};
use crate::policy::{PlacementRule, Policy};
use crate::precedence::{Effect, EffectivePolicies};
use crate::problem::{Problem, ProblemExt};
use crate::stages::context::Context;

/// The result of the placement stage.
pub struct Placement {
    /// How the chosen clusters differ from those of the last decision.
    pub moves: Moves,
    /// Why the other clusters were left out.
    pub rejected: Vec<Rejection>,
    /// How many clusters were left out for each reason.
    pub rejected_counts: BTreeMap<String, u32>,
    /// Whether the stored sample of rejections is still correct, apart from clusters that have joined since. If so, it
    /// is not rewritten, because each new cluster would otherwise cost a write for every gateway.
    pub confirms_status: bool,
    /// The policy that made the decision in force.
    pub decided_by: Option<DecidedBy>,
    /// The chosen clusters, sorted by name. If there is a blocker, they are those of the last decision.
    pub(crate) chosen: Vec<Choice>,
    pub(crate) blocker: Option<Blocker>,
    /// The clusters that a guardrail takes the gateway from at once, without waiting for a replacement.
    pub(crate) evicted: BTreeSet<u32>,
    /// The chosen clusters that some guardrail could not judge. They keep a Delivery, but do not get a first one.
    pub(crate) unadmitted: BTreeSet<u32>,
    /// How many clusters the policy asks for.
    pub(crate) count: Option<usize>,
    /// How long a cluster may fail before it is replaced.
    pub(crate) replace_after: Option<Duration>,
    /// Whether the agents of more than half of the fleet are silent.
    pub(crate) is_fleet_silent: bool,
    /// The troubled clusters of the last decision that are no longer registered.
    pub(crate) deregistered: Vec<String>,
    pub(crate) first_removed: Option<LeftOut>,
    /// The clusters that the hook has left lately.
    pub(crate) departures: Vec<Departures>,
    /// When a hold for flapping ends.
    pub(crate) expiry: Option<Timestamp>,
    /// Why no cluster is chosen, unless that is because of a hold or of `count: 0`.
    pub(crate) nowhere: Option<String>,
    /// Whether there are shared clusters that the tenant may not use.
    pub(crate) lacks_shared_clusters: bool,
    /// The placement policies whose result is not fully in use, with the reason.
    pub(crate) effects: Vec<(ObjectId, Effect)>,
    pub(crate) warnings: Vec<Problem>,
}

impl Placement {
    /// Whether a failure keeps the gateway on the clusters of the last decision.
    pub fn is_held(&self) -> bool {
        matches!(self.blocker, Some(Blocker::Held(_)))
    }

    /// Whether the placement waits for a plugin to load.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self.blocker, Some(Blocker::Waiting(_)))
    }

    /// Every cluster that may need a Delivery: the chosen ones, and then those that leave.
    pub(crate) fn chosen_and_leaving(&self) -> impl Iterator<Item = Choice> {
        let leaving = self.moves.leaving.iter().copied().map(Choice::unscored);
        self.chosen.iter().copied().chain(leaving)
    }
}

pub(crate) fn decide(context: &Context<'_>, policies: &EffectivePolicies<'_>) -> Placement {
    let Context { inputs, view, last, previous, .. } = context;
    let policy = policies.placement.map(AsRef::as_ref);
    let guardrails: Vec<_> = policies.guardrails.iter().map(|policy| Guardrail::run(context, policy)).collect();
    let default_rule = PlacementRule::default();
    let mut placer = Placer::new(context, policy, &default_rule, &guardrails);
    let result = check_placeable(context, &guardrails).and_then(|()| placer.choose());

    // A tenant that gives a cluster up for others which a mistyped guardrail keeps out has not asked to have none.
    let rule = policy.and_then(Policy::rule::<PlacementRule>);
    let may_be_empty = rule.is_some_and(|rule| rule.count == Some(0) || rule.min_clusters == 0);
    let is_usable = result.as_ref().is_ok_and(|chosen| may_be_empty || !chosen.is_empty());
    let enforcement = Enforcement::settle(&guardrails, previous, is_usable.then_some(&placer.wanted));
    let draining = last.draining.iter().filter_map(|name| view.fleet().index_of(name));
    let had_gateway = previous.iter().map(|choice| choice.cluster).chain(draining);
    let evicted: BTreeSet<u32> = had_gateway.filter(|cluster| enforcement.evicts(*cluster)).collect();

    // The tenant's own failure is reported first, since that is the one that the tenant can fix.
    let blocker = result.as_ref().err().or(enforcement.blockers.first()).cloned();
    let chosen = match result {
        Ok(chosen) if blocker.is_none() => chosen,
        _ => placer.keep_previous(&evicted),
    };

    let count = rule.and_then(|rule| rule.count);
    let first_removed = placer.first_removed();
    let troubled = last.troubled.iter().map(|cluster| &cluster.name);
    let nowhere = (chosen.is_empty() && blocker.is_none() && count != Some(0)).then(|| placer.why_nowhere());
    let (rejected, rejected_counts) = placer.rejections();
    // A gateway that lacks clusters has somebody looking for the reason, so its status is always exact.
    let is_satisfied = blocker.is_none() && chosen.len() >= count.unwrap_or(1);
    let confirms_status = is_satisfied && placer.confirms_status(&rejected, &rejected_counts);
    let mut warnings = placer.warnings;
    warnings.extend(guardrails.iter().flat_map(|guardrail| guardrail.warnings.iter().cloned()));
    if let Some(why) = &nowhere {
        warnings.push(inputs.gateway.id.warning("", format!("is placed nowhere: {why}")));
    }

    let is_admitted = |cluster: &u32| guardrails.iter().all(|guardrail| guardrail.admits(*cluster));
    Placement {
        moves: Moves::between(last, &chosen, view),
        unadmitted: chosen.iter().map(|choice| choice.cluster).filter(|cluster| !is_admitted(cluster)).collect(),
        decided_by: if blocker.is_some() { last.decided_by.clone() } else { placer.decided_by },
        departures: if blocker.is_some() { last.departures.clone() } else { placer.departures },
        expiry: placer.expiry,
        effects: effects(policy, blocker.as_ref(), &guardrails, &enforcement),
        lacks_shared_clusters: inputs.lacks_tenant_label && !inputs.has_lost_tenancy,
        replace_after: rule.and_then(|rule| rule.replace_after),
        is_fleet_silent: view.fleet().is_mostly_silent(),
        deregistered: troubled.filter(|name| view.fleet().index_of(name).is_none()).cloned().collect(),
        first_removed,
        chosen,
        blocker,
        evicted,
        count,
        nowhere,
        rejected,
        rejected_counts,
        confirms_status,
        warnings,
    }
}

/// Fails if no new decision may be made, whatever the tenant's rule would say.
fn check_placeable(context: &Context<'_>, guardrails: &[Guardrail<'_>]) -> Result<(), Blocker> {
    let Inputs { gateway, fleet, settings, unmet, .. } = context.inputs;
    context.parameters.as_ref().map_err(Blocker::clone)?;
    let (size, limit) = (fleet.clusters().len(), settings.max_clusters);
    if size > limit {
        let message = format!("its namespace has {size} clusters, and can have at most {limit} (--max-clusters)");
        return Err(Blocker::held(Hold::LIMIT_EXCEEDED, gateway.id.error("", message)));
    }
    // A missing policy of any kind holds the placement, so that no new cluster gets the gateway without it.
    let missing_policy = unmet.first().map(|(_, hold)| Blocker::Held(Box::new(hold.clone())));
    let of_guardrail = || guardrails.iter().find_map(|guardrail| guardrail.blocker.clone());
    missing_policy.or_else(|| context.lost_tenancy()).or_else(of_guardrail).map_or(Ok(()), Err)
}

fn effects(
    policy: Option<&Policy>,
    blocker: Option<&Blocker>,
    guardrails: &[Guardrail<'_>],
    enforcement: &Enforcement<'_>,
) -> Vec<(ObjectId, Effect)> {
    let mut effects = Vec::new();
    if let Some((culprit, effect)) = blocker.map(Effect::of_blocker) {
        // Whichever object is at fault, the tenant's policy is not in use.
        effects.push((policy.map_or(culprit, |policy| &policy.id).clone(), effect));
    }
    let blockers = guardrails.iter().filter_map(|guardrail| guardrail.blocker.as_ref()).chain(&enforcement.blockers);
    effects.extend(blockers.map(Effect::of_blocker).map(|(guardrail, effect)| (guardrail.clone(), effect)));
    for guardrail in guardrails {
        effects.extend(guardrail.partial_effect().map(|effect| (guardrail.policy.id.clone(), effect)));
    }
    effects
}
