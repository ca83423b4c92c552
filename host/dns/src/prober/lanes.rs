//! Limits the open probe connections, without letting endpoints that never answer take all of them.
//!
//! The connections are split into a fast lane and a slow lane of equal size. An attempt that takes much longer than its
//! endpoint usually does moves from the fast lane to the slow one. If the slow lane is full, the attempt disconnects
//! and queues there to start again. An endpoint that was silent last time starts in the slow lane. Time in a queue
//! never counts as a failure.
//!
//! Tenants are served in turn, because each has at most one attempt in a lane's queue. No tenant can fill the slow lane
//! alone, since an attempt may stay there for its whole timeout.

use std::time::Duration;

use tokio::sync::{Mutex, Semaphore, SemaphorePermit};
use tokio::time::{Instant, timeout};

use super::attempt::{AttemptResult, Dialer};
use super::{Probe, ProbeStats};

const MIN_FAST_TIMEOUT: Duration = Duration::from_millis(100);
const MAX_FAST_TIMEOUT: Duration = Duration::from_secs(1);
/// A timer that fires later than this shows that the hub was paused, and so could not have read an answer.
const MAX_LATENESS: Duration = Duration::from_millis(500);

/// How long an endpoint's next attempt may stay in the fast lane. With `None`, it starts in the slow lane.
#[derive(Clone, Copy)]
pub(super) struct FastLaneTimeout(Option<Duration>);

impl FastLaneTimeout {
    pub(super) const INITIAL: Self = Self(Some(Duration::from_millis(250)));

    fn after_answer_in(time: Duration) -> Self {
        Self((time < MAX_FAST_TIMEOUT).then(|| (time * 3).clamp(MIN_FAST_TIMEOUT, MAX_FAST_TIMEOUT)))
    }
}

/// What one tenant's attempts must acquire before a lane's permit: the tenant's single place in each lane's queue, and
/// its share of the slow lane.
pub(super) struct TenantPermits {
    fast: Mutex<()>,
    slow: Mutex<()>,
    slow_share: Semaphore,
}

pub(super) struct Lanes {
    pub(super) stats: parking_lot::Mutex<ProbeStats>,
    dialer: Dialer,
    fast: Semaphore,
    slow: Semaphore,
    slow_share: usize,
}

impl Lanes {
    pub(super) fn new(dialer: Dialer, max_concurrent: usize) -> Self {
        let total = max_concurrent.clamp(2, Semaphore::MAX_PERMITS);
        let (fast, slow) = (total / 2, total - total / 2);
        let slow_share = slow - slow / 8;
        Self { stats: Default::default(), dialer, fast: Semaphore::new(fast), slow: Semaphore::new(slow), slow_share }
    }

    pub(super) fn permits(&self) -> TenantPermits {
        TenantPermits { fast: Mutex::default(), slow: Mutex::default(), slow_share: Semaphore::new(self.slow_share) }
    }

    /// Makes one attempt as soon as a connection is free. Also returns the timeout for the endpoint's next attempt.
    pub(super) async fn attempt(
        &self,
        probe: &Probe,
        tenant: &TenantPermits,
        fast_timeout: FastLaneTimeout,
    ) -> (AttemptResult, FastLaneTimeout) {
        if let FastLaneTimeout(Some(fast_timeout)) = fast_timeout {
            let fast = self.acquire(&self.fast, &tenant.fast).await;
            // The future is boxed, so that an attempt that is still queueing takes little memory.
            let mut attempt = Box::pin(self.run_attempt(probe));
            if let Ok(result) = timeout(fast_timeout, &mut attempt).await {
                return result;
            }
            if let Ok(_share) = tenant.slow_share.try_acquire()
                && let Ok(_slow) = self.slow.try_acquire()
            {
                drop(fast);
                return attempt.await;
            }
        }
        let _share = tenant.slow_share.acquire().await;
        let _slow = self.acquire(&self.slow, &tenant.slow).await;
        Box::pin(self.run_attempt(probe)).await
    }

    async fn acquire<'a>(&self, lane: &'a Semaphore, queue_place: &Mutex<()>) -> Option<SemaphorePermit<'a>> {
        let since = Instant::now();
        let _place = queue_place.lock().await;
        let permit = lane.acquire().await.ok();
        self.stats.lock().waited += since.elapsed();
        permit
    }

    async fn run_attempt(&self, probe: &Probe) -> (AttemptResult, FastLaneTimeout) {
        let start = Instant::now();
        let (result, fast_timeout) = match self.dialer.attempt(probe, start + probe.timeout).await {
            Some(result) => (result, FastLaneTimeout::after_answer_in(start.elapsed())),
            None if start.elapsed() > probe.timeout + MAX_LATENESS => (AttemptResult::Unknown, FastLaneTimeout(None)),
            None => (AttemptResult::Fail(format!("no answer in {:?}", probe.timeout)), FastLaneTimeout(None)),
        };
        let mut stats = self.stats.lock();
        match result {
            AttemptResult::Pass(..) => stats.passed += 1,
            AttemptResult::Fail(_) => stats.failed += 1,
            AttemptResult::Unknown | AttemptResult::OutOfReach => stats.unsent += 1,
        }
        (result, fast_timeout)
    }
}
