//! Bounds the open connections, without letting silent endpoints take them all.
//!
//! Half of them are the quick lane. An attempt that takes much longer than its endpoint usually does
//! leaves that lane for the slow one; if that is full, it hangs up and queues there to start again.
//! An endpoint that was silent last time starts in the slow lane. Queueing never counts as a failure.
//!
//! Tenants take turns: of each, one attempt at a time stands in a lane's queue. None can fill the slow
//! lane alone, where an attempt may stay for its whole timeout.

use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout};

use super::attempt::{Dialler, Finding};
use super::{Probe, Tally};

const MIN_PATIENCE: Duration = Duration::from_millis(100);
const MAX_PATIENCE: Duration = Duration::from_secs(1);
/// A timer that fires later than this shows that the hub was paused, and could not have read an answer.
const MAX_LATENESS: Duration = Duration::from_millis(500);

/// How long an endpoint may stay in the quick lane; with none, it starts in the slow one.
#[derive(Clone, Copy)]
pub(super) struct Patience(Option<Duration>);

impl Patience {
    pub(super) const AT_FIRST: Self = Self(Some(Duration::from_millis(250)));

    fn after_answer_in(time: Duration) -> Self {
        Self((time < MAX_PATIENCE).then(|| (time * 3).clamp(MIN_PATIENCE, MAX_PATIENCE)))
    }
}

/// Where one tenant's attempts wait for its place in each lane's queue.
pub(super) struct Turnstiles {
    quick: Mutex<()>,
    slow: Mutex<()>,
    slow_share: Semaphore,
}

pub(super) struct Lanes {
    pub(super) tally: parking_lot::Mutex<Tally>,
    dialler: Dialler,
    quick: Semaphore,
    slow: Semaphore,
    slow_share: usize,
}

impl Lanes {
    pub(super) fn new(dialler: Dialler, max_concurrent: usize) -> Self {
        let total = max_concurrent.clamp(2, Semaphore::MAX_PERMITS);
        let (quick, slow) = (total / 2, total - total / 2);
        let slow_share = slow - slow / 8;
        Self {
            tally: Default::default(),
            dialler,
            quick: Semaphore::new(quick),
            slow: Semaphore::new(slow),
            slow_share,
        }
    }

    pub(super) fn turnstiles(&self) -> Turnstiles {
        Turnstiles { quick: Mutex::default(), slow: Mutex::default(), slow_share: Semaphore::new(self.slow_share) }
    }

    pub(super) async fn attempt(&self, probe: &Probe, tenant: &Turnstiles, patience: Patience) -> (Finding, Patience) {
        if let Patience(Some(patience)) = patience {
            let quick = self.enter(&self.quick, &tenant.quick).await;
            // Boxed, so that an attempt that is only queueing is small.
            let mut attempt = Box::pin(self.timed(probe));
            if let Ok(result) = timeout(patience, &mut attempt).await {
                return result;
            }
            if let Ok(_share) = tenant.slow_share.try_acquire()
                && let Ok(_slow) = self.slow.try_acquire()
            {
                drop(quick);
                return attempt.await;
            }
        }
        let _share = tenant.slow_share.acquire().await;
        let _slow = self.enter(&self.slow, &tenant.slow).await;
        Box::pin(self.timed(probe)).await
    }

    async fn enter<'a>(&self, lane: &'a Semaphore, turnstile: &Mutex<()>) -> Option<SemaphorePermit<'a>> {
        let since = Instant::now();
        let _turn = turnstile.lock().await;
        let permit = lane.acquire().await.ok();
        self.tally.lock().waited += since.elapsed();
        permit
    }

    async fn timed(&self, probe: &Probe) -> (Finding, Patience) {
        let start = Instant::now();
        let (finding, patience) = match self.dialler.attempt(probe, start + probe.timeout).await {
            Some(finding) => (finding, Patience::after_answer_in(start.elapsed())),
            None if start.elapsed() > probe.timeout + MAX_LATENESS => (Finding::Unknown, Patience(None)),
            None => (Finding::Fail(format!("no answer in {:?}", probe.timeout)), Patience(None)),
        };
        let mut tally = self.tally.lock();
        match finding {
            Finding::Pass(_) => tally.passed += 1,
            Finding::Fail(_) => tally.failed += 1,
            Finding::Unknown | Finding::OutOfReach => tally.unsent += 1,
        }
        (finding, patience)
    }
}
