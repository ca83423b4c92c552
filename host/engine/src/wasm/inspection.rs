//! Describes a plugin for its author, and measures what each call uses.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use pilotage_planner::evaluator::{Called, Hook, Placed, Plugin};
use pilotage_planner::fleet::FleetView;

use super::contract::PACKAGE;
use super::error::LoadError;
use super::file::Wasm;
use super::loader::Loader;
use super::plugin::WasmPlugin;

/// A plugin that can describe itself, and that records what each call of a hook uses.
pub struct Inspected {
    plugin: Arc<WasmPlugin>,
    size: usize,
    usage: Mutex<Vec<Usage>>,
}

/// What one call of a hook used.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    /// The hook that was called.
    pub hook: Hook,
    /// The wall time, including the creation of the instance.
    pub time: Duration,
    /// The fuel that the call used.
    pub fuel: u64,
    /// The size of the linear memory at the end of the call.
    pub memory_bytes: usize,
}

impl Loader {
    /// Like [`load`](Self::load), with measurements. It consumes the loader, because calls of other plugins would
    /// distort them.
    pub fn inspect(self, file: &[u8]) -> Result<Inspected, LoadError> {
        let plugin = self.load_wasm(file, None)?;
        let size = Wasm::read(file, None, plugin.runtime.limits.file_bytes)?.bytes.len();
        Ok(Inspected { plugin, size, usage: Mutex::default() })
    }
}

impl Inspected {
    /// The hooks that the plugin exports.
    pub fn hooks(&self) -> impl Iterator<Item = Hook> {
        self.plugin.linked.hooks.iter().map(|(hook, _)| *hook)
    }

    /// Whether the plugin exports a check of a policy's `params`.
    pub fn checks_params(&self) -> bool {
        self.plugin.linked.check.is_some()
    }

    /// The contract that the plugin is built for, as in `pilotage:policy@0.1.0`.
    pub fn contract(&self) -> String {
        format!("{PACKAGE}@{}", self.plugin.linked.version)
    }

    /// The size of the `.wasm` in bytes, not gzipped.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Returns the usage of each call since this was last called, in order.
    pub fn take_usage(&self) -> Vec<Usage> {
        std::mem::take(&mut self.usage.lock())
    }

    /// Makes a call and records its usage. The lock is kept throughout, so that `last_memory_bytes` belongs to this
    /// call.
    fn measure<T>(&self, hook: Hook, call: impl FnOnce() -> Called<T>) -> Called<T> {
        let mut usage = self.usage.lock();
        let started = Instant::now();
        let called = call();
        let (time, memory_bytes) = (started.elapsed(), self.plugin.runtime.last_memory_bytes.load(Ordering::Relaxed));
        usage.push(Usage { hook, time, fuel: called.fuel, memory_bytes });
        called
    }
}

impl Plugin for Inspected {
    fn digest(&self) -> &str {
        self.plugin.digest()
    }

    fn exports(&self, hook: Hook) -> bool {
        self.plugin.exports(hook)
    }

    fn check_params(&self, params: &str) -> Called<()> {
        let _alone = self.usage.lock();
        self.plugin.check_params(params)
    }

    fn place(&self, input: &str, fleet: &FleetView, candidates: &[u32]) -> Called<Placed> {
        self.measure(Hook::Placement, || self.plugin.place(input, fleet, candidates))
    }

    fn call(&self, hook: Hook, input: &str) -> Called<String> {
        self.measure(hook, || self.plugin.call(hook, input))
    }
}
