//! Calls the planner, but only when something that it reads has changed. An agent's report, the watch event of our own
//! write, or a change to a cluster label that the last plan did not read, runs no tenant code.
//!
//! After a policy has used up a budget, its gateway backs off before it is planned again, so that editing a runaway
//! policy in a loop costs the hub little. Meanwhile the gateway is delivered, and fails over, by its last plan.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pilotage_crds::{Key, ObjectId};
use pilotage_planner::{Detail, Hold, Inputs, Lookup, Plan, plan};
use pilotage_telemetry::{Counter, Histogram};

use super::turns::POLL_INTERVAL;
use super::{GatewayController, log_plugin_output};
use crate::context::{Context, Evaluated};
use crate::error::Error;
use crate::plans::{Backoff, Planned};
use crate::sources::Reader;
use crate::work::Work;

const MIN_RETRY_DELAY: Duration = Duration::from_secs(2);
const MAX_RETRY_DELAY: Duration = Duration::from_secs(300);
const MIN_BUDGET_BACKOFF: Duration = Duration::from_secs(1);
/// This must stay well below the time for which the mailbox of a removed cluster waits to be emptied.
const MAX_BUDGET_BACKOFF: Duration = Duration::from_secs(8);

static DECISIONS: Counter<1> = Counter::new("pilotage_decisions", "Plans made for gateways", ["result"]);
static DECISION_TIME: Histogram<0> = Histogram::seconds("pilotage_decision_seconds", "The time of one plan", []);
static BACKOFFS: Counter<0> = Counter::new("pilotage_backoffs", "Rests after a policy has spent its budget", []);

pub(super) struct CurrentPlan {
    pub(super) planned: Arc<Planned>,
    /// The policies whose status needs an update because of this plan.
    pub(super) changed_policies: Vec<ObjectId>,
}

pub(super) enum Decided {
    By(CurrentPlan),
    /// There is no plan to act on, and the gateway has to be reconciled again after this time.
    Later(Duration),
}

impl Decided {
    fn unchanged(planned: &Arc<Planned>) -> Self {
        Self::By(CurrentPlan { planned: planned.clone(), changed_policies: Vec::new() })
    }
}

impl GatewayController {
    /// Returns the last plan if it is still valid, and otherwise makes a new one.
    pub(super) async fn current_plan(&self, gateway: &Key, inputs: Inputs) -> Result<Decided, Error> {
        let Context { cache, plans, queues, sources, .. } = &*self.context;
        let mut prefetch = BTreeSet::new();
        let (mut last_retry, mut last_backoff) = (None, None);
        let (previous, was_waiting) = (plans.get(gateway), self.turns.lock().is_waiting(gateway));
        let wait = || previous.as_ref().map_or(Decided::Later(POLL_INTERVAL), Decided::unchanged);
        if was_waiting && self.must_wait(gateway) {
            return Ok(wait());
        }
        if let Some(previous) = &previous {
            if previous.revalidate(&inputs) && sources.are_current(&reader(gateway), &previous.sources).await? {
                if previous.replan_in() != Some(Duration::ZERO) {
                    if was_waiting {
                        self.end_turn(gateway);
                    }
                    return Ok(Decided::unchanged(previous));
                }
                // The retry delay grows only while the inputs stay the same.
                last_retry = previous.retry;
            }
            last_backoff = previous.budget_backoff;
            if last_backoff.is_some_and(|backoff| !backoff.remaining().is_zero()) {
                previous.mark_stale();
                return Ok(Decided::unchanged(previous));
            }
            prefetch.extend(previous.sources.keys().cloned());
        }
        prefetch.extend(inputs.sources());

        let Evaluated { value: plan, sources, exhausted_budget } =
            self.run_planner(gateway, inputs.clone(), prefetch).await?;
        if plan.moves_by_neighbours() && self.must_wait(gateway) {
            return Ok(wait());
        }
        let competing_gateways = {
            let catalog = cache.catalog();
            // Another gateway may have taken a hostname, some quota or a cluster while the planner ran.
            let Some(change) = plan.reserve(&catalog) else { return Ok(Decided::Later(Duration::ZERO)) };
            catalog.affected(&change)
        };
        queues.add_all(Work::for_objects(competing_gateways));
        log_plugin_output(gateway, &plan.diagnostics.logs);
        DECISIONS.add([if plan.diagnostics.holds.is_empty() { "decided" } else { "held" }], 1);
        BACKOFFS.add([], exhausted_budget.into());

        let missed_deadline = plan.diagnostics.holds.iter().any(Hold::is_transient);
        let retry = missed_deadline.then(|| Backoff::after(last_retry, MIN_RETRY_DELAY, MAX_RETRY_DELAY));
        let backoff = exhausted_budget.then(|| Backoff::after(last_backoff, MIN_BUDGET_BACKOFF, MAX_BUDGET_BACKOFF));
        let planned = Arc::new(Planned::new(plan, inputs, sources, retry, backoff));
        let changed_policies = self.replace_plan(gateway, Some(planned.clone()));
        Ok(Decided::By(CurrentPlan { planned, changed_policies }))
    }

    async fn run_planner(
        &self,
        gateway: &Key,
        inputs: Inputs,
        prefetch: BTreeSet<ObjectId>,
    ) -> Result<Evaluated<Plan>, Error> {
        let (context, mut observed) = (self.context.clone(), self.context.cache.observed(gateway));
        observed.earlier_inputs = context.plans.get(gateway).map(|earlier| earlier.inputs());
        let job = move |lookup: &Lookup<'_>| {
            let _span = tracing::info_span!("plan").entered();
            let started = Instant::now();
            let plan = plan(&inputs, &observed, lookup, &context.cel, Detail::Brief);
            DECISION_TIME.time([], started.elapsed());
            plan
        };
        self.context.run_with_sources(&reader(gateway), &gateway.namespace, prefetch, job).await
    }

    /// Stores or removes a gateway's plan, and queues the certificates of the old and the new plan. Returns the
    /// policies whose status needs an update.
    pub(super) fn replace_plan(&self, gateway: &Key, new: Option<Arc<Planned>>) -> Vec<ObjectId> {
        let Context { cache, plans, queues, sources, .. } = &*self.context;
        let old = if let Some(new) = &new {
            sources.retain(&reader(gateway), |source| new.sources.contains_key(source));
            plans.lock().planned.insert(gateway.clone(), new.clone())
        } else {
            sources.release(&reader(gateway));
            let catalog = cache.catalog();
            queues.add_all(Work::for_objects(catalog.affected(&catalog.unreserve(gateway))));
            plans.lock().planned.remove(gateway)
        };

        self.end_turn(gateway);
        let mut changed_policies = Vec::new();
        for planned in old.iter().chain(&new) {
            queues.add_all(planned.issued_secrets.iter().cloned().map(Work::Certificate));
            for policy in planned.plan.diagnostics.effects.keys() {
                let [before, after] =
                    [&old, &new].map(|planned| planned.as_ref()?.plan.diagnostics.effects.get(policy));
                if before != after {
                    changed_policies.push(policy.clone());
                }
            }
        }
        changed_policies
    }
}

fn reader(gateway: &Key) -> Reader {
    Reader::Reconciler(Work::Gateway(gateway.clone()))
}
