//! Loads plugins, compiling each digest at most once.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use pilotage_planner::evaluator::Plugin;
use wasmtime::component::Component;

use super::compiler;
use super::contract::Linked;
use super::disk_cache::DiskCache;
use super::error::{LoadError, is_machine_fault, quote};
use super::file::Wasm;
use super::limits::Limits;
use super::plugin::WasmPlugin;
use super::runtime::Runtime;

const PAGE_BYTES: usize = 64 << 10;

/// One load, whose outcome goes to all who ask for the same digest meanwhile.
type Load = OnceLock<Result<Arc<WasmPlugin>, LoadError>>;

/// Turns files into callable plugins. Make one and share it: its plugins share a pool of instances.
pub struct Loader {
    runtime: Arc<Runtime>,
    disk: Option<DiskCache>,
    known: Mutex<HashMap<String, Known>>,
}

/// Weak, so that a plugin lives only as long as someone holds it.
#[derive(Default)]
struct Known {
    plugin: Weak<WasmPlugin>,
    load: Weak<Load>,
}

impl Loader {
    /// A loader that also keeps compiled plugins under `cache_dir`, if that is given and usable.
    pub fn new(limits: Limits, cache_dir: Option<PathBuf>) -> Result<Self, LoadError> {
        let runtime = Arc::new(Runtime::new(limits)?);
        let disk = cache_dir.map(|parent| DiskCache::new(&parent, runtime.engine.precompile_compatibility_hash()));
        Ok(Self { runtime, disk, known: Mutex::default() })
    }

    /// Loads a component, or a core module with its WIT embedded, plain or gzipped.
    ///
    /// `expected_digest` is `sha256:` and the digest of the `.wasm`. This blocks while the plugin
    /// compiles, which needs [`run_compiler_if_asked`](super::run_compiler_if_asked). None of the
    /// plugin's code runs.
    pub fn load(&self, file: &[u8], expected_digest: Option<&str>) -> Result<Arc<dyn Plugin>, LoadError> {
        let wasm = Wasm::read(file, expected_digest, self.runtime.limits.file_bytes)?;
        let load = {
            let mut known = self.known.lock();
            known.retain(|_, known| known.plugin.strong_count() + known.load.strong_count() > 0);
            let entry = known.entry(wasm.digest.clone()).or_default();
            if let Some(plugin) = entry.plugin.upgrade() {
                return Ok(plugin);
            }
            let load = entry.load.upgrade().unwrap_or_default();
            entry.load = Arc::downgrade(&load);
            load
        };
        let plugin = load.get_or_init(|| self.build(&wasm).map(Arc::new)).clone()?;
        self.known.lock().entry(wasm.digest).or_default().plugin = Arc::downgrade(&plugin);
        Ok(plugin)
    }

    fn build(&self, wasm: &Wasm<'_>) -> Result<WasmPlugin, LoadError> {
        let Runtime { linker, limits, .. } = &*self.runtime;
        let cached = self.disk.as_ref().and_then(|disk| disk.get(&wasm.digest));
        let component = match cached.and_then(|code| self.map(&code).ok()) {
            Some(component) => component,
            None => {
                let code = compiler::compile(&wasm.bytes, limits)?;
                let component = self.map(&code)?;
                if let Some(disk) = &self.disk {
                    disk.put(&wasm.digest, &code);
                }
                component
            }
        };
        let linked = Linked::new(&component, linker)?;
        let pages = component.resources_required().and_then(|required| required.max_initial_memory_size);
        let needed = (pages.unwrap_or(0) as usize).saturating_mul(PAGE_BYTES);
        if needed > limits.memory_bytes {
            return Err(LoadError::StartsTooLarge { needed, limit: limits.memory_bytes });
        }
        Ok(WasmPlugin { digest: wasm.digest.clone(), linked, runtime: self.runtime.clone() })
    }

    /// Makes code from the compiler or the disk cache executable.
    #[allow(unsafe_code)]
    fn map(&self, code: &[u8]) -> Result<Component, LoadError> {
        // SAFETY: `code` is what wasmtime produced in our own child process, either just now or
        // as kept in a file that only this user can write and whose checksum matched.
        unsafe { Component::deserialize(&self.runtime.engine, code) }.map_err(|error| {
            if is_machine_fault(&error) {
                LoadError::machine("map the compiled plugin", error.root_cause())
            } else {
                // The pool's bounds are checked here.
                LoadError::TooManyParts(quote(error.root_cause()))
            }
        })
    }
}
