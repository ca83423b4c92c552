//! The latest plan and DNS routing of each gateway.
//!
//! The gateway controller writes these, and queues the controllers that read them: the issuer for certificates, zones
//! for hosts, mailboxes for withdrawals, and policies for their status. Only the leader has any.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};
use pilotage_crds::{Key, ObjectId};
use pilotage_planner::{Effect, Inputs, Plan};

use crate::sources::FetchedSources;
use crate::time::until;

#[derive(Default)]
pub(crate) struct Plans(Mutex<PlanTable>);

/// Both maps are by gateway. They share a lock because a policy's status is made from both.
#[derive(Default)]
pub(crate) struct PlanTable {
    pub(crate) planned: HashMap<Key, Arc<Planned>>,
    pub(crate) routed: HashMap<Key, Routed>,
}

impl Plans {
    pub(crate) fn lock(&self) -> MutexGuard<'_, PlanTable> {
        self.0.lock()
    }

    pub(crate) fn get(&self, gateway: &Key) -> Option<Arc<Planned>> {
        self.lock().planned.get(gateway).cloned()
    }

    /// The gateways whose plan uses this issued Secret.
    pub(crate) fn gateways_using(&self, secret: &Key) -> Vec<Key> {
        let table = self.lock();
        let users = table.planned.iter().filter(|(_, planned)| planned.issued_secrets.contains(secret));
        users.map(|(gateway, _)| gateway.clone()).collect()
    }
}

/// A plan, what it was made from, and when it may be replaced.
pub(crate) struct Planned {
    pub(crate) plan: Plan,
    /// The plan's issued Secrets. They are kept here because finding them takes a pass over all its clusters.
    pub(crate) issued_secrets: BTreeSet<Key>,
    /// The Secrets and ConfigMaps that the planner read.
    pub(crate) sources: FetchedSources,
    /// After tenant code missed a deadline: when to plan again although nothing has changed.
    pub(crate) retry: Option<Backoff>,
    /// After tenant code used up a budget: how long not to plan again although something has changed.
    pub(crate) budget_backoff: Option<Backoff>,
    /// The newest inputs for which the plan is valid. Keeping the original ones would keep old fleets in memory.
    inputs: Mutex<Inputs>,
    /// Whether the budget backoff has put off a new plan.
    is_stale: AtomicBool,
}

impl Planned {
    pub(crate) fn new(
        plan: Plan,
        inputs: Inputs,
        sources: FetchedSources,
        retry: Option<Backoff>,
        budget_backoff: Option<Backoff>,
    ) -> Self {
        let issued_secrets = plan.issued_secrets();
        Self { plan, issued_secrets, sources, retry, budget_backoff, inputs: inputs.into(), is_stale: false.into() }
    }

    /// Whether the planner would make the same plan from `new`. If so, `new` replaces the remembered inputs.
    pub(crate) fn revalidate(&self, new: &Inputs) -> bool {
        let mut inputs = self.inputs.lock();
        let is_valid = self.plan.is_current(&inputs, new);
        if is_valid {
            inputs.clone_from(new);
        }
        is_valid
    }

    pub(crate) fn inputs(&self) -> Inputs {
        self.inputs.lock().clone()
    }

    pub(crate) fn mark_stale(&self) {
        self.is_stale.store(true, Ordering::Relaxed);
    }

    /// The time until the gateway has to be planned again, if nothing changes before.
    pub(crate) fn replan_in(&self) -> Option<Duration> {
        if self.is_stale.load(Ordering::Relaxed) {
            return self.budget_backoff.map(Backoff::remaining);
        }
        [self.retry.map(Backoff::remaining), self.plan.expiry().map(until)].into_iter().flatten().min()
    }
}

/// A delay that doubles with each failure in a row.
#[derive(Clone, Copy)]
pub(crate) struct Backoff {
    since: Instant,
    delay: Duration,
}

impl Backoff {
    pub(crate) fn after(previous: Option<Self>, min: Duration, max: Duration) -> Self {
        Self { since: Instant::now(), delay: previous.map_or(min, |previous| (previous.delay * 2).min(max)) }
    }

    pub(crate) fn remaining(self) -> Duration {
        self.delay.saturating_sub(self.since.elapsed())
    }
}

/// The result of a gateway's last DNS routing.
pub(crate) struct Routed {
    /// The hosts that have a record or are about to get one, each with its zone.
    pub(crate) hosts: BTreeMap<String, Key>,
    pub(crate) health_check: Option<HealthCheckEffect>,
    pub(crate) probes: Arc<ProbeRefs>,
}

/// What the DNSHealthCheck that applies to a gateway has done to it.
#[derive(PartialEq)]
pub(crate) struct HealthCheckEffect {
    pub(crate) policy: ObjectId,
    pub(crate) generation: i64,
    pub(crate) effect: Effect,
}

/// A gateway's running probes, by host, cluster and address.
pub(crate) type ProbeRefs = HashMap<(String, String, String), ProbeRef>;

/// Who sends a probe.
#[derive(PartialEq)]
pub(crate) enum Sender {
    /// The hub, with the probe's position among those that the prober has for the gateway.
    Hub(usize),
    /// The agent of this mailbox, with the probe's id in the ProbeSet there.
    Agent { mailbox: String, id: String },
}

/// Says where to find the result of a probe.
#[derive(PartialEq)]
pub(crate) struct ProbeRef {
    pub(crate) sender: Sender,
    /// The port, if the probe only connects and sends no request.
    pub(crate) connect_port: Option<u16>,
}
