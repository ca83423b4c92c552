//! Lets the gateways that read their neighbours move in order of age.
//!
//! They come to the same result in any order. But a gateway that moved before an older one had decided would often
//! have to move again, so it waits for its turn. Meanwhile it is delivered, and fails over, by its last plan.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use pilotage_crds::Key;

use super::GatewayController;
use crate::context::Context;
use crate::work::Work;

/// The longest that a gateway waits for older gateways to decide.
const MAX_WAIT: Duration = Duration::from_secs(10);
/// How soon a waiting gateway looks again. It is usually queued before, when an older one has decided.
pub(super) const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// The gateways that wait, by namespace and then in order of age, each with the time at which it began to.
#[derive(Default)]
pub(super) struct Turns(HashMap<String, BTreeMap<(Timestamp, String), Instant>>);

impl Turns {
    pub(super) fn is_waiting(&self, gateway: &Key) -> bool {
        self.0.get(&gateway.namespace).is_some_and(|waiting| waiting.keys().any(|(_, name)| *name == gateway.name))
    }
}

impl GatewayController {
    /// Whether an older gateway has yet to decide. If so, this one is listed as waiting.
    pub(super) fn must_wait(&self, gateway: &Key) -> bool {
        let created = self.gateway_meta(gateway).and_then(|meta| meta.created).unwrap_or(Timestamp::MAX);
        let rank = (created, gateway.name.clone());
        let (began, is_behind_another) = match self.turns.lock().0.get(&gateway.namespace) {
            Some(waiting) => (waiting.get(&rank).copied(), waiting.range(..&rank).next().is_some()),
            None => (None, false),
        };
        let is_overdue = began.is_some_and(|began| began.elapsed() > MAX_WAIT);
        let must_wait = !is_overdue && (is_behind_another || self.has_undecided_predecessor(gateway));
        if must_wait {
            self.turns.lock().0.entry(gateway.namespace.clone()).or_default().entry(rank).or_insert_with(Instant::now);
        }
        must_wait
    }

    fn has_undecided_predecessor(&self, gateway: &Key) -> bool {
        let Context { cache, plans, queues, sources, .. } = &*self.context;
        let is_undecided = |other: &Key| {
            let Some(inputs) = cache.catalog().inputs(other) else { return false };
            plans.get(other).is_none_or(|planned| {
                planned.replan_in() == Some(Duration::ZERO)
                    || !planned.revalidate(&inputs)
                    || !sources.are_unchanged(&planned.sources)
            })
        };
        let predecessors = cache.catalog().predecessors(gateway);
        predecessors.iter().any(|other| queues.is_active(&Work::Gateway(other.clone())) && is_undecided(other))
    }

    /// Notes that a gateway has decided or is gone, and queues the oldest one that waits.
    pub(super) fn end_turn(&self, gateway: &Key) {
        let turns = &mut self.turns.lock().0;
        let Some(waiting) = turns.get_mut(&gateway.namespace) else { return };
        waiting.retain(|(_, name), _| *name != gateway.name);
        match waiting.keys().next() {
            Some((_, next)) => self.context.queues.add(Work::Gateway(Key::new(&gateway.namespace, next))),
            None => {
                turns.remove(&gateway.namespace);
            }
        }
    }
}
