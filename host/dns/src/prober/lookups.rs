//! Shares one running look-up among all the probes of a hostname.
//!
//! The system's resolver blocks a thread and cannot be cancelled. Without sharing, the probes of one load balancer
//! whose DNS is down would take every thread, and delay all other look-ups.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use parking_lot::Mutex;

use crate::{AddressPolicy, Error, Result};

type Lookup = Shared<BoxFuture<'static, Result<Vec<SocketAddr>>>>;

pub(super) struct Lookups {
    policy: AddressPolicy,
    running: Arc<Mutex<HashMap<(String, u16), Lookup>>>,
}

impl Lookups {
    pub(super) fn new(policy: AddressPolicy) -> Self {
        Self { policy, running: Arc::default() }
    }

    /// Like [`AddressPolicy::resolve`].
    pub(super) async fn resolve(&self, host: &str, port: u16) -> Result<Vec<SocketAddr>> {
        if host.parse::<IpAddr>().is_ok() {
            return Ok(self.policy.resolve(host, port).await?);
        }
        let lookup = self
            .running
            .lock()
            .entry((host.to_owned(), port))
            .or_insert_with_key(|key| self.start(key.clone()))
            .clone();
        lookup.await
    }

    /// Starts a look-up in its own task, so that it stays in `running` even after all its callers have timed out.
    fn start(&self, key: (String, u16)) -> Lookup {
        let (policy, running) = (self.policy, self.running.clone());
        let task = tokio::spawn(async move {
            let addresses = policy.resolve(&key.0, key.1).await.map_err(Error::from);
            running.lock().remove(&key);
            addresses
        });
        task.map(|ended| ended.unwrap_or_else(|error| Err(Error::Transient(error.to_string())))).boxed().shared()
    }
}
