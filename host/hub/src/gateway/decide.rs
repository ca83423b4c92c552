//! Calls the planner, but only when something that it reads has changed. A report from an agent, the echo
//! of our own write, or a cluster's label that the last plan did not read, runs no tenant code.
//!
//! A gateway whose policy has spent a whole budget rests before it is planned again, so that editing
//! a runaway policy in a loop buys little. Meanwhile it is delivered and fails over by its last plan.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Detail, Hold, Inputs, Lookup, Plan, Source, plan};
use pilotage_telemetry::{Counter, Histogram};

use super::{log_lines, observe, until};
use crate::sources::Fetched;
use crate::{Error, Hub, metered};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(300);
const FIRST_REST: Duration = Duration::from_secs(1);
/// Well within the time that the mailbox of a deregistered cluster waits to be emptied.
const LAST_REST: Duration = Duration::from_secs(8);

static DECISIONS: Counter<1> = Counter::new("pilotage_decisions", "Plans made for gateways", ["result"]);
static DECISION_TIME: Histogram<0> = Histogram::seconds("pilotage_decision_seconds", "The time of one plan", []);
static BACKOFFS: Counter<0> = Counter::new("pilotage_backoffs", "Rests after a policy has spent its budget", []);

/// A pause that doubles with each failure in a row.
#[derive(Clone, Copy)]
struct Pause {
    since: Instant,
    length: Duration,
}

impl Pause {
    fn after(last: Option<Self>, first: Duration, longest: Duration) -> Self {
        Self { since: Instant::now(), length: last.map_or(first, |last| (last.length * 2).min(longest)) }
    }

    fn left(self) -> Duration {
        self.length.saturating_sub(self.since.elapsed())
    }
}

/// A plan, and what it was made from.
pub(crate) struct Planned {
    pub(crate) plan: Plan,
    /// The plan's issued Secrets, which take a pass over its clusters to find.
    pub(crate) issued: BTreeSet<Key>,
    /// The latest for which it stands, so that no old fleet is kept.
    inputs: Mutex<Inputs>,
    sources: Fetched,
    /// After a missed deadline: the wait for the next try.
    retry: Option<Pause>,
    /// After a budget was spent: the least wait for the next plan.
    rest: Option<Pause>,
    /// Whether a new plan has been called for during the rest.
    is_outdated: AtomicBool,
}

impl Planned {
    fn stands_for(&self, new: &Inputs) -> bool {
        let mut inputs = self.inputs.lock();
        let stands = self.plan.stands(&inputs, new);
        if stands {
            inputs.clone_from(new);
        }
        stands
    }

    pub(super) fn retry_in(&self) -> Option<Duration> {
        if self.is_outdated.load(Ordering::Relaxed) {
            return self.rest.map(Pause::left);
        }
        self.retry.map(Pause::left).into_iter().chain(self.plan.expiry.map(until)).min()
    }

    /// The Secrets and ConfigMaps that it read.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.values().flatten()
    }
}

/// Also returns the policies to which the plan is news. `None` if another gateway has taken a name or room meanwhile.
pub(super) async fn current_plan(
    hub: &Arc<Hub>,
    id: &ObjectId,
    inputs: Inputs,
) -> Result<Option<(Arc<Planned>, Vec<ObjectId>)>, Error> {
    let previous = hub.state.lock().plans.get(&id.key).cloned();
    let last = match &previous {
        Some(last) if last.stands_for(&inputs) && hub.are_current(id, &last.sources).await? => Some(last),
        _ => None,
    };
    if let Some(last) = last.filter(|last| last.retry_in() != Some(Duration::ZERO)) {
        return Ok(Some((last.clone(), Vec::new())));
    }
    let last_rest = previous.as_ref().and_then(|previous| previous.rest);
    if let Some(resting) = previous.as_ref().filter(|_| last_rest.is_some_and(|rest| !rest.left().is_zero())) {
        resting.is_outdated.store(true, Ordering::Relaxed);
        return Ok(Some((resting.clone(), Vec::new())));
    }

    let mut foreseen = inputs.sources();
    foreseen.extend(previous.iter().flat_map(|previous| previous.sources.keys().cloned()));
    let (plan, sources, ran_out) = run_planner(hub, id, inputs.clone(), foreseen).await?;
    let reserved = {
        let catalog = &hub.state.lock().catalog;
        catalog.reserve(&plan).map(|change| catalog.affected(&change))
    };
    let Some(rivals) = reserved else { return Ok(None) };
    hub.enqueue(rivals);
    log_lines(id, &plan.logs);
    DECISIONS.add([if plan.holds.is_empty() { "decided" } else { "held" }], 1);
    BACKOFFS.add([], ran_out.into());
    let last_retry = last.and_then(|last| last.retry);
    let retry = plan.holds.iter().any(Hold::is_transient).then(|| Pause::after(last_retry, FIRST_RETRY, LAST_RETRY));
    let rest = ran_out.then(|| Pause::after(last_rest, FIRST_REST, LAST_REST));
    let (issued, is_outdated) = (plan.issued_secrets(), AtomicBool::new(false));
    let planned = Arc::new(Planned { issued, plan, inputs: inputs.into(), sources, retry, rest, is_outdated });
    Ok(Some((planned.clone(), replace_plan(hub, id, Some(planned)))))
}

/// Also returns the sources that the planner read, and whether tenant code spent a whole budget.
async fn run_planner(
    hub: &Arc<Hub>,
    id: &ObjectId,
    inputs: Inputs,
    foreseen: BTreeSet<ObjectId>,
) -> Result<(Plan, Fetched, bool), Error> {
    let ran_out = Arc::new(AtomicBool::new(false));
    let job = {
        let (hub, observed, ran_out) = (hub.clone(), observe(hub, id), ran_out.clone());
        move |lookup: &Lookup<'_>| {
            let (started, _span) = (Instant::now(), tracing::info_span!("plan").entered());
            let plan = plan(&inputs, &observed, lookup, &hub.options.cel, Detail::Brief);
            DECISION_TIME.time([], started.elapsed());
            ran_out.fetch_or(metered::ran_out(), Ordering::Relaxed);
            plan
        }
    };
    let (plan, sources) = hub.run_with_sources(id, &id.key.namespace, foreseen, job).await?;
    Ok((plan, sources, ran_out.load(Ordering::Relaxed)))
}

/// Remembers a gateway's plan, and prompts its certificates. Returns the policies whose status that changes.
pub(super) fn replace_plan(hub: &Hub, id: &ObjectId, new: Option<Arc<Planned>>) -> Vec<ObjectId> {
    let old = {
        let mut state = hub.state.lock();
        state.sources.release(id, |source| new.as_ref().is_some_and(|new| new.sources.contains_key(source)));
        match &new {
            Some(new) => state.plans.insert(id.key.clone(), new.clone()),
            None => {
                hub.enqueue(state.catalog.affected(&state.catalog.unreserve(&id.key)));
                state.plans.remove(&id.key)
            }
        }
    };
    let issued = [&old, &new].into_iter().flatten().flat_map(|planned| &planned.issued);
    hub.enqueue(issued.map(|secret| ObjectId::new(Kind::Certificate, secret.clone())));
    let [old, new] = [&old, &new].map(|planned| planned.as_ref().map(|planned| &planned.plan.effects));
    let has_changed = |policy: &&ObjectId| old.and_then(|old| old.get(*policy)) != new.and_then(|new| new.get(*policy));
    old.into_iter().chain(new).flat_map(|effects| effects.keys()).filter(has_changed).cloned().collect()
}
