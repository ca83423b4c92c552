//! Tracks the cost and the memory that the evaluation on this thread may still use.
//!
//! The counters are thread-local, because the interpreter takes functions as plain pointers. Running out cannot be an
//! error value, because `||` and `all` absorb errors. Instead it unwinds to [`Session::run`] with `resume_unwind`,
//! which skips the panic hook and prints nothing.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use pilotage_planner::evaluator::{Failure, FailureKind, Meter};

use super::Limits;
use super::functions::clear_pattern_cache;

#[cfg(panic = "abort")]
compile_error!("CEL budgets are enforced by unwinding: build with panic = \"unwind\"");

/// How deep a value may nest when it is a result, or is formatted or flattened.
const MAX_DEPTH: usize = 100;

thread_local! {
    static COST_LEFT: Cell<u64> = const { Cell::new(0) };
    static MEMORY_LEFT: Cell<usize> = const { Cell::new(0) };
    static RETAINED: Cell<usize> = const { Cell::new(0) };
}

enum Exhausted {
    Cost,
    Memory,
    Depth,
}

#[cold]
fn stop(reason: Exhausted) -> ! {
    resume_unwind(Box::new(reason))
}

/// Charges `cost` units.
pub(super) fn spend(cost: u64) {
    match COST_LEFT.get().checked_sub(cost) {
        Some(left) => COST_LEFT.set(left),
        None => stop(Exhausted::Cost),
    }
}

/// Charges `cost` units for each of `count` items.
pub(super) fn spend_each(count: usize, cost: u64) {
    spend((count as u64).saturating_mul(cost));
}

/// Stops the evaluation unless `bytes` more would fit. Use it for memory that is freed at once, or is counted
/// afterwards.
pub(super) fn reserve(bytes: usize) {
    if bytes > MEMORY_LEFT.get() {
        stop(Exhausted::Memory);
    }
}

/// Counts `bytes` until the end of this evaluation.
pub(super) fn allocate(bytes: usize) {
    reserve(bytes);
    MEMORY_LEFT.set(MEMORY_LEFT.get() - bytes);
}

/// Counts `bytes` until the end of the session.
pub(super) fn retain(bytes: usize) {
    allocate(bytes);
    RETAINED.set(RETAINED.get() + bytes);
}

/// Returns the depth of the elements of a list or map at `depth`, and stops the evaluation if that is too deep.
pub(super) fn descend(depth: usize) -> usize {
    if depth >= MAX_DEPTH {
        stop(Exhausted::Depth);
    }
    depth + 1
}

/// One call into the engine, which makes one or many evaluations. Only the cost carries over to the next session.
pub(super) struct Session<'a> {
    limits: &'a Limits,
    meter: &'a mut Meter,
}

impl<'a> Session<'a> {
    pub(super) fn new(limits: &'a Limits, meter: &'a mut Meter) -> Self {
        Self { limits, meter }
    }

    /// Runs `work` within the budget of one evaluation, and adds its cost to the decision's.
    pub(super) fn run<T>(&mut self, work: impl FnOnce() -> T) -> Result<T, Failure> {
        let Limits { evaluation_cost, decision_cost, memory_bytes, .. } = *self.limits;
        let budget = evaluation_cost.min(decision_cost.saturating_sub(self.meter.spent));
        COST_LEFT.set(budget);
        MEMORY_LEFT.set(memory_bytes - RETAINED.get());
        let result = catch_unwind(AssertUnwindSafe(work));
        self.meter.spent += budget - COST_LEFT.get();
        result.map_err(|payload| {
            let message = match payload.downcast_ref() {
                Some(Exhausted::Cost) if budget == evaluation_cost => format!(
                    "the expression costs more than the budget of {evaluation_cost} for one evaluation \
                     (--cel-evaluation-budget); loop over less, or use a plugin"
                ),
                Some(Exhausted::Cost) => format!(
                    "the expressions cost more than the budget of {decision_cost} for one decision \
                     (--cel-decision-budget); select fewer clusters first, or use a plugin"
                ),
                Some(Exhausted::Memory) => format!(
                    "the expression needs more than the memory limit of {memory_bytes} bytes (--cel-memory); \
                     build smaller values"
                ),
                Some(Exhausted::Depth) => format!("a value nests deeper than the limit of {MAX_DEPTH} levels"),
                None => return Failure::new(FailureKind::Error, "the CEL library failed on this expression"),
            };
            Failure::new(FailureKind::Budget, message)
        })
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        RETAINED.set(0);
        clear_pattern_cache();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_and_its_cost_still_counts() {
        let mut meter = Meter::default();
        let failure = Session::new(&Limits::default(), &mut meter).run(|| {
            spend(7);
            resume_unwind(Box::new("a fault in the library"))
        });
        assert_eq!(failure.map_err(|failure| failure.kind), Err::<(), _>(FailureKind::Error));
        assert_eq!(meter.spent, 7);
    }
}
