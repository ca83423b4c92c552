//! The host's state for one call, and the limits on the call's memories and tables.

use std::collections::BTreeMap;

use pilotage_planner::fleet::FleetView;
use wasmtime::{Engine, ResourceLimiter, Result, Store};

use super::error::{clip, is_machine_fault};
use super::failure::AbortReason;
use super::limits::Limits;
use super::runtime::{CORE_INSTANCES, HANDLES, MEMORIES, TABLE_ELEMENTS, TABLES};
use super::wasi::World;

pub(super) const MAX_LINE_BYTES: usize = 1024;
pub(super) const MAX_REASON_BYTES: usize = 256;

pub(super) struct State {
    /// The fleet, which only a placement call has.
    pub(super) fleet: Option<FleetView>,
    pub(super) rejections: BTreeMap<u32, String>,
    pub(super) log: Log,
    pub(super) world: World,
    pub(super) memory_limit: usize,
    pub(super) growth_budget: GrowthBudget,
}

impl State {
    pub(super) fn new(limits: &Limits, fleet: Option<FleetView>, world: World) -> Self {
        Self {
            fleet,
            world,
            rejections: BTreeMap::new(),
            log: Log { limit: limits.log_lines, lines: Vec::new(), dropped: 0, unfinished: Vec::new(), panic: None },
            memory_limit: limits.memory_bytes,
            growth_budget: GrowthBudget { memory_bytes: limits.memory_bytes, table_elements: TABLE_ELEMENTS },
        }
    }

    /// A store that enforces every limit but the deadline.
    pub(super) fn into_store(self, engine: &Engine, limits: &Limits) -> Store<Self> {
        let mut store = Store::new(engine, self);
        store.limiter(|state| &mut state.growth_budget);
        store.set_hostcall_fuel(limits.result_bytes);
        store.set_max_component_handles(HANDLES);
        store.set_fuel(limits.fuel).expect("the engine meters fuel");
        store.set_epoch_deadline(1);
        store
    }
}

pub(super) struct Log {
    limit: usize,
    lines: Vec<String>,
    dropped: usize,
    /// The start of a line of output that has not ended yet.
    unfinished: Vec<u8>,
    /// The panic message, if the last line was one. It is kept even if that line is dropped.
    pub(super) panic: Option<String>,
}

impl Log {
    /// Cleans a message for [`Self::push`]. Returns `None` if nothing of it would be kept, which saves the work.
    pub(super) fn prepare(&self, message: &str) -> Option<String> {
        (self.lines.len() < self.limit || message.starts_with("panic: ")).then(|| clip(message, MAX_LINE_BYTES))
    }

    pub(super) fn push(&mut self, line: Option<String>) {
        self.panic = line.as_deref().and_then(|line| line.strip_prefix("panic: ")).map(str::to_owned);
        match line {
            Some(line) if self.lines.len() < self.limit => self.lines.push(line),
            _ => self.dropped += 1,
        }
    }

    /// Adds output that has no line break but at its end. Returns how many bytes that has made part of the log.
    pub(super) fn write(&mut self, output: &[u8]) -> usize {
        let text = output.strip_suffix(b"\n").unwrap_or(output);
        // One byte more than a line can have shows that it was cut.
        self.unfinished.extend(text.iter().take(MAX_LINE_BYTES + 1 - self.unfinished.len()));
        if text.len() < output.len() { self.end_line() } else { 0 }
    }

    fn end_line(&mut self) -> usize {
        let line = self.prepare(&String::from_utf8_lossy(&self.unfinished));
        let kept = line.as_ref().map_or(0, String::len);
        self.unfinished.clear();
        self.push(line);
        kept
    }

    pub(super) fn into_lines(mut self) -> Vec<String> {
        if !self.unfinished.is_empty() {
            self.end_line();
        }
        let Self { limit, mut lines, dropped, .. } = self;
        if dropped > 0 {
            lines.push(format!("dropped {dropped} more, past the limit of {limit} lines (--max-plugin-log-lines)"));
        }
        lines
    }
}

/// How much all the memories and tables of a call may still grow.
///
/// Growing past this ends the call. If `memory.grow` returned -1 instead, most plugins would abort without a reason.
pub(super) struct GrowthBudget {
    pub(super) memory_bytes: usize,
    table_elements: usize,
}

impl ResourceLimiter for GrowthBudget {
    fn memory_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        grow(&mut self.memory_bytes, current, desired, maximum, AbortReason::Memory)
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> Result<()> {
        if is_machine_fault(&error) { Err(error) } else { Ok(()) }
    }

    fn table_growing(&mut self, current: usize, desired: usize, maximum: Option<usize>) -> Result<bool> {
        grow(&mut self.table_elements, current, desired, maximum, AbortReason::Table)
    }

    fn instances(&self) -> usize {
        CORE_INSTANCES as usize
    }

    fn tables(&self) -> usize {
        TABLES as usize
    }

    fn memories(&self) -> usize {
        MEMORIES as usize
    }
}

fn grow(
    left: &mut usize,
    current: usize,
    desired: usize,
    own_maximum: Option<usize>,
    reason: AbortReason,
) -> Result<bool> {
    let after = left.checked_sub(desired.saturating_sub(current)).ok_or(reason)?;
    let granted = own_maximum.is_none_or(|maximum| desired <= maximum);
    if granted {
        *left = after;
    }
    Ok(granted)
}
