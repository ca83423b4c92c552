//! Calls the planner, but only when something that it reads has changed. A report from an agent, or
//! the echo of our own write, runs no tenant code.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pilotage_crds::{Key, Kind, ObjectId};
use pilotage_planner::{Detail, Hold, Inputs, Plan, plan};

use super::{log_lines, observe, until};
use crate::sources::Fetched;
use crate::{Error, Hub};

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(300);

/// A plan, and what it was made from.
pub(crate) struct Planned {
    pub(crate) plan: Plan,
    /// The plan's issued Secrets, which take a pass over its clusters to find.
    pub(crate) issued: BTreeSet<Key>,
    inputs: Inputs,
    sources: Fetched,
    /// After a missed deadline: when it was missed, and how long to wait before the next try.
    retry: Option<(Instant, Duration)>,
}

impl Planned {
    pub(super) fn retry_in(&self) -> Option<Duration> {
        let retry = self.retry.map(|(since, pause)| pause.saturating_sub(since.elapsed()));
        retry.into_iter().chain(self.plan.expiry.map(until)).min()
    }
}

pub(super) async fn current_plan(hub: &Arc<Hub>, id: &ObjectId, inputs: Inputs) -> Result<Arc<Planned>, Error> {
    let (previous, is_current) = {
        let state = hub.state.lock();
        let previous = state.plans.get(&id.key).cloned();
        let is_current =
            previous.as_ref().is_some_and(|it| it.inputs == inputs && state.sources.are_current(&it.sources));
        (previous, is_current)
    };
    let last = previous.as_ref().filter(|_| is_current);
    if let Some(last) = last.filter(|last| last.retry_in() != Some(Duration::ZERO)) {
        return Ok(last.clone());
    }

    // The planner does no I/O, so when it asks for a Secret that was not foreseen, that is fetched and it runs again.
    let mut sources = Fetched::new();
    let mut wanted = inputs.sources();
    wanted.extend(previous.iter().flat_map(|previous| previous.sources.keys().cloned()));
    let plan = loop {
        for source in wanted {
            let fetched = hub.fetch(id, &source).await?;
            sources.insert(source, fetched);
        }
        let (plan, asked) = run_planner(hub, id, inputs.clone(), sources.clone()).await?;
        wanted = asked.iter().filter(|source| !sources.contains_key(source)).cloned().collect();
        if wanted.is_empty() {
            sources.retain(|source, _| asked.contains(source));
            break plan;
        }
    };
    log_lines(id, &plan.logs);
    let pause = last.and_then(|last| last.retry).map_or(FIRST_RETRY, |(_, pause)| (pause * 2).min(LAST_RETRY));
    let retry = plan.holds.iter().any(Hold::is_transient).then(|| (Instant::now(), pause));
    let planned = Arc::new(Planned { issued: plan.issued_secrets(), plan, inputs, sources, retry });
    replace_plan(hub, id, Some(planned.clone()));
    Ok(planned)
}

/// Also returns the sources that the planner asked for.
async fn run_planner(
    hub: &Arc<Hub>,
    id: &ObjectId,
    inputs: Inputs,
    sources: Fetched,
) -> Result<(Plan, BTreeSet<ObjectId>), Error> {
    let observed = observe(hub, id);
    let job = {
        let hub = hub.clone();
        move || {
            let asked = RefCell::new(BTreeSet::new());
            let lookup = |source: &ObjectId| {
                asked.borrow_mut().insert(source.clone());
                sources.get(source).cloned().flatten()
            };
            let plan = plan(&inputs, &observed, &lookup, &hub.options.cel, Detail::Brief);
            (plan, asked.take())
        }
    };
    hub.runner.run_for(&id.key.namespace, job).await
}

/// Remembers a gateway's plan, and prompts its certificates, and the policies whose status that changes.
pub(super) fn replace_plan(hub: &Hub, id: &ObjectId, new: Option<Arc<Planned>>) {
    let old = {
        let mut state = hub.state.lock();
        state.sources.release(id, |source| new.as_ref().is_some_and(|new| new.sources.contains_key(source)));
        match &new {
            Some(new) => state.plans.insert(id.key.clone(), new.clone()),
            None => state.plans.remove(&id.key),
        }
    };
    let issued = [&old, &new].into_iter().flatten().flat_map(|planned| &planned.issued);
    hub.enqueue(issued.map(|secret| ObjectId::new(Kind::Certificate, secret.clone())));
    let [old, new] = [&old, &new].map(|planned| planned.as_ref().map(|planned| &planned.plan.effects));
    let has_changed = |policy: &&ObjectId| old.and_then(|old| old.get(*policy)) != new.and_then(|new| new.get(*policy));
    hub.enqueue(old.into_iter().chain(new).flat_map(|effects| effects.keys()).filter(has_changed).cloned());
}
