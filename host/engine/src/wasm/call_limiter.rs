//! Limits concurrent calls to what the instance pool has room for, and advances wasmtime's epoch while any call runs.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use wasmtime::Engine;

use super::runtime::CONCURRENT_CALLS;

pub(super) struct CallLimiter(Arc<Shared>);

#[derive(Default)]
struct Shared {
    calls: Mutex<Calls>,
    slot_freed: Condvar,
    wake_ticker: Condvar,
}

#[derive(Default)]
struct Calls {
    running: u32,
    /// Whether a call has begun since the last tick. This keeps the ticker awake during a burst of calls, so that each
    /// call need not wake it.
    since_tick: bool,
    closed: bool,
}

/// Permission to use one instance of the pool. Drop it only after the store, which holds the instance.
pub(super) struct CallPermit<'a>(&'a Shared);

impl CallLimiter {
    pub(super) fn new(engine: Engine, deadline: Duration) -> std::io::Result<Self> {
        let period = (deadline / 20).clamp(Duration::from_millis(1), Duration::from_millis(100));
        Self::ticking(period, move || engine.increment_epoch())
    }

    fn ticking(period: Duration, tick: impl Fn() + Send + 'static) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let call_limiter = Self(shared.clone());
        std::thread::Builder::new().name("plugin-ticker".into()).spawn(move || {
            let mut calls = shared.calls.lock();
            while !calls.closed {
                if std::mem::take(&mut calls.since_tick) || calls.running > 0 {
                    MutexGuard::unlocked(&mut calls, || std::thread::sleep(period));
                    tick();
                } else {
                    shared.wake_ticker.wait(&mut calls);
                }
            }
        })?;
        Ok(call_limiter)
    }

    pub(super) fn acquire(&self) -> CallPermit<'_> {
        let mut calls = self.0.calls.lock();
        self.0.slot_freed.wait_while(&mut calls, |calls| calls.running == CONCURRENT_CALLS);
        calls.running += 1;
        calls.since_tick = true;
        self.0.wake_ticker.notify_one();
        CallPermit(&self.0)
    }
}

impl Drop for CallPermit<'_> {
    fn drop(&mut self) {
        self.0.calls.lock().running -= 1;
        self.0.slot_freed.notify_one();
    }
}

impl Drop for CallLimiter {
    fn drop(&mut self) {
        self.0.calls.lock().closed = true;
        self.0.wake_ticker.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Instant;

    use super::*;

    #[test]
    fn the_ticker_runs_during_a_call_then_parks_and_ends_with_the_limiter() {
        let (sender, ticks) = channel();
        let call_limiter = CallLimiter::ticking(Duration::from_millis(1), move || sender.send(()).unwrap()).unwrap();
        let permit = call_limiter.acquire();
        for _ in 0..5 {
            ticks.recv_timeout(Duration::from_secs(60)).unwrap();
        }
        drop(permit);

        let started = Instant::now();
        // `notify_one` returns true only once the ticker is parked.
        while !call_limiter.0.wake_ticker.notify_one() {
            assert!(started.elapsed() < Duration::from_secs(60), "the ticker never parked");
            std::thread::yield_now();
        }
        drop(call_limiter);
        while ticks.recv_timeout(Duration::from_secs(60)).is_ok() {}
        assert_eq!(ticks.try_recv(), Err(std::sync::mpsc::TryRecvError::Disconnected));
    }
}
