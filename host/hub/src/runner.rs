//! Runs tenants' code on threads of its own, so that one tenant's slow code does not delay the others.
//!
//! Four mechanisms work together for that, and each covers a case that the others leave open.
//!
//! 1. **Budgets**, in the engines, end one call after a fixed CEL cost or amount of fuel. They are deterministic, so
//!    the hub and a preview agree on which policies fail. They do not limit how often a tenant's code runs.
//! 2. **Lanes**, in this module, limit how much CPU slow tenants get together, including code that stays just within
//!    its budget. They do not reduce the amount of work.
//! 3. **Budget backoff**, in `gateway::decide`, puts off the next plan of a gateway whose policy used up a budget. It
//!    merges a stream of edits to a runaway policy into one run every few seconds.
//! 4. **The exhaustion cache**, in `metered`, answers a call that has used up its budget before without running it. It
//!    keeps a runaway policy that nobody edits from costing a budget each time its gateway is planned for other
//!    reasons.
//!
//! # Lanes
//!
//! A tenant runs one job at a time. CPU time beyond a small allowance earns the tenant a penalty, which runs down with
//! the clock. The penalty decides the lane of the tenant's next job.
//!
//! | Lane | Tenants | Threads | Priority |
//! |---|---|---|---|
//! | Quick | Small penalty | One for each core, and a job that takes long gives up its place | Normal, then low |
//! | Heavy | Large penalty | Half of the cores | Low |
//! | Slow | Large penalty, and a runaway job | One | Low |
//!
//! The last two are separate so that a tenant that is merely large never waits behind runaway code.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pilotage_telemetry::Histogram;
use rustix::process::{Pid, getpriority_process, setpriority_process};
use rustix::time::{ClockId, clock_gettime};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tracing::Span;

use crate::error::Error;
use crate::metered::{self, Metered};
use crate::queue::without_permit;

/// The most jobs that started in the quick lane and still run, counting those that have given up their place. The
/// plugin engine's pool must have an instance for each thread of all three lanes.
const MAX_QUICK_THREADS: usize = 12;
const MAX_HEAVY_THREADS: usize = 3;
/// After this long a job gives up its place in the quick lane, and goes on at a low priority.
const QUICK_LANE_TIME: Duration = Duration::from_millis(50);

/// The CPU time of each job that earns no penalty.
const FREE_CPU_TIME: Duration = Duration::from_millis(5);
/// Further CPU time earns a penalty this many times as long, so a tenant can use 2% of a core in the quick lane.
const PENALTY_FACTOR: u32 = 50;
/// A tenant with a larger penalty leaves the quick lane.
const QUICK_LANE_MAX_PENALTY: Duration = Duration::from_secs(5);
const MAX_PENALTY: Duration = Duration::from_secs(60);
/// A job that takes more CPU time counts as a runaway, even if it kept within its budgets.
const RUNAWAY_CPU_TIME: Duration = Duration::from_millis(500);

/// This gives a thread about a tenth of a busy core. With less, a plugin could miss its deadline for that alone.
const LOW_PRIORITY_NICENESS: i32 = 10;

static WAIT: Histogram<1> =
    Histogram::seconds("pilotage_evaluation_wait_seconds", "How long tenants' code waits for a thread", ["lane"]);

pub(crate) struct Runner {
    quick_places: Semaphore,
    quick_threads: Arc<Semaphore>,
    heavy_threads: Arc<Semaphore>,
    slow_thread: Arc<Semaphore>,
    tenants: Mutex<HashMap<String, Arc<Tenant>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lane {
    Quick,
    Heavy,
    Slow,
}

struct Tenant {
    /// Locked while one of the tenant's jobs waits for a thread or runs.
    turn: Arc<tokio::sync::Mutex<()>>,
    penalty_ends: Mutex<Instant>,
    /// Set by a runaway job, and kept for as long as the tenant stays in the slow lane.
    had_runaway: AtomicBool,
}

impl Tenant {
    fn new() -> Self {
        Self { turn: Arc::default(), penalty_ends: Mutex::new(Instant::now()), had_runaway: false.into() }
    }

    fn penalty(&self) -> Duration {
        self.penalty_ends.lock().saturating_duration_since(Instant::now())
    }

    fn lane(&self) -> Lane {
        if self.penalty() <= QUICK_LANE_MAX_PENALTY {
            Lane::Quick
        } else if self.had_runaway.load(Ordering::Relaxed) {
            Lane::Slow
        } else {
            Lane::Heavy
        }
    }

    fn record_job(&self, cpu_time: Duration, exhausted_budget: bool) {
        let is_runaway = exhausted_budget || cpu_time > RUNAWAY_CPU_TIME;
        self.had_runaway.store(is_runaway || self.lane() == Lane::Slow, Ordering::Relaxed);
        let penalty = self.penalty() + cpu_time.saturating_sub(FREE_CPU_TIME) * PENALTY_FACTOR;
        *self.penalty_ends.lock() = Instant::now() + penalty.min(MAX_PENALTY);
    }
}

impl Default for Runner {
    fn default() -> Self {
        Self::with_cores(std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }
}

impl Runner {
    fn with_cores(cores: usize) -> Self {
        Self {
            quick_places: Semaphore::new(cores.max(2)),
            quick_threads: Semaphore::new(MAX_QUICK_THREADS).into(),
            heavy_threads: Semaphore::new((cores / 2).clamp(1, MAX_HEAVY_THREADS)).into(),
            slow_thread: Semaphore::new(1).into(),
            tenants: Mutex::default(),
        }
    }

    pub(crate) fn slow_tenants(&self) -> usize {
        self.tenants.lock().values().filter(|tenant| tenant.lane() == Lane::Slow).count()
    }

    /// Runs a job in the tenant's turn. If this future is dropped, a job that has started keeps the turn until it ends.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        tenant: &str,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        Ok(self.run_metered(tenant, job).await?.value)
    }

    /// Like [`Self::run`], and also returns whether tenant code used up a budget.
    pub(crate) async fn run_metered<T: Send + 'static>(
        &self,
        tenant: &str,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Metered<T>, Error> {
        without_permit(self.run_in_lane(self.tenant(tenant), job)).await
    }

    fn tenant(&self, name: &str) -> Arc<Tenant> {
        let mut tenants = self.tenants.lock();
        // Before the map grows, forget the tenants that have neither a job nor a penalty.
        if tenants.len() == tenants.capacity() {
            tenants.retain(|_, tenant| Arc::strong_count(tenant) > 1 || !tenant.penalty().is_zero());
        }
        tenants.entry(name.to_owned()).or_insert_with(|| Arc::new(Tenant::new())).clone()
    }

    async fn run_in_lane<T: Send + 'static>(
        &self,
        tenant: Arc<Tenant>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<Metered<T>, Error> {
        let queued = Instant::now();
        let turn = tenant.turn.clone().lock_owned().await;
        let lane = tenant.lane();
        let (lane_label, quick_place, threads) = match lane {
            Lane::Quick => ("quick", self.quick_places.acquire().await.ok(), &self.quick_threads),
            Lane::Heavy => ("heavy", None, &self.heavy_threads),
            Lane::Slow => ("slow", None, &self.slow_thread),
        };
        let thread_permit = threads.clone().acquire_owned().await;
        WAIT.time([lane_label], queued.elapsed());

        // Only the thread has a strong reference to its id, because the kernel may reuse the id once the thread ends.
        let thread_id = Arc::new(OnceLock::new());
        let thread_id_while_running = Arc::downgrade(&thread_id);
        let mut result = pin!(on_own_thread(move || {
            let _permits = (turn, thread_permit);
            if let Some(id) = *thread_id.get_or_init(current_thread_id)
                && lane != Lane::Quick
            {
                lower_priority(id);
            }
            let output = metered::run(job);
            let cpu_time = Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
            tenant.record_job(cpu_time, output.exhausted_budget);
            output
        }));
        if let Some(_quick_place) = quick_place {
            if let Ok(result) = timeout(QUICK_LANE_TIME, &mut result).await {
                return result;
            }
            if let Some(id) = thread_id_while_running.upgrade().and_then(|id| *id.get()?) {
                lower_priority(id);
            }
        }
        result.await
    }
}

/// Returns `None` except on Linux, since only there does a thread have a priority of its own.
fn current_thread_id() -> Option<Pid> {
    #[cfg(target_os = "linux")]
    return Some(rustix::thread::gettid());
    #[cfg(not(target_os = "linux"))]
    None
}

fn lower_priority(thread: Pid) {
    // A failure is ignored, because the job is correct at any priority.
    if let Ok(niceness) = getpriority_process(Some(thread)) {
        let _ = setpriority_process(Some(thread), niceness.max(LOW_PRIORITY_NICENESS));
    }
}

/// Runs a blocking job on a new thread. There is no pool: a new thread costs less than the smallest request to the API
/// server, and an idle hub then keeps no stacks.
pub(crate) async fn on_own_thread<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    let (sender, result) = oneshot::channel();
    let span = Span::current();
    let thread = std::thread::Builder::new().name("tenant-code".into()).stack_size(pilotage_engine::STACK_BYTES);
    thread
        .spawn(move || {
            // The caller may have stopped waiting.
            let _ = sender.send(span.in_scope(job));
        })
        .map_err(|error| Error::Other(format!("cannot start a thread: {error}")))?;
    result.await.map_err(|_| Error::Other("the thread that runs policies panicked".into()))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use futures::FutureExt;
    use futures::future::join_all;

    use super::*;

    #[test]
    fn long_jobs_move_a_tenant_to_the_heavy_lane_and_runaways_to_the_slow_lane() {
        let runner = Runner::with_cores(2);
        let record = |name, millis, exhausted| runner.tenant(name).record_job(Duration::from_millis(millis), exhausted);
        record("looping", 300, true);
        record("within-budget", 2_000, false);
        for _ in 0..10_000 {
            for (name, millis) in [("busy", 5), ("large", 100), ("looping", 1)] {
                record(name, millis, false);
            }
        }
        for idle in 0..1_000 {
            runner.tenant(&idle.to_string());
        }
        assert_eq!(
            ["busy", "large", "looping", "within-budget"].map(|name| runner.tenant(name).lane()),
            [Lane::Quick, Lane::Heavy, Lane::Slow, Lane::Slow]
        );
        assert!(runner.tenants.lock().len() < 20);
    }

    #[tokio::test]
    async fn ten_tenants_that_never_finish_leave_room_for_another() {
        for (earlier_cpu_time, expected_starts) in [(Duration::ZERO, 10), (MAX_PENALTY, 1)] {
            let runner = Runner::with_cores(2);
            let gate = Arc::new(tokio::sync::RwLock::new(()));
            let shut_gate = gate.write().await;
            let (started, starts) = channel();
            let names: Vec<_> = (0..10).map(|index| index.to_string()).collect();
            let mut noisy_jobs = pin!(join_all(names.iter().map(|name| {
                runner.tenant(name).record_job(earlier_cpu_time, false);
                let (gate, started) = (gate.clone(), started.clone());
                runner.run(name, move || {
                    started.send(()).unwrap();
                    let _open = gate.blocking_read();
                })
            })));
            assert!(noisy_jobs.as_mut().now_or_never().is_none());
            tokio::select! {
                _ = &mut noisy_jobs => panic!("the gate is shut"),
                answer = runner.run("quiet", || 42) => assert_eq!(answer.unwrap(), 42),
            }
            assert_eq!((starts.iter().take(expected_starts).count(), starts.try_iter().count()), (expected_starts, 0));
            drop(shut_gate);
            assert!(noisy_jobs.await.iter().all(Result::is_ok));
        }
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn a_job_that_takes_long_loses_priority_and_the_hub_does_not() {
        let niceness = || getpriority_process(None).unwrap();
        let (runner, before, started) = (Runner::with_cores(2), niceness(), Instant::now());
        let job = move || {
            while niceness() < LOW_PRIORITY_NICENESS && started.elapsed() < Duration::from_secs(60) {
                std::thread::sleep(Duration::from_millis(5));
            }
            niceness()
        };
        let expected = (before.max(LOW_PRIORITY_NICENESS), before);
        assert_eq!((runner.run("shop", job).await.unwrap(), niceness()), expected);
    }
}
