//! Folds a burst of changes to clusters into one.
//!
//! Such a change concerns every gateway that can use the cluster, and clusters tend to change together: by
//! one `kubectl label`, one sync, or one lost network. Changes to all else are folded by the queue alone.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pilotage_planner::Change;
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::Hub;

/// A burst ends after this long with no change.
const QUIET: Duration = Duration::from_millis(100);
/// Or this long after it began.
const LONGEST: Duration = Duration::from_secs(2);

/// The changes that are in the catalog, and have yet to prompt their gateways.
#[derive(Default)]
pub(crate) struct Burst {
    changes: Vec<Change>,
    grew: Arc<Notify>,
}

impl Burst {
    pub(crate) fn add(&mut self, change: Option<Change>) {
        if let Some(change) = change {
            self.changes.push(change);
            self.grew.notify_one();
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.changes.len()
    }
}

impl Hub {
    pub(crate) async fn end_bursts(&self) {
        let grew = self.state.lock().burst.grew.clone();
        loop {
            grew.notified().await;
            let began = Instant::now();
            while began.elapsed() < LONGEST && timeout(QUIET, grew.notified()).await.is_ok() {}
            let mut state = self.state.lock();
            let change = state.burst.changes.drain(..).collect();
            self.enqueue(state.catalog.affected(&change));
        }
    }
}
