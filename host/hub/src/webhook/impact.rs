//! What a change of a policy would do: each gateway that it touches is planned without it and with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::{StreamExt, stream};
use jiff::Timestamp;
use pilotage_crds::{Key, ObjectId};
use pilotage_planner::difference::{Difference, Outline};
use pilotage_planner::evaluator::Evaluator;
use pilotage_planner::text::counted;
use pilotage_planner::{Detail, Effect, Hold, Inputs, Lookup, Observed, Policy, Rollout, plan, route};
use tokio::time::Instant;

use super::review::Review;
use crate::Error;

/// A shared policy's gateways are planned for this many tenants at once, so that a slow one leaves time for the rest.
const TENANTS_AT_ONCE: usize = 4;

/// What can happen to a gateway, in the order in which it is told.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Held,
    FallsBack,
    Moved,
    Changed,
    Outranked,
    Loading,
}

/// The tally so far.
#[derive(Default)]
pub(super) struct Impact {
    touched: usize,
    checked: usize,
    /// How many gateways, and the first of them with its details.
    fates: BTreeMap<Fate, (usize, (Key, String))>,
}

impl Impact {
    fn add(&mut self, gateway: &Key, fates: Vec<(Fate, String)>) {
        self.checked += 1;
        for (fate, detail) in fates {
            let example = (gateway.clone(), detail);
            let (count, first) = self.fates.entry(fate).or_insert_with(|| (0, example.clone()));
            *count += 1;
            if example < *first {
                *first = example;
            }
        }
    }

    pub(super) fn unchecked(&self) -> usize {
        self.touched - self.checked
    }

    /// Each goes after the name of the policy.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let unchecked = self.unchecked();
        let told = self.fates.iter().map(move |(fate, (count, (gateway, detail)))| {
            let verb = match fate {
                Fate::Held => "would hold",
                Fate::FallsBack => "would fall back to the built-in rule on",
                Fate::Moved => "would move",
                Fate::Changed => "would change",
                Fate::Outranked => "would have no effect on",
                Fate::Loading => "was not checked on",
            };
            let (at_least, such_as) =
                (if unchecked > 0 { "at least " } else { "" }, if *count > 1 { ", such as" } else { "," });
            format!("{verb} {at_least}{}{such_as} {gateway}: {detail}", counted(*count, "gateway"))
        });
        let rest = format!("was not checked on {unchecked} of {}", counted(self.touched, "gateway"));
        told.chain((unchecked > 0).then(|| format!("{rest}: the hub ran out of time; `pilotage diff --live` has all")))
    }
}

/// Adds to the review's findings gateway by gateway, so it can be dropped at any point.
pub(super) async fn measure(review: &Review, proposed: Option<&Arc<Policy>>) {
    let touched = review.hub.state.lock().catalog.touched_by(&review.id, proposed.map(Arc::as_ref));
    review.findings.lock().impact = Some(Impact { touched: touched.len(), ..Impact::default() });
    let mut by_tenant: BTreeMap<String, Vec<Key>> = BTreeMap::new();
    touched.into_iter().for_each(|gateway| by_tenant.entry(gateway.namespace.clone()).or_default().push(gateway));
    let in_turn = |gateways: Vec<Key>| async move {
        for gateway in gateways {
            match fates_of(review, &gateway, proposed).await {
                Ok(Some(fates)) => review.findings.lock().impact.get_or_insert_default().add(&gateway, fates),
                Ok(None) => {}
                Err(error) => tracing::warn!(policy = %review.id, %gateway, %error, "cannot plan for admission"),
            }
        }
    };
    stream::iter(by_tenant.into_values()).for_each_concurrent(TENANTS_AT_ONCE, in_turn).await;
}

/// One gateway, as it is and as it would be.
struct Case {
    policy: ObjectId,
    before: Inputs,
    after: Inputs,
    observed: Observed,
    deadline: Instant,
}

/// `None` if the time is up.
async fn fates_of(
    review: &Review,
    gateway: &Key,
    proposed: Option<&Arc<Policy>>,
) -> Result<Option<Vec<(Fate, String)>>, Error> {
    let hub = &review.hub;
    let (inputs, mut observed) = {
        let catalog = &hub.state.lock().catalog;
        (catalog.inputs(gateway).zip(catalog.inputs_with(gateway, &review.id, proposed)), catalog.observed(gateway))
    };
    let Some((before, after)) = inputs.filter(|(before, after)| before != after) else { return Ok(Some(Vec::new())) };
    observed.now = Timestamp::now();
    let (foreseen, evaluating) = (after.sources(), hub.clone());
    let case = Case { policy: review.id.clone(), before, after, observed, deadline: review.deadline };
    let job = move |lookup: &Lookup<'_>| case.compare(lookup, &evaluating.options.cel);
    Ok(hub.run_with_sources(&review.reader, &gateway.namespace, foreseen, job).await?.0)
}

/// What one side of a case comes to.
struct Side {
    outline: Outline,
    holds: Vec<Hold>,
    fallback: Option<Hold>,
    /// What the policy under review did.
    effect: Option<Effect>,
    is_waiting: bool,
}

impl Case {
    fn compare(&self, lookup: &Lookup<'_>, evaluator: &dyn Evaluator) -> Option<Vec<(Fate, String)>> {
        let (after, before) = (self.side(&self.after, lookup, evaluator)?, self.side(&self.before, lookup, evaluator)?);
        if after.is_waiting {
            return Some(vec![(Fate::Loading, "a plugin is still loading".into())]);
        }
        let blame = |Hold { problem, .. }: &Hold| {
            if problem.object == self.policy { problem.detail() } else { problem.to_string() }
        };
        // A failure of the policy under review is told even if it is no news.
        let is_told = |hold: &&Hold| {
            hold.problem.object == self.policy || !before.holds.iter().chain(&before.fallback).any(|old| old == *hold)
        };
        let mut fates = Vec::new();
        fates.extend(after.holds.iter().find(is_told).map(|hold| (Fate::Held, blame(hold))));
        fates.extend(after.fallback.iter().find(is_told).map(|hold| (Fate::FallsBack, blame(hold))));
        let difference = Difference::between(&before.outline, &after.outline);
        if !difference.is_empty() {
            let stays = difference.gained.is_empty() && difference.lost.is_empty();
            fates.push((if stays { Fate::Changed } else { Fate::Moved }, difference.summary()));
        }
        if let Some(Effect::Conflicted(winner)) = &after.effect {
            fates.push((Fate::Outranked, format!("{winner} takes precedence")));
        }
        Some(fates)
    }

    /// Nobody waits for a plan that is begun after the deadline, and it would take the tenant's turn.
    fn side(&self, inputs: &Inputs, lookup: &Lookup<'_>, evaluator: &dyn Evaluator) -> Option<Side> {
        if Instant::now() >= self.deadline {
            return None;
        }
        let plan = plan(inputs, &self.observed, lookup, evaluator, Detail::Brief);
        // With no verdicts of its own, a routing goes by those in the DNSRecords, which every replica has.
        let routing = route(&Rollout::new(&plan, &self.observed), &|_, _, _| None, evaluator);
        let routed = routing.effect.as_ref().map(|(_, effect)| effect);
        Some(Side {
            outline: Outline::of(&plan, Some(&routing)),
            fallback: if let Some(Effect::FellBack(hold)) = routed { Some(hold.clone()) } else { None },
            effect: plan.effects.get(&self.policy).map(|(_, effect)| effect.clone()),
            is_waiting: plan.effects.values().map(|(_, effect)| effect).chain(routed).any(|it| *it == Effect::Waiting),
            holds: plan.holds,
        })
    }
}
