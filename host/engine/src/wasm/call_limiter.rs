//! Admits as many calls as the pool has room for, and ticks the epoch while there are any.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex, MutexGuard};
use wasmtime::Engine;

use super::runtime::CONCURRENT_CALLS;

pub(super) struct Gate(Arc<Shared>);

#[derive(Default)]
struct Shared {
    calls: Mutex<Calls>,
    room: Condvar,
    work: Condvar,
}

#[derive(Default)]
struct Calls {
    running: u32,
    /// Keeps the ticker awake between the calls of a burst, so that each need not wake it.
    since_tick: bool,
    closed: bool,
}

/// The right to one instance. Drop it after the store.
pub(super) struct Pass<'a>(&'a Shared);

impl Gate {
    pub(super) fn new(engine: Engine, deadline: Duration) -> std::io::Result<Self> {
        let period = (deadline / 20).clamp(Duration::from_millis(1), Duration::from_millis(100));
        Self::ticking(period, move || engine.increment_epoch())
    }

    fn ticking(period: Duration, tick: impl Fn() + Send + 'static) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let gate = Self(shared.clone());
        std::thread::Builder::new().name("plugin-ticker".into()).spawn(move || {
            let mut calls = shared.calls.lock();
            while !calls.closed {
                if std::mem::take(&mut calls.since_tick) || calls.running > 0 {
                    MutexGuard::unlocked(&mut calls, || std::thread::sleep(period));
                    tick();
                } else {
                    shared.work.wait(&mut calls);
                }
            }
        })?;
        Ok(gate)
    }

    pub(super) fn enter(&self) -> Pass<'_> {
        let mut calls = self.0.calls.lock();
        self.0.room.wait_while(&mut calls, |calls| calls.running == CONCURRENT_CALLS);
        calls.running += 1;
        calls.since_tick = true;
        self.0.work.notify_one();
        Pass(&self.0)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.0.calls.lock().running -= 1;
        self.0.room.notify_one();
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.0.calls.lock().closed = true;
        self.0.work.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Instant;

    use super::*;

    #[test]
    fn the_ticker_runs_during_a_call_then_parks_and_ends_with_the_gate() {
        let (sender, ticks) = channel();
        let gate = Gate::ticking(Duration::from_millis(1), move || sender.send(()).unwrap()).unwrap();
        let pass = gate.enter();
        for _ in 0..5 {
            ticks.recv_timeout(Duration::from_secs(60)).unwrap();
        }
        drop(pass);

        let started = Instant::now();
        // True only once the ticker was waiting to be woken.
        while !gate.0.work.notify_one() {
            assert!(started.elapsed() < Duration::from_secs(60), "the ticker never parked");
            std::thread::yield_now();
        }
        drop(gate);
        while ticks.recv_timeout(Duration::from_secs(60)).is_ok() {}
        assert_eq!(ticks.try_recv(), Err(std::sync::mpsc::TryRecvError::Disconnected));
    }
}
