//! The process's one async runtime. It is started on first use, because previews of files do not need it.

use std::io;
use std::sync::LazyLock;

use anyhow::Context;
use tokio::runtime::{Builder, Runtime};

/// Returns the runtime, starting it if necessary.
pub(crate) fn runtime() -> anyhow::Result<&'static Runtime> {
    static RUNTIME: LazyLock<io::Result<Runtime>> =
        LazyLock::new(|| Builder::new_multi_thread().worker_threads(2).enable_all().build());
    RUNTIME.as_ref().context("cannot start the runtime")
}

/// Runs a future to completion. Must not be called from one of the runtime's own threads.
pub(crate) fn block_on<T>(future: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    runtime()?.block_on(future)
}
