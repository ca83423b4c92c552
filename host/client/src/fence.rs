//! Stops a process from writing once it may no longer be the leader.
//!
//! The fence closes by the process's own clock, and needs no task to close it. So when a process wakes from a long
//! pause, its fence is closed before any task can write.

use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::{Duration, Instant, SystemTime};

/// A point in time on both the monotonic clock and the wall clock. Neither is enough alone: the monotonic clock stops
/// while the machine is suspended, and the wall clock can be set back.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Instant, SystemTime);

impl Deadline {
    /// The deadline that lies `time` from now.
    pub fn after(time: Duration) -> Self {
        Self(Instant::now() + time, SystemTime::now() + time)
    }

    fn has_passed(self) -> bool {
        Instant::now() >= self.0 || SystemTime::now() >= self.1
    }
}

/// Permission to write, granted for one term of leadership at a time. A fence starts closed, and its clones share its
/// state.
#[derive(Clone, Default)]
pub struct Fence(Arc<Mutex<Term>>);

#[derive(Default)]
struct Term {
    number: u64,
    /// When the term ends, or `None` once it is over.
    end: Option<Deadline>,
    is_open: bool,
}

impl Fence {
    /// Locks the latest term. Once a term has been seen to be over, it stays over whatever the clocks do.
    fn term(&self) -> MutexGuard<'_, Term> {
        let mut term = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        term.end.take_if(|end| end.has_passed());
        term
    }

    fn open_term(&self) -> Option<u64> {
        let term = self.term();
        (term.is_open && term.end.is_some()).then_some(term.number)
    }

    /// Begins a new term. The fence stays closed until it is [opened](Self::open).
    pub fn begin(&self, end: Deadline) {
        let mut term = self.term();
        *term = Term { number: term.number + 1, end: Some(end), is_open: false };
    }

    /// Opens the fence for what is left of the term.
    pub fn open(&self) {
        self.term().is_open = true;
    }

    /// Moves the end of the term, unless it is over.
    pub fn extend(&self, end: Deadline) {
        if let Some(old) = &mut self.term().end {
            *old = end;
        }
    }

    /// Ends the term.
    pub fn end(&self) {
        self.term().end = None;
    }

    /// Whether a term has begun and is not over.
    pub fn is_in_term(&self) -> bool {
        self.term().end.is_some()
    }

    /// Whether writing is allowed right now.
    pub fn is_open(&self) -> bool {
        self.open_term().is_some()
    }

    /// Polls `work` only while the fence is open, and only within the current term. Otherwise `work` is dropped
    /// unfinished, and the result is `None`.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        let (term, mut work) = (self.open_term()?, pin!(work));
        std::future::poll_fn(|context| match self.open_term() {
            Some(now) if now == term => work.as_mut().poll(context).map(Some),
            _ => Poll::Ready(None),
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use futures::FutureExt;

    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    fn open_until(end: Deadline) -> Fence {
        let fence = Fence::default();
        fence.begin(end);
        assert!(!fence.is_open());
        fence.open();
        fence
    }

    #[test]
    fn either_clock_ends_a_term_and_a_late_renewal_does_not_bring_it_back() {
        let later = Deadline::after(HOUR);
        assert!(open_until(later).is_open());
        for end in [Deadline(Instant::now(), later.1), Deadline(later.0, SystemTime::now())] {
            let fence = open_until(end);
            fence.extend(later);
            assert!(!fence.is_open() && !fence.is_in_term());
            assert_eq!(fence.guard(async {}).now_or_never(), Some(None));
        }
    }

    #[test]
    fn work_of_one_term_never_goes_on_in_the_next() {
        let (fence, steps) = (open_until(Deadline::after(HOUR)), Cell::new(0));
        let mut work = pin!(fence.guard(std::future::poll_fn(|_| {
            steps.set(steps.get() + 1);
            Poll::<()>::Pending
        })));
        assert_eq!(work.as_mut().now_or_never(), None);
        fence.begin(Deadline::after(HOUR));
        fence.open();
        assert_eq!((work.now_or_never(), steps.get()), (Some(None), 1));
    }
}
