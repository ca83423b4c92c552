//! The flags that limit plugins.

use std::path::PathBuf;

use clap::Args;
use pilotage_engine::wasm;

use super::{between, size, time};

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Limits")]
pub(crate) struct PluginLimits {
    /// The largest plugin file
    #[arg(long, value_name = "SIZE", default_value_t = wasm::Limits::default().file_bytes, value_parser = size)]
    pub(crate) max_plugin_bytes: usize,
    /// The memory of one plugin call
    #[arg(long, value_name = "SIZE", default_value_t = wasm::Limits::default().memory_bytes, value_parser = size)]
    plugin_memory: usize,
    /// The fuel of one plugin call; a unit is about an instruction
    #[arg(long, value_name = "UNITS", default_value_t = wasm::Limits::default().fuel)]
    plugin_fuel: u64,
    /// The wall time of one plugin call
    #[arg(long, value_name = "TIME", default_value_t = wasm::Limits::default().deadline.into(), value_parser = time)]
    plugin_deadline: humantime::Duration,
    /// The largest result of a plugin call
    #[arg(long, value_name = "SIZE", default_value_t = wasm::Limits::default().result_bytes, value_parser = size)]
    max_plugin_result_bytes: usize,
    /// The log lines that are kept of one plugin call
    #[arg(long, value_name = "N", default_value_t = wasm::Limits::default().log_lines)]
    max_plugin_log_lines: usize,
    /// The CPU time for compiling one plugin
    #[arg(long, value_name = "TIME", default_value_t = wasm::Limits::default().compile_time.into(), value_parser = time)]
    plugin_compile_time: humantime::Duration,
    /// The memory for compiling one plugin
    #[arg(long, value_name = "SIZE", default_value_t = wasm::Limits::default().compile_memory_bytes, value_parser = size)]
    plugin_compile_memory: usize,
    /// The plugins that are compiled at once
    #[arg(long, value_name = "N", default_value_t = wasm::Limits::default().compilations, value_parser = between(1, 64))]
    max_plugin_compilations: usize,
    /// The most that the plugin cache holds
    #[arg(long, value_name = "SIZE", default_value_t = wasm::Limits::default().cache_bytes, value_parser = size)]
    plugin_cache_size: usize,
    /// Where compiled and downloaded plugins are kept [default: pilotage in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    plugin_cache: Option<PathBuf>,
}

impl PluginLimits {
    pub(crate) fn limits(&self) -> wasm::Limits {
        wasm::Limits {
            file_bytes: self.max_plugin_bytes,
            memory_bytes: self.plugin_memory,
            fuel: self.plugin_fuel,
            deadline: self.plugin_deadline.into(),
            result_bytes: self.max_plugin_result_bytes,
            log_lines: self.max_plugin_log_lines,
            compile_time: self.plugin_compile_time.into(),
            compile_memory_bytes: self.plugin_compile_memory,
            compilations: self.max_plugin_compilations,
            cache_bytes: self.plugin_cache_size,
        }
    }

    /// Returns the folder of `--plugin-cache`, or else `pilotage` in the user's cache folder.
    pub(crate) fn cache_dir(&self) -> Option<PathBuf> {
        if self.plugin_cache.is_some() {
            return self.plugin_cache.clone();
        }
        let xdg_cache = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
        let user_cache = xdg_cache.or_else(|| Some(std::env::home_dir()?.join(".cache")))?;
        Some(user_cache.join("pilotage"))
    }

    pub(crate) fn loader(&self) -> Result<wasm::Loader, wasm::LoadError> {
        wasm::Loader::new(self.limits(), self.cache_dir())
    }
}
