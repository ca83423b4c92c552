//! Loads plugins, compiling each digest at most once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use pilotage_planner::evaluator::Plugin;
use wasmtime::component::Component;

use super::compiler::{self, FifoQueue};
use super::contract::Linked;
use super::disk_cache::{DiskCache, EntryKind};
use super::error::{LoadError, is_machine_fault, quote};
use super::file::Wasm;
use super::limits::Limits;
use super::plugin::WasmPlugin;
use super::runtime::Runtime;

const PAGE_BYTES: usize = 64 << 10;

/// A load in progress. Everyone who asks for the same digest in the meantime gets its result.
type Load = OnceLock<Result<Arc<WasmPlugin>, LoadError>>;

/// Turns files into callable plugins. Create one loader and share it, since its plugins share a pool of instances.
pub struct Loader {
    runtime: Arc<Runtime>,
    disk: Option<DiskCache>,
    compilations: FifoQueue,
    loaded: Mutex<HashMap<String, LoadedEntry>>,
}

/// What the loader has for one digest. The references are weak, so that a plugin is freed once nobody uses it.
#[derive(Default)]
struct LoadedEntry {
    plugin: Weak<WasmPlugin>,
    load: Weak<Load>,
}

impl LoadedEntry {
    fn is_in_use(&self) -> bool {
        self.plugin.strong_count() + self.load.strong_count() > 0
    }
}

impl Loader {
    /// Creates a loader. If `cache_dir` is given and usable, compiled plugins are cached there.
    pub fn new(limits: Limits, cache_dir: Option<PathBuf>) -> Result<Self, LoadError> {
        let runtime = Arc::new(Runtime::new(limits)?);
        let Runtime { engine, limits, .. } = &*runtime;
        let disk = cache_dir
            .map(|parent| DiskCache::new(&parent, engine.precompile_compatibility_hash(), limits.cache_bytes as u64));
        Ok(Self { compilations: FifoQueue::new(limits.compilations), runtime, disk, loaded: Mutex::default() })
    }

    /// The limits that the loader was created with.
    pub fn limits(&self) -> &Limits {
        &self.runtime.limits
    }

    /// Returns the `.wasm` in a plain or gzipped file, after checking its size and digest. Nothing is compiled.
    pub fn read<'a>(&self, file: &'a [u8], expected_digest: Option<&str>) -> Result<Cow<'a, [u8]>, LoadError> {
        Ok(Wasm::read(file, expected_digest, self.limits().file_bytes)?.bytes)
    }

    /// Caches a downloaded `.wasm` on disk. It can be read back only with the same `cache_key`.
    pub fn cache_download(&self, digest: &str, cache_key: &str, wasm: &[u8]) {
        self.store(digest, EntryKind::File, wasm);
        self.store(digest, EntryKind::DownloadKey(cache_key), &[]);
    }

    /// Returns the file that was [cached](Self::cache_download) with this key. The digest alone is not enough, or a
    /// tenant could load another's private plugin by naming its digest.
    pub fn cached_download(&self, digest: &str, cache_key: &str) -> Option<Vec<u8>> {
        let disk = self.disk.as_ref()?;
        disk.get(digest, EntryKind::DownloadKey(cache_key)).and_then(|_| disk.get(digest, EntryKind::File))
    }

    /// Loads a plugin, and returns the names of its imports and of its exports.
    pub fn imports_and_exports(&self, file: &[u8]) -> Result<(Vec<String>, Vec<String>), LoadError> {
        let (plugin, engine) = (self.load_wasm(file, None)?, &self.runtime.engine);
        let component = plugin.linked.pre.component().component_type();
        let imports = component.imports(engine).map(|(name, _)| name.to_owned()).collect();
        Ok((imports, component.exports(engine).map(|(name, _)| name.to_owned()).collect()))
    }

    /// Loads a component or a core module, plain or gzipped.
    ///
    /// `expected_digest` is `sha256:` and the digest of the `.wasm`. This blocks while the plugin
    /// compiles, which needs [`run_compiler_if_asked`](super::run_compiler_if_asked). Of the plugin's
    /// code only the initialisation runs, in the compiler's process.
    pub fn load(&self, file: &[u8], expected_digest: Option<&str>) -> Result<Arc<dyn Plugin>, LoadError> {
        Ok(self.load_wasm(file, expected_digest)?)
    }

    pub(super) fn load_wasm(&self, file: &[u8], expected_digest: Option<&str>) -> Result<Arc<WasmPlugin>, LoadError> {
        let wasm = Wasm::read(file, expected_digest, self.runtime.limits.file_bytes)?;
        let load = {
            let mut loaded = self.loaded.lock();
            loaded.retain(|_, entry| entry.is_in_use());
            let entry = loaded.entry(wasm.digest.clone()).or_default();
            if let Some(plugin) = entry.plugin.upgrade() {
                return Ok(plugin);
            }
            let load = entry.load.upgrade().unwrap_or_default();
            entry.load = Arc::downgrade(&load);
            load
        };
        let plugin = load.get_or_init(|| self.build(&wasm).map(Arc::new)).clone()?;
        self.loaded.lock().entry(wasm.digest).or_default().plugin = Arc::downgrade(&plugin);
        Ok(plugin)
    }

    fn build(&self, wasm: &Wasm<'_>) -> Result<WasmPlugin, LoadError> {
        let Runtime { linker, limits, .. } = &*self.runtime;
        let cached = self.disk.as_ref().and_then(|disk| disk.get(&wasm.digest, EntryKind::Code));
        let component = match cached.and_then(|code| self.map_code(&code).ok()) {
            Some(component) => component,
            None => {
                let code = self.compilations.run(|| compiler::compile(&wasm.bytes, limits))?;
                let component = self.map_code(&code)?;
                self.store(&wasm.digest, EntryKind::Code, &code);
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

    fn store(&self, digest: &str, kind: EntryKind<'_>, content: &[u8]) {
        let Some(disk) = &self.disk else { return };
        let in_use = self
            .loaded
            .lock()
            .iter()
            .filter(|(_, entry)| entry.is_in_use())
            .map(|(digest, _)| digest.clone())
            .collect();
        disk.put(digest, kind, content, &in_use);
    }

    /// Maps native code from the compiler or the disk cache into executable memory.
    #[allow(unsafe_code)]
    fn map_code(&self, code: &[u8]) -> Result<Component, LoadError> {
        // SAFETY: `code` is what wasmtime produced in our own child process, either just now or
        // as kept in a file that only this user can write and whose checksum matched.
        unsafe { Component::deserialize(&self.runtime.engine, code) }.map_err(|error| {
            if is_machine_fault(&error) {
                LoadError::machine("map the compiled plugin", error.root_cause())
            } else {
                // wasmtime checks here that the component fits the pool's limits.
                LoadError::TooManyParts(quote(error.root_cause()))
            }
        })
    }
}
