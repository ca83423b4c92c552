//! Debounces changes to clusters.
//!
//! Such a change affects every gateway that can use the cluster, and clusters tend to change together: by one
//! `kubectl label`, one GitOps sync or one network failure. For all other changes the queue's own merging is enough.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pilotage_planner::Change;
use tokio::sync::Notify;
use tokio::time::timeout;

/// A burst ends after this long without a change.
const QUIET_PERIOD: Duration = Duration::from_millis(100);
/// A burst that never goes quiet ends this long after it began.
const MAX_DURATION: Duration = Duration::from_secs(2);

/// The changes that are in the catalog, but whose gateways are not queued yet.
#[derive(Default)]
pub(crate) struct Burst {
    changes: Vec<Change>,
    added: Arc<Notify>,
}

impl Burst {
    pub(crate) fn len(&self) -> usize {
        self.changes.len()
    }

    pub(super) fn add(&mut self, change: Change) {
        self.changes.push(change);
        self.added.notify_one();
    }

    pub(super) fn take(&mut self) -> Change {
        self.changes.drain(..).collect()
    }

    pub(super) fn timer(&self) -> BurstTimer {
        BurstTimer { added: self.added.clone() }
    }
}

/// Waits for bursts without the cache's lock.
pub(super) struct BurstTimer {
    added: Arc<Notify>,
}

impl BurstTimer {
    pub(super) async fn until_burst_ends(&self) {
        self.added.notified().await;
        let began = Instant::now();
        while began.elapsed() < MAX_DURATION && timeout(QUIET_PERIOD, self.added.notified()).await.is_ok() {}
    }
}
