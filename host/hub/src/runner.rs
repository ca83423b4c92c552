//! Runs tenants' code on threads of its own, never on the async runtime's.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::{Semaphore, oneshot};

use crate::Error;

/// Fewer than the plugin engine has instances for.
const MOST_THREADS: usize = 12;

pub(crate) struct Runner {
    threads: Semaphore,
    tenants: Mutex<HashMap<String, Weak<tokio::sync::Mutex<()>>>>,
}

impl Default for Runner {
    fn default() -> Self {
        Self { threads: Semaphore::new(MOST_THREADS), tenants: Mutex::default() }
    }
}

impl Runner {
    /// Runs one job of a tenant at a time, so that no tenant can take more than one core.
    pub(crate) async fn run_for<T: Send + 'static>(
        &self,
        tenant: &str,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let turn = {
            let mut tenants = self.tenants.lock();
            tenants.retain(|_, turn| turn.strong_count() > 0);
            let turn = tenants.get(tenant).and_then(Weak::upgrade).unwrap_or_default();
            tenants.insert(tenant.to_owned(), Arc::downgrade(&turn));
            turn
        };
        let _turn = turn.lock().await;
        let _thread = self.threads.acquire().await;
        on_own_thread(job).await
    }
}

/// A new thread costs less than the smallest request to the API server, and an idle hub keeps no stacks.
pub(crate) async fn on_own_thread<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    let (sender, result) = oneshot::channel();
    let thread = std::thread::Builder::new().name("tenant-code".into()).stack_size(pilotage_engine::STACK_BYTES);
    thread
        .spawn(move || drop(sender.send(job())))
        .map_err(|error| Error::Other(format!("cannot start a thread: {error}")))?;
    result.await.map_err(|_| Error::Other("the thread that runs policies panicked".into()))
}
