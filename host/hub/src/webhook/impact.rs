//! Works out what a change to a policy or a Gateway would do, by planning each affected gateway without the change and with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::{StreamExt, stream};
use jiff::Timestamp;
use pilotage_crds::{Key, ObjectId};
use pilotage_model::text::counted;
use pilotage_planner::difference::{Difference, Outline};
use pilotage_planner::evaluator::Evaluator;
use pilotage_planner::{
    Catalog, Detail, Effect, Hold, Inputs, Lookup, Observed, PlannedStage, Policy, Progress, plan, route,
};
use serde_json::Value;
use tokio::time::Instant;

use super::review::Review;
use crate::error::Error;

/// A shared policy's gateways are planned for this many tenants at once, so that a slow tenant leaves time for the
/// rest.
const TENANTS_AT_ONCE: usize = 4;

/// What a change can do to a gateway. The warnings come in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ImpactKind {
    Held,
    FallsBack,
    Moved,
    Changed,
    Staged,
    Overridden,
    Loading,
}

/// The results for the gateways that have been checked so far.
#[derive(Default)]
pub(super) struct Impact {
    affected: usize,
    checked: usize,
    /// For each kind of impact: the number of gateways, and the first of them by name with its details.
    by_kind: BTreeMap<ImpactKind, (usize, (Key, String))>,
}

impl Impact {
    fn add(&mut self, gateway: &Key, impacts: Vec<(ImpactKind, String)>) {
        self.checked += 1;
        for (kind, detail) in impacts {
            let example = (gateway.clone(), detail);
            let (count, first) = self.by_kind.entry(kind).or_insert_with(|| (0, example.clone()));
            *count += 1;
            if example < *first {
                *first = example;
            }
        }
    }

    pub(super) fn unchecked(&self) -> usize {
        self.affected - self.checked
    }

    /// The warnings. The caller puts the name of the policy before each.
    pub(super) fn lines(&self) -> impl Iterator<Item = String> {
        let unchecked = self.unchecked();
        let warnings = self.by_kind.iter().map(move |(kind, (count, (gateway, detail)))| {
            let verb = match kind {
                ImpactKind::Held => "would hold",
                ImpactKind::FallsBack => "would fall back to the built-in rule on",
                ImpactKind::Moved => "would move",
                ImpactKind::Changed => "would change",
                ImpactKind::Staged => "would go in stages to",
                ImpactKind::Overridden => "would have no effect on",
                ImpactKind::Loading => "was not checked on",
            };
            let (at_least, such_as) =
                (if unchecked > 0 { "at least " } else { "" }, if *count > 1 { ", such as" } else { "," });
            format!("{verb} {at_least}{}{such_as} {gateway}: {detail}", counted(*count, "gateway"))
        });
        let rest = format!("was not checked on {unchecked} of {}", counted(self.affected, "gateway"));
        warnings
            .chain((unchecked > 0).then(|| format!("{rest}: the hub ran out of time; `pilotage diff --live` has all")))
    }
}

/// Adds to the review's findings gateway by gateway, so that they are usable if the deadline cancels this future.
pub(super) async fn measure(review: &Review, proposed: Option<&Arc<Policy>>) {
    let affected = review.context.cache.catalog().touched_by(&review.id, proposed.map(Arc::as_ref));
    review.findings.lock().impact = Some(Impact { affected: affected.len(), ..Impact::default() });
    let mut by_tenant: BTreeMap<String, Vec<Key>> = BTreeMap::new();
    for gateway in affected {
        by_tenant.entry(gateway.namespace.clone()).or_default().push(gateway);
    }
    let in_turn = |gateways: Vec<Key>| async move {
        for gateway in gateways {
            let propose = |catalog: &Catalog| catalog.inputs_with(&gateway, &review.id, proposed);
            match impacts_on(review, &gateway, propose).await {
                Ok(Some(impacts)) => review.findings.lock().impact.get_or_insert_default().add(&gateway, impacts),
                Ok(None) => {}
                Err(error) => tracing::warn!(policy = %review.id, %gateway, %error, "cannot plan for admission"),
            }
        }
    };
    stream::iter(by_tenant.into_values()).for_each_concurrent(TENANTS_AT_ONCE, in_turn).await;
}

/// Like [`measure`], for an edit of one of our Gateways.
pub(super) async fn measure_gateway(review: &Review, edited: &Value) -> Result<(), Error> {
    let gateway = &review.id.key;
    if let Some(impacts) = impacts_on(review, gateway, |catalog| catalog.inputs_with_gateway(edited)).await? {
        review.findings.lock().impact.insert(Impact { affected: 1, ..Impact::default() }).add(gateway, impacts);
    }
    Ok(())
}

/// One gateway, as it is and as it would be after the change.
struct Comparison {
    policy: ObjectId,
    before: Inputs,
    after: Inputs,
    observed: Observed,
    deadline: Instant,
}

/// Returns `None` if the deadline has passed.
async fn impacts_on(
    review: &Review,
    gateway: &Key,
    propose: impl FnOnce(&Catalog) -> Option<Inputs>,
) -> Result<Option<Vec<(ImpactKind, String)>>, Error> {
    let (inputs, mut observed) = {
        let catalog = review.context.cache.catalog();
        (catalog.inputs(gateway).zip(propose(&catalog)), catalog.observed(gateway))
    };
    let Some((before, after)) = inputs.filter(|(before, after)| before != after) else { return Ok(Some(Vec::new())) };
    observed.now = Timestamp::now();
    observed.suppose_rolled_out();
    let (prefetch, context) = (after.sources(), review.context.clone());
    let comparison = Comparison { policy: review.id.clone(), before, after, observed, deadline: review.deadline };
    let job = move |lookup: &Lookup<'_>| comparison.compare(lookup, &context.cel);
    Ok(review.context.run_with_sources(&review.reader, &gateway.namespace, prefetch, job).await?.value)
}

/// The result of planning a gateway, before or after the change.
struct PlanSummary {
    outline: Outline,
    stages: Vec<PlannedStage>,
    holds: Vec<Hold>,
    fallback: Option<Hold>,
    /// What the policy under review did to the gateway.
    effect: Option<Effect>,
    is_waiting: bool,
}

impl Comparison {
    fn compare(&self, lookup: &Lookup<'_>, evaluator: &dyn Evaluator) -> Option<Vec<(ImpactKind, String)>> {
        let (after, before) =
            (self.summarize(&self.after, lookup, evaluator)?, self.summarize(&self.before, lookup, evaluator)?);
        if after.is_waiting {
            return Some(vec![(ImpactKind::Loading, "a plugin is still loading".into())]);
        }
        let describe = |Hold { problem, .. }: &Hold| {
            if problem.object == self.policy { problem.detail() } else { problem.to_string() }
        };
        // A failure of the policy under review is reported even if the stored policy fails in the same way.
        let is_reported = |hold: &&Hold| {
            hold.problem.object == self.policy || !before.holds.iter().chain(&before.fallback).any(|old| old == *hold)
        };
        let mut impacts = Vec::new();
        impacts.extend(after.holds.iter().find(is_reported).map(|hold| (ImpactKind::Held, describe(hold))));
        impacts.extend(after.fallback.iter().find(is_reported).map(|hold| (ImpactKind::FallsBack, describe(hold))));
        let difference = Difference::between(&before.outline, &after.outline);
        if !difference.is_empty() {
            let stays = difference.gained.is_empty() && difference.lost.is_empty();
            impacts.push((if stays { ImpactKind::Changed } else { ImpactKind::Moved }, difference.summary()));
            if after.stages.len() > 1 {
                let stages: Vec<String> = after.stages.iter().map(ToString::to_string).collect();
                impacts.push((ImpactKind::Staged, stages.join("; then ")));
            }
        }
        if let Some(Effect::Conflicted(winner)) = &after.effect {
            impacts.push((ImpactKind::Overridden, format!("{winner} takes precedence")));
        }
        Some(impacts)
    }

    /// Returns `None` after the deadline. Nobody would wait for the plan, and it would use up the tenant's turn.
    fn summarize(&self, inputs: &Inputs, lookup: &Lookup<'_>, evaluator: &dyn Evaluator) -> Option<PlanSummary> {
        if Instant::now() >= self.deadline {
            return None;
        }
        let plan = plan(inputs, &self.observed, lookup, evaluator, Detail::Brief);
        // Without probe results, routing uses the health that is stored in the DNSRecords, which every replica has.
        let progress = Progress::new(&plan, &self.observed);
        let routing = route(&progress, &|_, _, _| None, evaluator);
        let routed = routing.effect.as_ref().map(|(_, effect)| effect);
        Some(PlanSummary {
            outline: Outline::of(&plan, Some(&routing)),
            stages: progress.planned_stages(),
            fallback: if let Some(Effect::FellBack(hold)) = routed { Some(hold.clone()) } else { None },
            effect: plan.diagnostics.effects.get(&self.policy).map(|(_, effect)| effect.clone()),
            is_waiting: plan
                .diagnostics
                .effects
                .values()
                .map(|(_, effect)| effect)
                .chain(routed)
                .any(|effect| *effect == Effect::Waiting),
            holds: plan.diagnostics.holds,
        })
    }
}
