//! Lets a few compilations run at once, in the order in which they asked.

use parking_lot::{Condvar, Mutex};

pub(in crate::wasm) struct Turns {
    tickets: Mutex<Tickets>,
    moved: Condvar,
}

struct Tickets {
    next: usize,
    /// Those below this number may run.
    admitted: usize,
}

struct Turn<'a>(&'a Turns);

impl Turns {
    pub(in crate::wasm) fn new(at_once: usize) -> Self {
        Self { tickets: Mutex::new(Tickets { next: 0, admitted: at_once.max(1) }), moved: Condvar::new() }
    }

    pub(in crate::wasm) fn take<T>(&self, job: impl FnOnce() -> T) -> T {
        let mut tickets = self.tickets.lock();
        let ticket = tickets.next;
        tickets.next += 1;
        self.moved.wait_while(&mut tickets, |tickets| ticket >= tickets.admitted);
        drop(tickets);
        let _turn = Turn(self);
        job()
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.tickets.lock().admitted += 1;
        self.0.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_that_wait_run_in_the_order_in_which_they_came() {
        let (turns, order) = (&Turns::new(1), &Mutex::new(Vec::new()));
        std::thread::scope(|scope| {
            turns.take(|| {
                for job in 1..=5 {
                    scope.spawn(move || turns.take(|| order.lock().push(job)));
                    while turns.tickets.lock().next <= job {
                        std::thread::yield_now();
                    }
                }
                order.lock().push(0);
            });
        });
        assert_eq!(*order.lock(), [0, 1, 2, 3, 4, 5]);
    }
}
