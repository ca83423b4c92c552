//! Health probes. Each endpoint has a small task, and all tasks share a limit on open connections.

mod attempt;
mod health;
mod lanes;
mod latency;
mod lookups;
mod probe;

use std::collections::{HashMap, VecDeque};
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

use self::attempt::Dialer;
pub use self::health::Health;
use self::health::HealthTracker;
use self::lanes::{FastLaneTimeout, Lanes, TenantPermits};
pub use self::probe::Probe;
use crate::AddressPolicy;

const DAY: Duration = Duration::from_secs(86_400);
/// The time between the first attempts of a tenant's new endpoints. Thousands of handshakes at once would keep the
/// hub too busy to read the answers in time.
const FIRST_ATTEMPT_GAP: Duration = Duration::from_millis(3);
const MAX_OVERLAP: u128 = 16;

/// Probes endpoints in groups, each identified by a key. Dropping the prober ends all probes.
pub struct Prober<K> {
    lanes: Arc<Lanes>,
    groups: Mutex<HashMap<K, Vec<RunningProbe>>>,
    tenants: Mutex<HashMap<String, Weak<Tenant>>>,
    changes: UnboundedSender<K>,
    runtime: Handle,
}

/// Counts of what a prober has done since it was created.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProbeStats {
    /// Attempts that passed.
    pub passed: u64,
    /// Attempts that failed.
    pub failed: u64,
    /// Attempts without a result, because the hub lacked a route, a resolver or a file descriptor, or was paused.
    pub unsent: u64,
    /// The total time that attempts have waited for a connection.
    pub waited: Duration,
}

struct Tenant {
    permits: TenantPermits,
    /// The earliest time at which this tenant's next new endpoint may be probed.
    next_start: Mutex<Instant>,
}

impl Tenant {
    /// Schedules an endpoint's first attempt. A new endpoint is probed as soon as possible. One with a stored verdict,
    /// or one that would wait longer than an interval, starts at a random time within the interval.
    fn first_attempt(&self, interval: Duration, has_verdict: bool) -> Instant {
        let (now, mut next_start) = (Instant::now(), self.next_start.lock());
        let start = now.max(*next_start);
        if has_verdict || start > now + interval {
            return now + jittered(interval, 0.0);
        }
        *next_start = start + FIRST_ATTEMPT_GAP;
        start
    }
}

/// A probe and its task, which is aborted when this is dropped.
struct RunningProbe {
    state: Arc<ProbeState>,
    task: AbortHandle,
}

struct ProbeState {
    probe: Probe,
    tenant: Arc<Tenant>,
    tracker: Mutex<HealthTracker>,
}

impl Drop for RunningProbe {
    fn drop(&mut self) {
        self.task.abort();
    }
}

impl<K: Clone + Eq + Hash + Send + 'static> Prober<K> {
    /// Creates a prober on the current runtime, and a channel that yields a key whenever the health of one of its
    /// probes changes.
    ///
    /// At most `max_concurrent` connections are open, but never fewer than two are allowed. Silent endpoints get half
    /// of them, and each needs `timeout / interval` connections on average. If there are more silent endpoints than
    /// that, only their own verdicts are delayed.
    pub fn new(policy: AddressPolicy, max_concurrent: usize) -> (Self, UnboundedReceiver<K>) {
        let (changes, receiver) = unbounded_channel();
        let lanes = Arc::new(Lanes::new(Dialer::new(policy), max_concurrent));
        (
            Self { lanes, groups: Mutex::default(), tenants: Mutex::default(), changes, runtime: Handle::current() },
            receiver,
        )
    }

    /// Replaces the probes of `key`. An unchanged probe keeps its state and schedule. A probe that is malformed, or
    /// that the address policy refuses, is never sent and fails with a message that says why.
    ///
    /// When there are too few connections, tenants get them in turn.
    pub fn set(&self, tenant: &str, key: K, probes: Vec<Probe>) {
        let mut groups = self.groups.lock();
        let mut old = VecDeque::from(groups.remove(&key).unwrap_or_default());
        let mut running = Vec::with_capacity(probes.len());
        for mut probe in probes {
            let initial = probe.initial.take();
            probe.interval = probe.interval.clamp(Duration::from_millis(10), DAY);
            probe.timeout = probe.timeout.clamp(Duration::from_millis(1), DAY);
            if let Some(index) = old.iter().position(|running| running.state.probe == probe) {
                running.extend(old.remove(index));
                continue;
            }
            let tenant = self.tenant(tenant);
            let first = tenant.first_attempt(probe.interval, initial.is_some());
            let state = Arc::new(ProbeState { probe, tenant, tracker: Mutex::new(HealthTracker::new(initial)) });
            let task = run_probe(state.clone(), first, self.lanes.clone(), key.clone(), self.changes.clone());
            running.push(RunningProbe { state, task: self.runtime.spawn(task).abort_handle() });
        }
        if !running.is_empty() {
            groups.insert(key, running);
        }
    }

    /// The health of each probe of `key`, in the order in which they were last set.
    pub fn health(&self, key: &K) -> Vec<Health> {
        let groups = self.groups.lock();
        groups.get(key).into_iter().flatten().map(|running| running.state.tracker.lock().health.clone()).collect()
    }

    /// Ends every probe.
    pub fn clear(&self) {
        self.groups.lock().clear();
    }

    /// The counts of all attempts so far.
    pub fn stats(&self) -> ProbeStats {
        *self.lanes.stats.lock()
    }

    fn tenant(&self, name: &str) -> Arc<Tenant> {
        let mut tenants = self.tenants.lock();
        tenants.get(name).and_then(Weak::upgrade).unwrap_or_else(|| {
            let tenant = Arc::new(Tenant { permits: self.lanes.permits(), next_start: Mutex::new(Instant::now()) });
            tenants.retain(|_, tenant| tenant.strong_count() > 0);
            tenants.insert(name.to_owned(), Arc::downgrade(&tenant));
            tenant
        })
    }
}

/// Returns a random time between `least * time` and `time`. Jitter only ever shortens a wait, so that it cannot delay
/// the detection of a failure.
fn jittered(time: Duration, least: f64) -> Duration {
    time.mul_f64(least + (1.0 - least) * fastrand::f64())
}

/// Probes one endpoint until the task is aborted, and sends `key` whenever its health changes.
async fn run_probe<K: Clone>(
    state: Arc<ProbeState>,
    mut next: Instant,
    lanes: Arc<Lanes>,
    key: K,
    changes: UnboundedSender<K>,
) {
    let probe = &state.probe;
    // If the timeout is longer than the interval, attempts overlap in order to stay on schedule.
    let overlap = (probe.timeout.as_nanos() / probe.interval.as_nanos() + 1).min(MAX_OVERLAP);
    let mut attempts = FuturesOrdered::new();
    let mut fast_timeout = FastLaneTimeout::INITIAL;
    loop {
        tokio::select! {
            () = sleep_until(next), if (attempts.len() as u128) < overlap => {
                attempts.push_back(Box::pin(lanes.attempt(probe, &state.tenant.permits, fast_timeout)));
                next = Instant::now() + jittered(probe.interval, 0.9);
            }
            Some((result, next_timeout)) = attempts.next() => {
                fast_timeout = next_timeout;
                if state.tracker.lock().record(probe, result) {
                    // The receiver may have been dropped.
                    let _ = changes.send(key.clone());
                }
            }
        }
    }
}
