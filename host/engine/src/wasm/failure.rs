//! Turns the error that ended a call into a failure whose message is the same on every run.

use pilotage_planner::evaluator::{Failure, FailureKind};
use wasmtime::{Trap, WasmBacktrace};

use super::error::{clip, is_machine_fault, quote};
use super::limits::{Limits, size};
use super::runtime::{HANDLES, STACK_BYTES, TABLE_ELEMENTS};
use super::state::MAX_LINE_BYTES;
use super::wasi::missing;

/// Why the host ended a call.
#[derive(Debug, thiserror::Error)]
pub(super) enum AbortReason {
    #[error("out of memory")]
    Memory,
    #[error("out of table elements")]
    Table,
    #[error("out of fuel while asleep")]
    Sleep,
    #[error("{0}")]
    Misuse(String),
}

/// The failure for an error that the plugin returned.
pub(super) fn returned(message: &str) -> Failure {
    let message = if message.trim().is_empty() { "the plugin returned an error with no text" } else { message };
    Failure::new(FailureKind::Error, clip(message, MAX_LINE_BYTES))
}

/// The failure for a call that did not return. `panic` is the panic message that the plugin logged last, if any.
pub(super) fn interrupted(error: &wasmtime::Error, panic: Option<&str>, limits: &Limits) -> Failure {
    use FailureKind::{Budget, Deadline, Error, InvalidResult};

    let (kind, what) = if let Some(reason) = error.downcast_ref::<AbortReason>() {
        match reason {
            AbortReason::Memory => {
                (Budget, format!("needs more memory than the limit of {} (--plugin-memory)", size(limits.memory_bytes)))
            }
            AbortReason::Table => (Budget, format!("grew its tables past the limit of {TABLE_ELEMENTS} elements")),
            AbortReason::Sleep => (
                Budget,
                format!("slept until its fuel of {} ran out (--plugin-fuel); do not wait in a plugin", limits.fuel),
            ),
            AbortReason::Misuse(what) => (Error, what.clone()),
        }
    } else if let Some(what) = missing::called_in(error) {
        (Error, what)
    } else if let Some(trap) = error.downcast_ref::<Trap>() {
        match (trap, panic) {
            (Trap::OutOfFuel, _) => (
                Budget,
                format!("ran out of fuel at the limit of {} (--plugin-fuel); look for an endless loop", limits.fuel),
            ),
            (Trap::Interrupt, _) => {
                (Deadline, format!("missed its deadline of {:?} (--plugin-deadline)", limits.deadline))
            }
            (Trap::StackOverflow, _) => {
                (Budget, format!("overflowed its stack of {}; look for endless recursion", size(STACK_BYTES)))
            }
            (_, Some(message)) => (Error, format!("panicked: {message}")),
            // Compiled languages keep a second stack in linear memory, and overflowing it looks like this.
            (Trap::MemoryOutOfBounds, None) => {
                (Error, "trapped: out of bounds memory access, which may be a stack overflow".to_owned())
            }
            (trap, None) => (Error, format!("trapped: {}", trap.to_string().trim_start_matches("wasm trap: "))),
        }
    } else if is_machine_fault(error) {
        (Deadline, "could not run, because this machine is short of memory or file descriptors".to_owned())
    } else {
        // wasmtime has no public error types for these two limits, so match on the text.
        match error.root_cause().to_string() {
            cause if cause.contains("too much data is being copied") => (
                Budget,
                format!(
                    "handed over more than the limit of {} at once (--max-plugin-result-bytes)",
                    size(limits.result_bytes)
                ),
            ),
            cause if cause.contains("handle limit exceeded") => {
                (Budget, format!("holds more than the limit of {HANDLES} resource handles"))
            }
            cause => (InvalidResult, format!("handed over a malformed value: {}", quote(cause))),
        }
    };
    Failure::new(kind, format!("the plugin {what}"))
}

/// Log lines that name the functions in which a call was stopped, innermost first, if the plugin has kept their names.
/// They are no part of the failure's message, because where a stack overflows depends on the machine.
pub(super) fn backtrace(error: &wasmtime::Error) -> Vec<String> {
    let frames = error.downcast_ref::<WasmBacktrace>().map_or(&[][..], WasmBacktrace::frames);
    let mut lines: Vec<String> =
        frames.iter().filter_map(|frame| Some(format!("at {}", quote(frame.func_name()?)))).collect();
    lines.dedup();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortage_on_the_machine_is_not_the_plugins_fault() {
        let errors = [
            wasmtime::Error::new(rustix::io::Errno::NOMEM).context("mmap failed at 0x7f00"),
            wasmtime::Error::new(std::io::Error::from(rustix::io::Errno::MFILE)),
            wasmtime::Error::new(wasmtime::OutOfMemory::new(1)),
        ];
        for error in errors {
            let failure = interrupted(&error, None, &Limits::default());
            assert_eq!(failure.kind, FailureKind::Deadline, "{error}");
            assert!(!failure.message.contains("0x"), "{failure}");
        }
    }
}
