//! Health probes: a small task for each endpoint, and a bound on the connections of all.

mod attempt;
mod lanes;
mod lookups;
mod probe;
mod verdict;

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Duration;

use futures::StreamExt;
use futures::stream::FuturesOrdered;
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::AbortHandle;
use tokio::time::{Instant, sleep_until};

use self::attempt::Dialler;
use self::lanes::{Lanes, Patience, Turnstiles};
pub use self::probe::Probe;
pub use self::verdict::Health;
use self::verdict::Verdict;
use crate::AddressPolicy;

const DAY: Duration = Duration::from_secs(86_400);
/// The time between the first attempts of a tenant's new endpoints. Thousands of handshakes at once would keep the
/// hub too busy to read the answers in time.
const FIRST_ATTEMPT_GAP: Duration = Duration::from_millis(3);
const MAX_OVERLAP: u128 = 16;

/// Probes endpoints on behalf of owners, each known by a key. Dropping it ends all probes.
pub struct Prober<K> {
    lanes: Arc<Lanes>,
    owners: Mutex<HashMap<K, Vec<Running>>>,
    tenants: Mutex<HashMap<String, Weak<Tenant>>>,
    changes: UnboundedSender<K>,
    runtime: Handle,
}

/// What a prober has done since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Attempts that passed.
    pub passed: u64,
    /// Attempts that failed.
    pub failed: u64,
    /// Attempts that say nothing, since the hub lacked a route, a resolver or a file descriptor, or was paused.
    pub unsent: u64,
    /// The time that attempts have waited for a connection, added up.
    pub waited: Duration,
}

struct Tenant {
    turnstiles: Turnstiles,
    /// When its next new endpoint may be probed.
    next_turn: Mutex<Instant>,
}

impl Tenant {
    /// At once for a new endpoint, or in its turn among many; otherwise at any time within the interval.
    fn first_attempt(&self, interval: Duration, has_verdict: bool) -> Instant {
        let (now, mut next_turn) = (Instant::now(), self.next_turn.lock());
        let turn = now.max(*next_turn);
        if has_verdict || turn > now + interval {
            return now + jittered(interval, 0.0);
        }
        *next_turn = turn + FIRST_ATTEMPT_GAP;
        turn
    }
}

struct Running {
    endpoint: Arc<Endpoint>,
    task: AbortHandle,
}

struct Endpoint {
    probe: Probe,
    tenant: Arc<Tenant>,
    verdict: Mutex<Verdict>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl<K: Clone + Eq + Hash + Send + 'static> Prober<K> {
    /// A prober on the current runtime, and a channel that yields a key whenever one of its verdicts changes.
    ///
    /// At most `max_concurrent` connections are open, or two if that is more. Silent endpoints get half of
    /// them and each needs `timeout / interval` of one; beyond that, their own verdicts come later.
    pub fn new(policy: AddressPolicy, max_concurrent: usize) -> (Self, UnboundedReceiver<K>) {
        let (changes, receiver) = unbounded_channel();
        let lanes = Arc::new(Lanes::new(Dialler::new(policy), max_concurrent));
        (
            Self { lanes, owners: Mutex::default(), tenants: Mutex::default(), changes, runtime: Handle::current() },
            receiver,
        )
    }

    /// Replaces the probes of `key`. Those that are unchanged keep their state and schedule. One that is
    /// malformed, or that the address policy refuses, is never sent, and fails with that message.
    ///
    /// When connections are short, tenants get them in turn.
    pub fn set(&self, tenant: &str, key: K, probes: Vec<Probe>) {
        let mut owners = self.owners.lock();
        let mut old = owners.remove(&key).unwrap_or_default();
        let running = probes.into_iter().map(|mut probe| {
            let initial = probe.initial.take();
            probe.interval = probe.interval.clamp(Duration::from_millis(10), DAY);
            probe.timeout = probe.timeout.clamp(Duration::from_millis(1), DAY);
            if let Some(index) = old.iter().position(|running| running.endpoint.probe == probe) {
                return old.remove(index);
            }
            let tenant = self.tenant(tenant);
            let first = tenant.first_attempt(probe.interval, initial.is_some());
            let endpoint = Arc::new(Endpoint { probe, tenant, verdict: Mutex::new(Verdict::new(initial)) });
            let task = watch(endpoint.clone(), first, self.lanes.clone(), key.clone(), self.changes.clone());
            Running { endpoint, task: self.runtime.spawn(task).abort_handle() }
        });
        let running: Vec<_> = running.collect();
        if !running.is_empty() {
            owners.insert(key, running);
        }
    }

    /// The health of each probe of `key`, in the order in which they were last set.
    pub fn health(&self, key: &K) -> Vec<Health> {
        let owners = self.owners.lock();
        owners.get(key).into_iter().flatten().map(|running| running.endpoint.verdict.lock().health.clone()).collect()
    }

    /// Ends every probe.
    pub fn clear(&self) {
        self.owners.lock().clear();
    }

    /// What it has done so far.
    pub fn tally(&self) -> Tally {
        *self.lanes.tally.lock()
    }

    fn tenant(&self, name: &str) -> Arc<Tenant> {
        let mut tenants = self.tenants.lock();
        tenants.get(name).and_then(Weak::upgrade).unwrap_or_else(|| {
            let tenant =
                Arc::new(Tenant { turnstiles: self.lanes.turnstiles(), next_turn: Mutex::new(Instant::now()) });
            tenants.retain(|_, tenant| tenant.strong_count() > 0);
            tenants.insert(name.to_owned(), Arc::downgrade(&tenant));
            tenant
        })
    }
}

/// Jitter only ever shortens a wait, so that it cannot add to the time that a failure goes unseen.
fn jittered(time: Duration, least: f64) -> Duration {
    time.mul_f64(least + (1.0 - least) * fastrand::f64())
}

async fn watch<K: Clone>(
    endpoint: Arc<Endpoint>,
    mut next: Instant,
    lanes: Arc<Lanes>,
    key: K,
    changes: UnboundedSender<K>,
) {
    let probe = &endpoint.probe;
    // With a timeout longer than the interval, attempts overlap in order to keep to the schedule.
    let overlap = (probe.timeout.as_nanos() / probe.interval.as_nanos() + 1).min(MAX_OVERLAP);
    let mut attempts = FuturesOrdered::new();
    let mut patience = Patience::AT_FIRST;
    loop {
        tokio::select! {
            () = sleep_until(next), if (attempts.len() as u128) < overlap => {
                attempts.push_back(Box::pin(lanes.attempt(probe, &endpoint.tenant.turnstiles, patience)));
                next = Instant::now() + jittered(probe.interval, 0.9);
            }
            Some((finding, next_patience)) = attempts.next() => {
                patience = next_patience;
                if endpoint.verdict.lock().count(probe, finding) {
                    // Nobody may be listening.
                    let _ = changes.send(key.clone());
                }
            }
        }
    }
}
