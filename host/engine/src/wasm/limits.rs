//! The limits that the admin sets on plugins.

use std::time::Duration;

/// The limits on a plugin.
#[derive(Clone, Debug)]
pub struct Limits {
    /// The size of a plugin, gzipped or not (`--max-plugin-bytes`).
    pub file_bytes: usize,
    /// The linear memory of one call (`--plugin-memory`).
    pub memory_bytes: usize,
    /// The fuel of one call, about one for each instruction (`--plugin-fuel`).
    pub fuel: u64,
    /// The wall time of one call (`--plugin-deadline`).
    pub deadline: Duration,
    /// The size of a result, or of the arguments of one host call (`--max-plugin-result-bytes`).
    pub result_bytes: usize,
    /// The number of log lines kept from one call (`--max-plugin-log-lines`). One more line says how many were dropped.
    pub log_lines: usize,
    /// The CPU time of one compilation, rounded up to a second (`--plugin-compile-time`).
    pub compile_time: Duration,
    /// The memory of one compilation (`--plugin-compile-memory`).
    pub compile_memory_bytes: usize,
    /// The number of compilations that run at once (`--max-plugin-compilations`).
    pub compilations: usize,
    /// The size of the disk cache (`--plugin-cache-size`).
    pub cache_bytes: usize,
}

impl Limits {
    /// The number of calls that run at once, each with up to `memory_bytes`.
    pub fn concurrent_calls(&self) -> usize {
        super::runtime::CONCURRENT_CALLS as usize
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 64 << 20,
            memory_bytes: 64 << 20,
            fuel: 500_000_000,
            deadline: Duration::from_secs(2),
            result_bytes: 4 << 20,
            log_lines: 100,
            compile_time: Duration::from_secs(60),
            compile_memory_bytes: 1 << 30,
            compilations: 2,
            cache_bytes: 512 << 20,
        }
    }
}

/// Formats a size in the largest unit that shows it exactly.
pub(super) fn size(bytes: usize) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|(shift, _)| bytes > 0 && bytes.trailing_zeros() >= *shift) {
        Some((shift, unit)) => format!("{} {unit}", bytes >> shift),
        None => format!("{bytes} bytes"),
    }
}
