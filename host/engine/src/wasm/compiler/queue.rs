//! Limits how many compilations run at once. The others wait, and start in the order in which they arrived.

use parking_lot::{Condvar, Mutex};

pub(in crate::wasm) struct FifoQueue {
    counters: Mutex<Counters>,
    moved: Condvar,
}

struct Counters {
    next: usize,
    /// A job may run once its ticket is below this number.
    admitted: usize,
}

/// Admits the next job when it is dropped, even if this one panics.
struct RunningJob<'a>(&'a FifoQueue);

impl FifoQueue {
    pub(in crate::wasm) fn new(at_once: usize) -> Self {
        Self { counters: Mutex::new(Counters { next: 0, admitted: at_once.max(1) }), moved: Condvar::new() }
    }

    pub(in crate::wasm) fn run<T>(&self, job: impl FnOnce() -> T) -> T {
        let mut counters = self.counters.lock();
        let ticket = counters.next;
        counters.next += 1;
        self.moved.wait_while(&mut counters, |counters| ticket >= counters.admitted);
        drop(counters);
        let _running = RunningJob(self);
        job()
    }
}

impl Drop for RunningJob<'_> {
    fn drop(&mut self) {
        self.0.counters.lock().admitted += 1;
        self.0.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waiting_jobs_start_in_order_of_arrival() {
        let (queue, order) = (&FifoQueue::new(1), &Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            queue.run(|| {
                for job in 1..=5 {
                    scope.spawn(move || queue.run(|| order.lock().push(job)));
                    while queue.counters.lock().next <= job {
                        std::thread::yield_now();
                    }
                }
                order.lock().push(0);
            });
        });
        assert_eq!(*order.lock(), [0, 1, 2, 3, 4, 5]);
    }
}
